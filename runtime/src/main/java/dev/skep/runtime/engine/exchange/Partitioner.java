package dev.skep.runtime.engine.exchange;

import dev.skep.runtime.hash.KeyHashes;
import dev.skep.runtime.operator.sort.RowOrder;
import dev.skep.runtime.plan.SortKey;
import dev.skep.runtime.vector.Batch;
import dev.skep.runtime.vector.FlatVector;
import dev.skep.runtime.vector.PartitionReceiver;
import java.util.List;
import java.util.stream.IntStream;

/** Sends each row to one of a number of partitions, by its values alone. One thread uses it. */
public abstract class Partitioner {

    private final int count;

    Partitioner(int count) {
        this.count = count;
    }

    public static Partitioner byHash(List<Integer> keys, int count) {
        return new Partitioner(count) {
            @Override
            void assign(Batch batch, int[] partitions) {
                long[] hashes = hashes(batch, keys);
                for (int row = 0; row < hashes.length; row++) {
                    partitions[row] = of(hashes[row]);
                }
            }
        };
    }

    /** A partition for the rows up to each of the sorted bounds, and one for the rest. */
    public static Partitioner byRange(List<SortKey> keys, Batch bounds) {
        RowOrder order = new RowOrder(keys);
        FlatVector[] boundKeys = order.keysOf(bounds);
        return new Partitioner(bounds.size() + 1) {
            @Override
            void assign(Batch batch, int[] partitions) {
                FlatVector[] rowKeys = order.keysOf(batch);
                for (int row = 0; row < batch.size(); row++) {
                    int low = 0;
                    for (int high = bounds.size(); low < high; ) {
                        int middle = low + high >>> 1;
                        if (order.compare(rowKeys, row, boundKeys, middle) <= 0) {
                            high = middle;
                        } else {
                            low = middle + 1;
                        }
                    }
                    partitions[row] = low;
                }
            }
        };
    }

    public int count() {
        return count;
    }

    /** Hands over the rows of each partition that has some, in their order. */
    public void scatter(Batch batch, PartitionReceiver receiver) {
        Batch flat = batch.flattened();
        int[] partitions = new int[batch.size()];
        assign(flat, partitions);
        PartitionReceiver copying = (partition, all, rows, from, size) -> {
            if (partition < count) {
                receiver.accept(partition, all, rows, from, size);
            } else {
                IntStream.range(0, count).forEach(each -> receiver.accept(each, all, rows, from, size));
            }
        };
        copying.acceptAll(flat, partitions, count + 1);
    }

    /** Numbers each row's partition. The number after the last stands for all of them. */
    abstract void assign(Batch batch, int[] partitions);

    final int of(long hash) {
        return (int) ((hash >>> 32) * count >>> 32);
    }

    static long[] hashes(Batch batch, List<Integer> keys) {
        long[] hashes = new long[batch.size()];
        KeyHashes.of(batch, keys.stream().mapToInt(Integer::intValue).toArray(), hashes);
        return hashes;
    }

    static long[] rowHashes(Batch batch) {
        return hashes(batch, IntStream.range(0, batch.width()).boxed().toList());
    }
}
