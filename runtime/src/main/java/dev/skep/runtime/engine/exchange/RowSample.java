package dev.skep.runtime.engine.exchange;

import dev.skep.runtime.operator.sort.RowOrder;
import dev.skep.runtime.plan.SortKey;
import dev.skep.runtime.type.DataType;
import dev.skep.runtime.vector.Batch;
import dev.skep.runtime.vector.BatchBuilder;
import dev.skep.runtime.vector.Selection;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** About evenly spaced rows of a stream of unknown length, from which a range exchange takes its bounds. */
public final class RowSample {
    private static final int MOST_ROWS = 2048;

    private final List<DataType> types;
    private final SplittableRandom jitter = new SplittableRandom(0);
    private BatchBuilder kept;
    private long stride = 1;
    private long untilNext;

    public RowSample(List<DataType> types) {
        this.types = types;
        this.kept = new BatchBuilder(types);
    }

    public void add(Batch batch) {
        add(batch, 1);
    }

    /** Adds rows that each stand for {@code weight}, as those of another sample do. */
    public void add(Batch batch, long weight) {
        while (stride < weight) {
            halve();
        }
        long step = stride / weight;
        long first = untilNext / weight;
        int count = (int) ((batch.size() - first + step - 1) / step);
        // Exact strides would see only one value of a column that repeats with the same period.
        int[] rows = new int[count];
        Arrays.setAll(rows, i -> (int) ((first + i * step + jitter.nextLong(step)) % batch.size()));
        kept.append(batch.select(Selection.of(rows, count)));
        untilNext = (first + count * step - batch.size()) * weight;
        while (kept.size() > MOST_ROWS) {
            halve();
        }
    }

    public Batch rows() {
        return kept.build();
    }

    /** How many rows each sampled one stands for: a power of two. */
    public long weight() {
        return stride;
    }

    /** The rows that cut the stream into so many ranges of about one size. */
    public Batch bounds(List<SortKey> keys, int ranges) {
        Batch sample = rows();
        int[] sorted = new RowOrder(keys).sort(sample);
        int[] bounds = new int[sorted.length == 0 ? 0 : ranges - 1];
        Arrays.setAll(bounds, bound -> sorted[(int) ((bound + 1L) * sorted.length / ranges)]);
        return sample.select(Selection.of(bounds, bounds.length)).flattened();
    }

    private void halve() {
        Batch all = kept.build();
        kept = new BatchBuilder(types);
        int[] rows = new int[(all.size() + 1) / 2];
        Arrays.setAll(rows, i -> Math.min(all.size() - 1, 2 * i + jitter.nextInt(2)));
        kept.append(all.select(Selection.of(rows, rows.length)));
        stride *= 2;
    }
}
