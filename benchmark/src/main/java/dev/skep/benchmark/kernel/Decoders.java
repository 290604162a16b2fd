package dev.skep.benchmark.kernel;

import dev.skep.benchmark.data.DataFolder;
import dev.skep.benchmark.data.Format;
import dev.skep.benchmark.data.Shape;
import dev.skep.runtime.format.BatchReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;

/** Decodes a file from the page cache: every column, or one, which shows what it costs to skip the rest. */
public class Decoders extends KernelBenchmark {
    @Param({"TEXT", "CSV", "JSON", "RCFILE", "AVRO", "ORC", "PARQUET"})
    public Format format = Format.TEXT;

    private final DataFolder data = new DataFolder(
            Path.of(System.getProperty("skep.benchmark.home", "."), "data"), (double) ROWS / Shape.NARROW.rows(), SEED);

    @Setup
    public void generate() throws IOException {
        data.fileOf(Shape.NARROW, format);
    }

    @Benchmark
    public void allColumns(Blackhole sink) throws IOException {
        read(IntStream.range(0, Shape.NARROW.columns().size()).boxed().toList(), sink);
    }

    @Benchmark
    public void oneColumn(Blackhole sink) throws IOException {
        read(List.of(column("price").index()), sink);
    }

    private void read(List<Integer> columns, Blackhole sink) throws IOException {
        try (BatchReader reader = data.open(Shape.NARROW, format, columns)) {
            while (reader.next() > 0) {
                for (int column : columns) {
                    sink.consume(reader.read(column, null));
                }
            }
        }
    }
}
