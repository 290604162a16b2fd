package dev.skep.compiler.analyze;

import dev.skep.compiler.algebra.Branch;
import dev.skep.compiler.algebra.Parts;
import dev.skep.compiler.table.WarehouseTable;
import dev.skep.runtime.type.Column;
import java.util.List;
import java.util.Locale;

/**
 * A query's plan and what its columns are called.
 *
 * @param columns the names that a table or view made from the query gets, which may repeat
 * @param labels the names that a client sees, such as {@code orders.total}
 */
public record AnalyzedQuery(Branch rows, List<Column> columns, List<Column> labels) {
    /** Its columns in the order of a table that was made from them, whose partition keys come last. */
    public Branch inOrderOf(WarehouseTable table) {
        List<String> names = Parts.each(columns, column -> column.name().toLowerCase(Locale.ROOT));
        List<String> fields = Parts.each(table.allColumns(), Column::name);
        // A SerDe with a schema of its own may have renamed the columns.
        return !table.isPartitioned() || !names.containsAll(fields)
                ? rows
                : new Branch(
                        rows.plan(), Parts.each(fields, field -> rows.columns().get(names.indexOf(field))));
    }
}
