package dev.skep.bridge;

import dev.skep.runtime.code.Library;
import dev.skep.runtime.format.BatchWriter;
import dev.skep.runtime.format.Storage;
import dev.skep.runtime.format.WriteRequest;
import dev.skep.runtime.format.io.FormatError;
import dev.skep.runtime.format.record.Container;
import dev.skep.runtime.format.record.RecordEnds;
import dev.skep.runtime.function.StatementSettings;
import dev.skep.runtime.type.DataType;
import dev.skep.runtime.vector.Batch;
import dev.skep.runtime.vector.BytesVector;
import dev.skep.runtime.vector.FlatVector;
import dev.skep.runtime.vector.StructVector;
import java.io.IOException;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.io.HiveOutputFormat;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.Reporter;

/** Writes what a SerDe makes of rows: as lines of text, or through a HiveOutputFormat. */
final class HiveWriter implements BatchWriter {
    /** What Hadoop's streams hold, at a guess. */
    private static final long BUFFERED_BYTES = 1 << 20;

    private final Library library;
    private final String subject;
    private final AbstractSerDe serde;
    private final ObjectInspector inspector;
    private final ToHive rows;
    private final FileSinkOperator.RecordWriter records;

    HiveWriter(TableClasses classes, WriteRequest request)
            throws IOException, ReflectiveOperationException, SerDeException {
        Storage storage = request.storage();
        library = classes.library();
        subject = HiveFormat.subject(storage);
        serde = classes.serde();
        DataType row = DataType.struct(storage.columns());
        inspector = HiveTypes.inspector(row, StatementSettings.zone(request.settings()));
        rows = ToHive.of(row, StatementSettings.zone(request.settings()));
        if (HiveFormat.writesText(storage)) {
            records = new Lines(HiveFormat.TEXT.create(request, HiveFormat.LINE_RULES), storage.serde());
        } else if (!storage.outputFormat().endsWith("IgnoreKeyTextOutputFormat")
                && HiveOutputFormat.class.isAssignableFrom(library.load(storage.outputFormat()))) {
            HiveOutputFormat<?, ?> format = classes.create(storage.outputFormat(), HiveOutputFormat.class);
            records = format.getHiveRecordWriter(
                    classes.job(),
                    request.file(),
                    serde.getSerializedClass(),
                    false,
                    classes.properties(),
                    Reporter.NULL);
        } else {
            // Tables with an input format of their own often name the text one only because they must name some.
            throw FormatError.READ_ONLY.of(
                    "the input format " + storage.inputFormat() + " and the output format " + storage.outputFormat());
        }
    }

    @Override
    public void write(Batch batch) {
        FlatVector structs = new StructVector(
                batch.size(),
                null,
                IntStream.range(0, batch.width()).mapToObj(batch::flat).toList());
        library.call(subject, () -> {
            for (int row = 0; row < batch.size(); row++) {
                records.write(serde.serialize(rows.get(structs, row), inspector));
            }
            return batch;
        });
    }

    @Override
    public long bufferedBytes() {
        return BUFFERED_BYTES;
    }

    @Override
    public void close() {
        library.call(subject, () -> {
            records.close(false);
            return records;
        });
    }

    private record Lines(Container.Writer writer, String serde) implements FileSinkOperator.RecordWriter {
        @Override
        public void write(Writable record) throws IOException {
            BinaryComparable line = (BinaryComparable) record;
            if (RecordEnds.LINES.find(line.getBytes(), 0, line.getLength()) != RecordEnds.NONE) {
                throw FormatError.NOT_TEXT.of(serde);
            }
            writer.write(new BytesVector(1, null, line.getBytes(), new int[] {0}, new int[] {line.getLength()}));
        }

        @Override
        public void close(boolean abort) throws IOException {
            writer.close();
        }
    }
}
