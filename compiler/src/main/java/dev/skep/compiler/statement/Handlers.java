package dev.skep.compiler.statement;

import dev.skep.compiler.algebra.Output;
import dev.skep.compiler.analyze.AnalyzedQuery;
import dev.skep.compiler.command.Action;
import dev.skep.compiler.command.Command;
import dev.skep.compiler.command.Context;
import dev.skep.compiler.command.Handler;
import dev.skep.compiler.statement.access.AccessHandlers;
import dev.skep.compiler.statement.access.StatementRules;
import dev.skep.compiler.statement.database.DatabaseHandlers;
import dev.skep.compiler.statement.rewrite.FileHandlers;
import dev.skep.compiler.statement.rewrite.RowChangeHandler;
import dev.skep.compiler.statement.session.CodeHandlers;
import dev.skep.compiler.statement.session.DfsHandler;
import dev.skep.compiler.statement.session.FunctionHandlers;
import dev.skep.compiler.statement.session.LockHandlers;
import dev.skep.compiler.statement.session.SettingHandlers;
import dev.skep.compiler.statement.show.DescribeTableHandler;
import dev.skep.compiler.statement.show.ShowHandlers;
import dev.skep.compiler.statement.show.ShowPartitionsHandler;
import dev.skep.compiler.statement.table.AlterTableHandler;
import dev.skep.compiler.statement.table.AnalyzeTableHandler;
import dev.skep.compiler.statement.table.CreateTableHandler;
import dev.skep.compiler.statement.table.DropTableHandler;
import dev.skep.compiler.statement.table.ExportHandlers;
import dev.skep.compiler.statement.table.IndexHandlers;
import dev.skep.compiler.statement.table.MaterializedViewHandlers;
import dev.skep.compiler.statement.table.RepairTableHandler;
import dev.skep.compiler.statement.table.ViewHandlers;
import dev.skep.compiler.statement.write.InsertHandler;
import dev.skep.compiler.statement.write.LoadDataHandler;
import dev.skep.compiler.syntax.AccessStatement;
import dev.skep.compiler.syntax.DatabaseStatement;
import dev.skep.compiler.syntax.FunctionStatement;
import dev.skep.compiler.syntax.IndexStatement;
import dev.skep.compiler.syntax.Insert;
import dev.skep.compiler.syntax.LockStatement;
import dev.skep.compiler.syntax.Query;
import dev.skep.compiler.syntax.RowStatement;
import dev.skep.compiler.syntax.SessionStatement;
import dev.skep.compiler.syntax.ShowStatement;
import dev.skep.compiler.syntax.Statement;
import dev.skep.compiler.syntax.TableStatement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds each statement's handler. */
public final class Handlers {
    private final Map<Class<?>, Handler<Statement>> handlers = new HashMap<>();

    public Handlers() {
        register(Query.class, Handlers::query);
        register(SessionStatement.ExplainStatement.class, new ExplainHandler(this::plan));
        register(Insert.class, new InsertHandler());
        register(TableStatement.LoadData.class, new LoadDataHandler());
        register(RowStatement.Update.class, new RowChangeHandler<>());
        register(RowStatement.Delete.class, new RowChangeHandler<>());
        register(RowStatement.Merge.class, new RowChangeHandler<>());
        register(TableStatement.TruncateTable.class, FileHandlers::truncate);
        register(TableStatement.ExportTable.class, ExportHandlers::export);
        register(TableStatement.ImportTable.class, ExportHandlers::importTable);

        register(DatabaseStatement.Use.class, DatabaseHandlers::use);
        register(DatabaseStatement.CreateDatabase.class, DatabaseHandlers::create);
        register(DatabaseStatement.AlterDatabase.class, DatabaseHandlers::alter);
        register(DatabaseStatement.DropDatabase.class, DatabaseHandlers::drop);
        register(DatabaseStatement.ShowDatabases.class, DatabaseHandlers::show);
        register(DatabaseStatement.DescribeDatabase.class, DatabaseHandlers::describe);
        register(DatabaseStatement.ShowCreateDatabase.class, DatabaseHandlers::showCreate);

        register(TableStatement.CreateTable.class, new CreateTableHandler());
        register(TableStatement.AlterTable.class, new AlterTableHandler());
        register(TableStatement.DropTable.class, new DropTableHandler());
        register(TableStatement.RepairTable.class, new RepairTableHandler());
        register(TableStatement.CreateView.class, ViewHandlers::create);
        register(TableStatement.RedefineView.class, ViewHandlers::redefine);
        register(TableStatement.CreateMaterializedView.class, MaterializedViewHandlers::create);
        register(TableStatement.AlterMaterializedView.class, MaterializedViewHandlers::alter);
        register(TableStatement.AnalyzeTable.class, new AnalyzeTableHandler());
        register(IndexStatement.CreateIndex.class, IndexHandlers::create);
        register(IndexStatement.RebuildIndex.class, IndexHandlers::rebuild);
        register(IndexStatement.DropIndex.class, IndexHandlers::drop);
        register(IndexStatement.ShowIndexes.class, IndexHandlers::show);

        register(ShowStatement.ShowTables.class, ShowHandlers::tables);
        register(ShowStatement.ShowTableExtended.class, ShowHandlers::tableExtended);
        register(ShowStatement.ShowCreateTable.class, ShowHandlers::createTable);
        register(ShowStatement.ShowProperties.class, ShowHandlers::properties);
        register(ShowStatement.ShowColumns.class, ShowHandlers::columns);
        register(ShowStatement.ShowTransactions.class, ShowHandlers::transactions);
        register(ShowStatement.ShowPartitions.class, new ShowPartitionsHandler());
        register(ShowStatement.DescribeTable.class, new DescribeTableHandler());

        register(SessionStatement.SetValue.class, SettingHandlers::set);
        register(SessionStatement.ShowValues.class, SettingHandlers::show);
        register(SessionStatement.Reset.class, SettingHandlers::reset);
        register(SessionStatement.ShowSetting.class, SettingHandlers::describe);
        register(SessionStatement.Dfs.class, new DfsHandler());
        register(LockStatement.TakeLock.class, LockHandlers::lock);
        register(LockStatement.ReleaseLock.class, LockHandlers::unlock);
        register(LockStatement.ShowLocks.class, LockHandlers::show);
        register(SessionStatement.ManageResources.class, CodeHandlers::manageResources);
        register(FunctionStatement.CreateFunction.class, CodeHandlers::createFunction);
        register(FunctionStatement.CreateMacro.class, FunctionHandlers::createMacro);
        register(FunctionStatement.DropMacro.class, FunctionHandlers::dropMacro);
        register(FunctionStatement.DropFunction.class, FunctionHandlers::drop);
        register(FunctionStatement.ShowFunctions.class, FunctionHandlers::show);
        register(FunctionStatement.DescribeFunction.class, FunctionHandlers::describe);
        register(AccessStatement.CreateRole.class, AccessHandlers::createRole);
        register(AccessStatement.DropRole.class, AccessHandlers::dropRole);
        register(AccessStatement.SetRole.class, AccessHandlers::setRole);
        register(AccessStatement.ChangePrivileges.class, AccessHandlers::changePrivileges);
        register(AccessStatement.ChangeRoles.class, AccessHandlers::changeRoles);
        register(AccessStatement.ShowRoles.class, AccessHandlers::showRoles);
        register(AccessStatement.ShowRoleGrants.class, AccessHandlers::showRoleGrants);
        register(AccessStatement.ShowPrincipals.class, AccessHandlers::showPrincipals);
        register(AccessStatement.ShowGrants.class, AccessHandlers::showGrants);
        // Each statement reads the catalog's functions anew.
        register(FunctionStatement.ReloadFunctions.class, (reload, context) -> Action.NOTHING);
    }

    public Action plan(Statement statement, Context context) {
        if (context.session().access().isChecked()) {
            StatementRules.ALL.check(statement, context);
        }
        Handler<Statement> handler = handlers.get(statement.getClass());
        if (handler == null) {
            throw new IllegalStateException("No handler is registered for " + statement.getClass());
        }
        return handler.plan(statement, context);
    }

    private static Action query(Query query, Context context) {
        AnalyzedQuery analyzed = context.analyzer().analyze(query);
        List<Output> outputs = List.of(new Output(analyzed.rows()));
        return new Action(analyzed.labels(), () -> outputs, run -> {
            run.execute(outputs, (output, batch) -> run.emit(batch));
            return Command.NO_COUNT;
        });
    }

    private <S extends Statement> void register(Class<S> type, Handler<S> handler) {
        handlers.put(type, (statement, context) -> handler.plan(type.cast(statement), context));
    }
}
