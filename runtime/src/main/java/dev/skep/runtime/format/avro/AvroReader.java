package dev.skep.runtime.format.avro;

import dev.skep.runtime.format.BatchReader;
import dev.skep.runtime.format.ReadRequest;
import dev.skep.runtime.format.io.FileSystems;
import dev.skep.runtime.function.StatementSettings;
import dev.skep.runtime.type.Column;
import dev.skep.runtime.vector.Batch;
import dev.skep.runtime.vector.BatchBuilder;
import dev.skep.runtime.vector.FlatVector;
import dev.skep.runtime.vector.LongVector;
import dev.skep.runtime.vector.Selection;
import dev.skep.runtime.vector.Vector;
import dev.skep.runtime.vector.VectorBuilder;
import java.io.EOFException;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.SeekableInput;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.Decoder;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/** Reads the blocks of an Avro file whose sync markers start in a range, straight into columns. */
final class AvroReader implements BatchReader {
    private static final int MARKER_BYTES = 16;

    private final ReadRequest request;
    private final Input input;
    private final BatchBuilder columns;
    private final IntFunction<VectorBuilder> builders;
    private final @Nullable DataFileReader<Object> file;
    private AvroReaders.FieldsReader fields = (in, out) -> {};
    private int size;
    private final long[] positions = new long[Batch.MAX_ROWS];

    AvroReader(ReadRequest request, Schema schema) throws IOException {
        this.request = request;
        columns = new BatchBuilder(Column.types(request.storage().columns()));
        builders = columns::column;
        input = new Input(
                FileSystems.open(request.file().location(), request.hadoop()),
                request.file().length());
        try {
            file = input.length == 0 ? null : new DataFileReader<>(input, new RowReader());
            if (file != null) {
                String zone = file.getMetaString(AvroFormat.ZONE);
                AvroReaders readers = new AvroReaders(
                        zone == null ? StatementSettings.zone(request.settings()) : ZoneId.of(zone, ZoneId.SHORT_IDS),
                        Boolean.parseBoolean(file.getMetaString(AvroFormat.PROLEPTIC)));
                fields = readers.fields(file.getSchema(), schema, request.columns()::contains);
                file.sync(request.start());
            }
        } catch (IOException | RuntimeException e) {
            input.close();
            throw e;
        }
    }

    @Override
    public int next() throws IOException {
columns.clear();
size = 0;
for (long bytes = 0; file != null && size < Batch.MAX_ROWS && bytes < Batch.TARGET_BYTES && readBlock(file); ) { bytes += file.getBlockSize(); }
return size;
}

/** Adds rows of the current block, unless the range has ended. */
private boolean readBlock(DataFileReader<Object> blocks) throws IOException {
long block = blocks.previousSync();
if (block - MARKER_BYTES >= request.end()) { return false; }
int first = size;
for (; size < Batch.MAX_ROWS && blocks.previousSync() == block && blocks.hasNext(); size++) { blocks.next(this); }
// The library takes a file that ends inside a block for one that ends before it.
if (size == first && block < input.length) { throw new EOFException("it is cut off or damaged after byte " + block); }
Arrays.fill(positions, first, size, block - MARKER_BYTES);
return size > first;
}

    @Override
    public Vector read(int column, @Nullable Selection rows) {
        FlatVector all = columns.column(column).build();
        return rows == null ? all : all.take(rows);
    }

    @Override
    public LongVector positions(@Nullable Selection rows) {
LongVector all = new LongVector(size, null, positions);
return rows == null ? all : all.take(rows);
}

    @Override
    public void close() throws IOException {
        input.close();
    }

    private final class RowReader implements DatumReader<Object> {
        @Override
        public void setSchema(Schema schema) {}

        @Override
        public Object read(Object unused, Decoder in) throws IOException {
            fields.read(in, builders);
            return this;
        }
    }

    private record Input(FSDataInputStream in, long length) implements SeekableInput {
        @Override
        public void seek(long position) throws IOException {
            in.seek(position);
        }

        @Override
        public long tell() throws IOException {
            return in.getPos();
        }

        @Override
        public int read(byte[] bytes, int start, int count) throws IOException {
            return in.read(bytes, start, count);
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
