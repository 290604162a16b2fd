package dev.skep.compiler.statement.write;

import dev.skep.compiler.algebra.Assignment;
import dev.skep.compiler.algebra.Branch;
import dev.skep.compiler.algebra.Destination;
import dev.skep.compiler.algebra.Output;
import dev.skep.compiler.algebra.Plan;
import dev.skep.compiler.analyze.AnalyzedQuery;
import dev.skep.compiler.command.Context;
import dev.skep.compiler.commit.NewFile;
import dev.skep.compiler.commit.Occupants;
import dev.skep.compiler.commit.TableEdit;
import dev.skep.compiler.commit.Transaction;
import dev.skep.compiler.statement.schema.Definitions;
import dev.skep.compiler.syntax.Insert;
import dev.skep.compiler.table.Descriptors;
import dev.skep.runtime.expression.Expression;
import dev.skep.runtime.format.Storage;
import dev.skep.runtime.format.catalog.FileFormats;
import dev.skep.runtime.plan.WrittenFile;
import dev.skep.runtime.settings.Settings;
import dev.skep.runtime.type.Column;
import dev.skep.runtime.type.DataType;
import dev.skep.runtime.type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;

/** Rows that replace the files of a directory. */
final class DirectoryWrite implements Write {
    private final Context context;
    private final Path folder;
    private final Storage storage;
    private final Branch rows;

    DirectoryWrite(Context context, Insert.DirectoryTarget target, AnalyzedQuery query) {
        this.context = context;
        this.folder = target.local()
                ? context.files().qualifyLocal(target.path())
                : context.files().qualify(target.path());
        StorageDescriptor descriptor =
                Definitions.blank("", "", "", context.session()).getSd();
        Definitions.setFormat(descriptor, target.storedAs(), false, Settings.DEFAULTS);
        Definitions.setRowFormat(descriptor, target.rowFormat());
        List<Assignment> casts = new ArrayList<>();
        List<Expression.Input> values = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        boolean distinct = query.columns().stream().map(Column::name).distinct().count()
                == query.columns().size();
        for (Expression.Input column : query.rows().columns()) {
            String name = distinct ? query.columns().get(values.size()).name() : "_col" + values.size();
            DataType type = column.type().kind() == Kind.VOID ? DataType.STRING : column.type();
            values.add(context.columns().hold(name, context.analyzer().cast(column, type), casts));
            columns.add(new Column(name, type));
        }
        this.storage = context.session().code().withClasses(Descriptors.storage(descriptor, Map.of(), columns));
        this.rows = new Branch(Plan.Project.of(query.rows().plan(), casts), values);
        FileFormats.of(storage);
    }

    @Override
    public Output output(String stagingFolder) {
        return new Output(rows, new Destination(folder.toString(), stagingFolder, storage, 0, null));
    }

    @Override
    public Optional<TableEdit> open(Transaction transaction) {
        Occupants.outsideRecords(context.files(), folder);
        if (!context.files().names(folder).isEmpty()) {
            Occupants.refuse(folder, new Occupants(context.session(), null).overlapping(folder));
        }
        return Optional.of(transaction.editDirectory(folder));
    }

    @Override
    public void record(TableEdit edit, List<WrittenFile> files) {
        edit.clear("");
        files.forEach(file -> edit.add("", NewFile.written(file)));
    }
}
