package dev.skep.runtime.vector;

import java.util.Arrays;
import java.util.List;

/** Builds a {@link StructVector}: append at most one value to each {@link #field}, then call {@link #end}. */
public final class StructBuilder extends VectorBuilder {
    private final VectorBuilder[] fields;

    StructBuilder(List<VectorBuilder> fields) {
        this.fields = fields.toArray(new VectorBuilder[0]);
    }

    public VectorBuilder field(int index) {
        return fields[index];
    }

    /** Ends a struct. Fields that got no value are NULL. */
    public void end() {
        reserve(1);
        fillNull();
        size++;
    }

    @Override
    public StructVector build() {
        FlatVector[] built = new FlatVector[fields.length];
        Arrays.setAll(built, field -> fields[field].build());
        return new StructVector(size, nulls, List.of(built));
    }

    @Override
    public long bytes() {
        long total = capacity;
        for (VectorBuilder field : fields) {
            total += field.bytes();
        }
        return total;
    }

    @Override
    public void clear() {
        super.clear();
        for (VectorBuilder field : fields) {
            field.clear();
        }
    }

    @Override
    void resize(int rows) {}

    @Override
    void fillNull() {
        for (VectorBuilder field : fields) {
            if (field.size() == size) {
                field.appendNull();
            }
        }
    }

    @Override
    void copy(FlatVector source, int from, int count) {
        for (int i = 0; i < fields.length; i++) {
            fields[i].append(((StructVector) source).fields().get(i), from, count);
        }
    }

    @Override
    void gather(FlatVector source, int[] rows, int from, int count) {
        for (int i = 0; i < fields.length; i++) {
            fields[i].append(((StructVector) source).fields().get(i), rows, from, count);
        }
    }
}
