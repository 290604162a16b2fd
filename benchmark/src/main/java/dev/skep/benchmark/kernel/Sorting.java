package dev.skep.benchmark.kernel;

import dev.skep.benchmark.data.Shape;
import dev.skep.runtime.operator.sort.RowOrder;
import dev.skep.runtime.type.Column;
import dev.skep.runtime.vector.BatchBuilder;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Puts the row numbers of a table in order. */
public class Sorting extends KernelBenchmark {
    @Param({"id", "note", "tag,seen"})
    public String keys = "";

    private final BatchBuilder rows = new BatchBuilder(Column.types(Shape.NARROW.columns()));

    @Setup
    public void generate() {
        batches().forEach(rows::append);
    }

    @Benchmark
    public int[] sort() {
        return RowOrder.on(Stream.of(keys.split(","))
                        .map(key -> column(key).index())
                        .toList())
                .sort(rows.build());
    }
}
