package dev.skep.benchmark.kernel;

import dev.skep.runtime.vector.Batch;
import dev.skep.runtime.vector.BatchCodec;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.infra.Blackhole;

/** Turns batches into the bytes of a spill or a shuffle, and back. */
public class BatchCodecs extends KernelBenchmark {
    private final BatchCodec codec = new BatchCodec();
    private final List<Batch> batches = batches();
    private final List<byte[]> encoded = batches.stream().map(codec::encode).toList();

    @Benchmark
    public void encode(Blackhole sink) {
        batches.forEach(batch -> sink.consume(codec.encode(batch)));
    }

    @Benchmark
    public void decode(Blackhole sink) {
        encoded.forEach(bytes -> sink.consume(BatchCodec.decode(bytes, bytes.length)));
    }
}
