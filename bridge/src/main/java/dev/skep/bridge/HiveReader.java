package dev.skep.bridge;

import dev.skep.runtime.code.Library;
import dev.skep.runtime.format.BatchReader;
import dev.skep.runtime.format.ReadRequest;
import dev.skep.runtime.type.Column;
import dev.skep.runtime.type.DataType;
import dev.skep.runtime.vector.Batch;
import dev.skep.runtime.vector.BatchBuilder;
import dev.skep.runtime.vector.LongBuilder;
import dev.skep.runtime.vector.LongVector;
import dev.skep.runtime.vector.Selection;
import dev.skep.runtime.vector.Vector;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** Makes batches of what a SerDe makes of records. It takes only the fields that may be asked for. */
final class HiveReader implements BatchReader {
    private final Library library;
    private final String subject;
    private final AbstractSerDe serde;
    private final List<Integer> wanted;
    private final List<FromHive> fields;
    private final BatchBuilder rows;
    private final LongBuilder positions = new LongBuilder();
    private final Records records;
    private Batch batch = Batch.of(0);

    HiveReader(TableClasses classes, ReadRequest request)
            throws IOException, ReflectiveOperationException, SerDeException {
        library = classes.library();
        subject = HiveFormat.subject(request.storage());
        serde = classes.serde();
        StructObjectInspector inspector = (StructObjectInspector) serde.getObjectInspector();
        List<DataType> given = HiveTypes.of(inspector).fieldTypes();
        List<DataType> declared = Column.types(request.storage().columns());
        if (!given.equals(declared)) {
            throw new IOException("its SerDe gives the types " + given + ", but its partition has " + declared);
        }
        wanted = request.columns();
        fields = wanted.stream().map(FromHive.ofFields(inspector)::get).toList();
        rows = new BatchBuilder(wanted.stream().map(given::get).toList());
        records = Records.of(classes, request);
    }

    @Override
    public int next() {
        rows.clear();
        positions.clear();
        batch = library.call(subject, () -> {
            for (Writable record; !rows.isFull() && (record = records.next()) != null; ) {
                Object row = serde.deserialize(record);
                for (int column = 0; column < fields.size(); column++) {
                    fields.get(column).append(row, rows.column(column));
                }
                rows.endRow();
                positions.add(records.position());
            }
            return rows.build();
        });
        return batch.size();
    }

    @Override
    public Vector read(int column, @Nullable Selection selected) {
        Vector values = batch.column(wanted.indexOf(column));
        return selected == null ? values : values.take(selected);
    }

    @Override
    public LongVector positions(@Nullable Selection selected) {
        return selected == null ? positions.build() : positions.build().take(selected);
    }

    @Override
    public void close() throws IOException {
        records.close();
    }
}
