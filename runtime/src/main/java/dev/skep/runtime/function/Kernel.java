package dev.skep.runtime.function;

import dev.skep.runtime.vector.LongVector;
import dev.skep.runtime.vector.Vector;

/** A scalar function over whole vectors. One thread uses it, and its result is valid until its next call. */
@FunctionalInterface
public interface Kernel {
    /** The arguments are of any encoding, and have {@code size} rows, at least one. */
    Vector apply(Vector[] arguments, int size);

    /** For a BOOLEAN function: puts the numbers of the rows where it is true in {@code rows}, and counts them. */
    default int select(Vector[] arguments, int size, int[] rows) {
        return selectTrue(apply(arguments, size), rows);
    }

    /** Called once its task has no more rows for it. */
    default void close() {}

    /** Puts the numbers of a BOOLEAN vector's true rows in {@code rows}, and counts them. */
    static int selectTrue(Vector truths, int[] rows) {
        LongVector flat = (LongVector) truths.flat();
        long[] values = flat.values();
        boolean[] nulls = flat.nulls();
        int size = flat.size();
        int count = 0;
        for (int row = 0; row < size; row++) {
            rows[count] = row;
            count += nulls != null && nulls[row] ? 0 : (int) values[row];
        }
        return count;
    }
}
