package dev.skep.benchmark.kernel;

import dev.skep.benchmark.data.Shape;
import dev.skep.runtime.expression.Expression;
import dev.skep.runtime.type.Column;
import dev.skep.runtime.vector.Batch;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** A benchmark that makes one pass over a narrow table on one thread, and reports nanoseconds a row. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(KernelBenchmark.ROWS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public abstract class KernelBenchmark {
    static final int ROWS = 100_000;
    static final long SEED = 1;

    static List<Batch> batches() {
        return Shape.NARROW.batches(ROWS, SEED).toList();
    }

    /** The narrow table's column of this name. */
    static Expression.Input column(String name) {
        List<Column> columns = Shape.NARROW.columns();
        int index = columns.stream().map(Column::name).toList().indexOf(name);
        return new Expression.Input(index, columns.get(index).type());
    }
}
