package dev.skep.runtime.plan;

import dev.skep.runtime.expression.Expression;
import dev.skep.runtime.type.DataType;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a pipeline's rows come from. */
public sealed interface Source extends Serializable {
    List<DataType> types();

    /** The output of an earlier stage. */
    record Input(int stage, List<DataType> types) implements Source {}

    /** Boxed rows, given to a single task. */
    record Rows(List<DataType> types, List<List<@Nullable Object>> rows) implements Source {}

    /**
     * Rows of a table's files.
     *
     * @param name the table, for people
     * @param filters conditions over {@code columns}, tried in order; a column is decoded when first needed
     * @param outputs which of {@code columns} the scan gives
     * @param rowsPerFile at most this many are read of each file, before filters; negative for all
     */
    record Scan(
            String name,
            List<ScanPartition> partitions,
            List<ScanColumn> columns,
            List<Expression> filters,
            List<JoinFilter> joinFilters,
            List<Integer> outputs,
            long rowsPerFile)
            implements Source {
        @Override
        public List<DataType> types() {
            return outputs.stream().map(output -> columns.get(output).type()).toList();
        }

        public Scan over(List<ScanPartition> others) {
            return new Scan(name, others, columns, filters, joinFilters, outputs, rowsPerFile);
        }

        public Scan limitedTo(long rows) {
            return new Scan(name, partitions, columns, filters, joinFilters, outputs, rows);
        }

        public long bytes() {
            return partitions.stream()
                    .flatMap(partition -> partition.splits().stream())
                    .mapToLong(FileRange::length)
                    .sum();
        }
    }

    /**
     * A hint that a scanned row is useless unless {@code column} is among the values of a key of a join's build side,
     * which is an earlier stage. An engine applies it where it has that side at hand.
     *
     * @param key an index into the join's keys, which is not null-safe and has the column's type, or is an integer as the column is
     */
    record JoinFilter(int column, int buildStage, int key) implements Serializable {}
}
