package dev.skep.runtime.vector;

import dev.skep.runtime.type.DataType;
import java.util.Arrays;
import java.util.List;

/** Keeps copies of rows, any number of them, as one batch. */
public final class BatchBuilder {
    private final VectorBuilder[] columns;
    private int size;

    public BatchBuilder(List<DataType> types) {
        columns = new VectorBuilder[types.size()];
        Arrays.setAll(columns, column -> VectorBuilder.of(types.get(column)));
    }

    public int size() {
        return size;
    }

    public void append(Batch batch) {
        append(batch, 0, batch.size());
    }

    public void append(Batch batch, int from, int count) {
        for (int column = 0; column < columns.length; column++) {
            columns[column].append(batch.flat(column), from, count);
        }
        size += count;
    }

    /** Appends the rows whose numbers are {@code rows[from]} and the following, {@code count} in all. */
    public void append(Batch batch, int[] rows, int from, int count) {
        for (int column = 0; column < columns.length; column++) {
            columns[column].append(batch.flat(column), rows, from, count);
        }
        size += count;
    }

    /** For building a row by hand: append one value to each column, then call {@link #endRow}. */
    public VectorBuilder column(int index) {
        return columns[index];
    }

    public void endRow() {
        size++;
    }

    /** For building by hand, asked after each row: whether these make a batch. It measures them each time that they double. */
    public boolean isFull() {
        return size >= Batch.MAX_ROWS || Integer.bitCount(size) == 1 && build().bytes() > Batch.TARGET_BYTES;
    }

    public void reserve(int rows) {
        for (VectorBuilder column : columns) {
            column.reserve(rows);
        }
    }

    /** The heap that this builder holds. */
    public long bytes() {
        long total = 0;
        for (VectorBuilder column : columns) {
            total += column.bytes();
        }
        return total;
    }

    /** The rows so far, valid until {@link #clear}. */
    public Batch build() {
        Vector[] vectors = new Vector[columns.length];
        Arrays.setAll(vectors, column -> columns[column].build());
        return Batch.of(size, vectors);
    }

    public void clear() {
        size = 0;
        for (VectorBuilder column : columns) {
            column.clear();
        }
    }
}
