package dev.skep.compiler.statement.access;

import static dev.skep.metastore.grant.Privilege.DELETE;
import static dev.skep.metastore.grant.Privilege.INSERT;
import static dev.skep.metastore.grant.Privilege.SELECT;
import static dev.skep.metastore.grant.Privilege.UPDATE;

import dev.skep.compiler.access.AccessError;
import dev.skep.compiler.command.Context;
import dev.skep.compiler.statement.schema.Constraints;
import dev.skep.compiler.syntax.AccessStatement;
import dev.skep.compiler.syntax.AlterAction;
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
import dev.skep.compiler.syntax.TableName;
import dev.skep.compiler.syntax.TableStatement;
import dev.skep.metastore.catalog.Wildcards;
import dev.skep.metastore.grant.Privilege;
import dev.skep.metastore.lock.Lock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.Table;

/**
 * What each kind of statement takes of its user, checked before it is planned. One with no rule here is refused.
 *
 * <p>Reading is not listed: the analyzer requires SELECT on every table that a query names, in whichever statement.
 */
public final class StatementRules {
    public static final StatementRules ALL = new StatementRules();

    private final Map<Class<?>, BiConsumer<Statement, Needs>> rules = new HashMap<>();

    private StatementRules() {
        addOpenStatements();
        addWrites();
        addDatabases();
        addTables();
        addDescriptions();
        addFunctionsAndLocks();
    }

    public Set<Class<?>> kinds() {
        return Set.copyOf(rules.keySet());
    }

    public void check(Statement statement, Context context) {
        BiConsumer<Statement, Needs> rule = rules.get(statement.getClass());
        if (rule == null) {
            throw AccessError.NO_RULE.of(statement.getClass().getSimpleName());
        }
        rule.accept(statement, new Needs(context));
    }

    private void addOpenStatements() {
        // EXPLAIN has its own statement checked in turn.
        open(Query.class, SessionStatement.ExplainStatement.class);
        // These concern the session alone, which checks each setting.
        open(
                DatabaseStatement.Use.class,
                SessionStatement.SetValue.class,
                SessionStatement.ShowValues.class,
                SessionStatement.Reset.class,
                SessionStatement.ShowSetting.class,
                FunctionStatement.CreateMacro.class,
                FunctionStatement.DropMacro.class,
                FunctionStatement.ReloadFunctions.class,
                LockStatement.ReleaseLock.class);
        // Names, databases and functions are no secret.
        open(
                DatabaseStatement.ShowDatabases.class,
                DatabaseStatement.DescribeDatabase.class,
                DatabaseStatement.ShowCreateDatabase.class,
                ShowStatement.ShowTables.class,
                ShowStatement.ShowTransactions.class,
                FunctionStatement.ShowFunctions.class,
                FunctionStatement.DescribeFunction.class);
        // These reach roles and privileges only through GuardedGrants.
        open(AccessStatement.class.getPermittedSubclasses());
    }

    private void addWrites() {
        rule(Insert.class, (insert, needs) -> insert.branches().forEach(branch -> write(branch.target(), needs)));
        rule(TableStatement.LoadData.class, (load, needs) -> {
            fill(load.name(), load.overwrite(), needs);
            needs.path("LOAD DATA", load.path(), load.local());
        });
        rule(RowStatement.Update.class, (update, needs) -> needs.privileges(update.table(), UPDATE, SELECT));
        rule(RowStatement.Delete.class, (delete, needs) -> needs.privileges(delete.table(), DELETE, SELECT));
        rule(RowStatement.Merge.class, (merge, needs) -> {
            merge.matched()
                    .forEach(clause ->
                            needs.privileges(merge.table(), clause.assignments().isEmpty() ? DELETE : UPDATE));
            merge.notMatched().forEach(clause -> needs.privileges(merge.table(), INSERT));
            needs.privileges(merge.table(), SELECT);
        });
        rule(
                TableStatement.TruncateTable.class,
                (truncate, needs) ->
                        needs.privileges(truncate.name(), truncate.columns().isEmpty() ? DELETE : UPDATE));
        rule(
                TableStatement.RepairTable.class,
                (repair, needs) -> fill(repair.name(), repair.repair() && repair.drop(), needs));
        rule(TableStatement.AnalyzeTable.class, (analyze, needs) -> needs.privileges(analyze.name(), INSERT, SELECT));
        rule(TableStatement.ExportTable.class, (export, needs) -> {
            needs.privileges(export.name(), SELECT);
            needs.path("EXPORT", export.path());
        });
        rule(TableStatement.ImportTable.class, StatementRules::importTable);
        // Its commands take local paths too.
        rule(SessionStatement.Dfs.class, (dfs, needs) -> needs.access().requireFiles("dfs"));
    }

    private void addDatabases() {
        rule(DatabaseStatement.CreateDatabase.class, (create, needs) -> {
            needs.rights().requireOnServer(Privilege.CREATE, "CREATE DATABASE");
            needs.path("LOCATION", create.location());
            needs.path("MANAGEDLOCATION", create.managedLocation());
        });
        rule(DatabaseStatement.AlterDatabase.class, (alter, needs) -> {
            needs.ownership(alter.name());
            needs.newOwner(alter.owner());
            needs.path("LOCATION", alter.location());
            needs.path("MANAGEDLOCATION", alter.managedLocation());
        });
        rule(DatabaseStatement.DropDatabase.class, (drop, needs) -> needs.ownership(drop.name()));
    }

    private void addTables() {
        rule(TableStatement.CreateTable.class, (create, needs) -> {
            if (!create.temporary()) {
                needs.creation(create.name());
            }
            needs.sight(create.like());
            needs.path(
                    "LIKE FILE",
                    create.likeFile() == null ? null : create.likeFile().path());
            needs.storage(create.clauses());
            Stream.of(
                            create.constraints(),
                            Constraints.declaredOn(create.columns()),
                            Constraints.declaredOn(create.clauses().partitionKeys()))
                    .flatMap(List::stream)
                    .forEach(constraint -> needs.sight(constraint.parent()));
        });
        rule(TableStatement.AlterTable.class, StatementRules::alter);
        rule(TableStatement.DropTable.class, (drop, needs) -> needs.ownership(drop.name()));
        rule(TableStatement.CreateView.class, (create, needs) -> {
            needs.creation(create.name());
            needs.access().requireFilesFor(create.properties());
            if (create.orReplace()) {
                needs.authorship(create.name());
            }
        });
        rule(TableStatement.RedefineView.class, (redefine, needs) -> needs.authorship(redefine.name()));
        rule(TableStatement.CreateMaterializedView.class, (create, needs) -> {
            needs.creation(create.name());
            needs.storage(create.clauses());
        });
        // A rebuild reads with its user's rights, and leaves the rows where the view's owner can read them.
        rule(TableStatement.AlterMaterializedView.class, (alter, needs) -> needs.authorship(alter.name()));
        rule(IndexStatement.CreateIndex.class, (create, needs) -> needs.ownership(create.table()));
        rule(IndexStatement.RebuildIndex.class, (rebuild, needs) -> needs.ownership(rebuild.table()));
        rule(IndexStatement.DropIndex.class, (drop, needs) -> needs.ownership(drop.table()));
    }

    private void addDescriptions() {
        rule(IndexStatement.ShowIndexes.class, (show, needs) -> needs.sight(show.table()));
        rule(ShowStatement.ShowCreateTable.class, (show, needs) -> needs.sight(show.name()));
        rule(ShowStatement.ShowProperties.class, (show, needs) -> needs.sight(show.name()));
        rule(ShowStatement.ShowColumns.class, (show, needs) -> needs.sight(show.name()));
        rule(ShowStatement.ShowPartitions.class, (show, needs) -> needs.sight(show.name()));
        rule(ShowStatement.DescribeTable.class, StatementRules::describe);
        rule(ShowStatement.ShowTableExtended.class, (show, needs) -> {
            Context context = needs.context();
            String database = context.database(show.database()).getName();
            context.catalog().tableNames(database).stream()
                    .filter(Wildcards.ofJdbc(show.pattern()))
                    .forEach(name -> context.tables().peek(database, name).ifPresent(needs.rights()::requireSight));
        });
    }

    private void addFunctionsAndLocks() {
        rule(SessionStatement.ManageResources.class, (manage, needs) -> {
            if (!manage.uris().isEmpty()) {
                needs.access().requireCode(manage.verb() + " " + manage.kind());
            }
        });
        rule(FunctionStatement.CreateFunction.class, (create, needs) -> {
            needs.access().requireCode("CREATE FUNCTION");
            if (!create.temporary()) {
                needs.creation(create.name());
            }
        });
        rule(
                FunctionStatement.DropFunction.class,
                (drop, needs) -> needs.context()
                        .catalog()
                        .function(
                                needs.databaseOf(drop.name()),
                                drop.name().table().name())
                        .filter(function -> !drop.temporary())
                        .ifPresent(needs.rights()::requireOwner));
        rule(LockStatement.TakeLock.class, (take, needs) -> {
            TableName table = take.object().table();
            Lock.Mode mode = take.exclusive() ? Lock.Mode.EXCLUSIVE : Lock.Mode.SHARED;
            needs.rights()
                    .requireToLock(
                            table == null
                                    ? Lock.onDatabase(
                                            mode,
                                            needs.context()
                                                    .database(take.object().database())
                                                    .getName())
                                    : Lock.onTable(
                                            mode,
                                            needs.databaseOf(table),
                                            table.table().name()));
        });
        // It lists only the locks that the user may see.
        rule(
                LockStatement.ShowLocks.class,
                (show, needs) -> needs.sight(show.object().table()));
    }

    private static void write(Insert.Target target, Needs needs) {
        if (target instanceof Insert.TableTarget table) {
            fill(table.table(), table.overwrite(), needs);
        } else {
            Insert.DirectoryTarget directory = (Insert.DirectoryTarget) target;
            needs.path("INSERT OVERWRITE DIRECTORY", directory.path(), directory.local());
            needs.rowFormat(directory.rowFormat());
        }
    }

    private static void fill(TableName table, boolean replacing, Needs needs) {
        needs.privileges(table, INSERT);
        if (replacing) {
            needs.privileges(table, DELETE);
        }
    }

    /** An export's definition can name any file, and with no name here, any table of the current database. */
    private static void importTable(TableStatement.ImportTable statement, Needs needs) {
        needs.access().requireFiles("IMPORT");
        TableName name = statement.name();
        if (name == null) {
            needs.rights().requireDatabaseOwner(needs.context().session().database());
        } else if (needs.find(name).isPresent()) {
            needs.privileges(name, INSERT);
        } else {
            needs.creation(name);
        }
    }

    /** A column's statistics hold its least and greatest values. */
    private static void describe(ShowStatement.DescribeTable describe, Needs needs) {
        needs.sight(describe.name());
        if (describe.formatted() && !describe.path().isEmpty()) {
            needs.privileges(describe.name(), SELECT);
        }
    }

    /** What is not named here takes ownership. */
    private static void alter(TableStatement.AlterTable alter, Needs needs) {
        TableName name = alter.name();
        AlterAction action = alter.action();
        if (action instanceof AlterAction.AddPartitions add) {
            needs.privileges(name, INSERT);
            add.partitions().forEach(partition -> needs.path("LOCATION", partition.location()));
        } else if (action instanceof AlterAction.DropPartitions) {
            needs.privileges(name, DELETE);
        } else if (action instanceof AlterAction.ExchangePartition exchange) {
            needs.privileges(name, INSERT);
            needs.privileges(exchange.source(), SELECT, DELETE);
        } else {
            needs.ownership(name);
        }
        if (action instanceof AlterAction.Rename rename
                && needs.find(name).filter(Table::isTemporary).isEmpty()
                && !needs.databaseOf(rename.name()).equals(needs.databaseOf(name))) {
            needs.creation(rename.name());
        } else if (action instanceof AlterAction.SetOwner set) {
            needs.newOwner(set.owner());
        } else if (action instanceof AlterAction.SetLocation set) {
            needs.path("LOCATION", set.location());
        } else if (action instanceof AlterAction.SetSkewedLocations set) {
            set.locations().values().forEach(location -> needs.path("LOCATION", location));
        } else if (action instanceof AlterAction.SetProperties set) {
            needs.access().requireFilesFor(set.properties());
        } else if (action instanceof AlterAction.SetSerde set) {
            needs.access().requireFilesFor(set.properties());
        } else if (action instanceof AlterAction.UpdateStatistics update) {
            needs.access().requireFilesFor(update.values());
        } else if (action instanceof AlterAction.AddConstraint add) {
            needs.sight(add.constraint().parent());
        }
    }

    private void open(Class<?>... kinds) {
        Stream.of(kinds).forEach(kind -> rules.put(kind, (statement, needs) -> {}));
    }

    private <S extends Statement> void rule(Class<S> kind, BiConsumer<S, Needs> rule) {
        rules.put(kind, (statement, needs) -> rule.accept(kind.cast(statement), needs));
    }
}
