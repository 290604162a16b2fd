package dev.skep.benchmark.kernel;

import dev.skep.runtime.hash.KeyTable;
import dev.skep.runtime.type.DataType;
import dev.skep.runtime.vector.Batch;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Numbers distinct keys, as GROUP BY does, and looks them up, as a join does. */
public class HashTables extends KernelBenchmark {
    /** Few integers, many integers, and many strings. */
    @Param({"quantity", "id", "note"})
    public String key = "";

    private final int[] ids = new int[Batch.MAX_ROWS];
    private List<Batch> keys = List.of();
    private KeyTable.Finder finder = new KeyTable(List.of(DataType.BIGINT)).finder();

    @Setup
    public void generate() {
        keys = batches().stream()
                .map(batch -> batch.project(column(key).index()))
                .toList();
        finder = insert().finder();
    }

    @Benchmark
    public KeyTable insert() {
        KeyTable table = new KeyTable(List.of(column(key).type()));
        keys.forEach(batch -> table.insert(batch, ids));
        return table;
    }

    @Benchmark
    public int[] find() {
        keys.forEach(batch -> finder.find(batch, ids));
        return ids;
    }
}
