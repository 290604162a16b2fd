package dev.skep.runtime.vector;

import java.util.Arrays;
import java.util.function.IntBinaryOperator;

/** Sorts the elements of one list after another, by their row numbers, in arrays that it reuses. */
public final class ElementSorter {
    private static final int SHORT_RUN = 8;

    private int[] rows = new int[0];
    private int[] scratch = new int[0];
    private long[] heads = new long[0];

    /** The row numbers from {@code start} on, ascending for a direction of 1 and descending for -1. Equal ones keep theirs. Valid until the next call. */
    public int[] sort(FlatVector elements, int start, int count, int direction) {
        makeRoom(count);
        IntBinaryOperator order =
                (left, right) -> direction * Integer.signum(ValueOrder.compare(elements, left, elements, right));
        if (count > SHORT_RUN && direction > 0 && elements instanceof BytesVector texts && texts.nulls() == null) {
            sortByHeads(texts, start, count, order);
            return rows;
        }
        for (int i = 0; i < count; i++) {
            rows[i] = start + i;
        }
        mergeSort(0, count, order);
        return rows;
    }

    /** Sorts words that hold the top of each string's head above its place. Only strings that tie there are compared. */
    private void sortByHeads(BytesVector texts, int start, int count, IntBinaryOperator order) {
        long places = -1L >>> Long.numberOfLeadingZeros(count);
        for (int i = 0; i < count; i++) {
            heads[i] = texts.head(start + i) & ~places | i;
        }
        Arrays.sort(heads, 0, count);
        for (int i = 0, firstTied = 0; i < count; i++) {
            rows[i] = start + (int) (heads[i] & places);
            if (i == count - 1 || ((heads[i] ^ heads[i + 1]) & ~places) != 0) {
                mergeSort(firstTied, i + 1, order);
                firstTied = i + 1;
            }
        }
    }

    /** For each element, the row of the first one that equals it. NULLs equal each other. Valid until the next call. */
    public int[] firstEquals(FlatVector elements, int start, int count) {
        if (count <= SHORT_RUN) {
            makeRoom(count);
            for (int row = start; row < start + count; row++) {
                int first = start;
                while (first < row && !ValueOrder.equal(elements, first, elements, row)) {
                    first++;
                }
                scratch[row - start] = first;
            }
            return scratch;
        }
        sort(elements, start, count, 1);
        int first = 0;
        for (int i = 0; i < count; i++) {
            first = i > 0 && ValueOrder.equal(elements, first, elements, rows[i]) ? first : rows[i];
            scratch[rows[i] - start] = first;
        }
        return scratch;
    }

    private void makeRoom(int count) {
        if (count > rows.length) {
            rows = new int[Math.max(count, 2 * rows.length)];
            scratch = new int[rows.length];
            heads = new long[rows.length];
        }
    }

    private void mergeSort(int from, int to, IntBinaryOperator order) {
        if (to - from <= SHORT_RUN) {
            for (int i = from + 1; i < to; i++) {
                int row = rows[i];
                int at = i;
                for (; at > from && order.applyAsInt(rows[at - 1], row) > 0; at--) {
                    rows[at] = rows[at - 1];
                }
                rows[at] = row;
            }
            return;
        }
        int middle = from + to >>> 1;
        mergeSort(from, middle, order);
        mergeSort(middle, to, order);
        System.arraycopy(rows, from, scratch, from, middle - from);
        int right = middle;
        for (int left = from, at = from; left < middle; at++) {
            rows[at] = right < to && order.applyAsInt(scratch[left], rows[right]) > 0 ? rows[right++] : scratch[left++];
        }
    }
}
