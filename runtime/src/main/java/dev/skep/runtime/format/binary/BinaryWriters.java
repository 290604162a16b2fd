package dev.skep.runtime.format.binary;

import dev.skep.runtime.format.io.FormatError;
import dev.skep.runtime.format.record.DecimalBytes;
import dev.skep.runtime.format.record.ValueWriter;
import dev.skep.runtime.type.Column;
import dev.skep.runtime.type.DataType;
import dev.skep.runtime.type.Kind;
import dev.skep.runtime.type.Layout;
import dev.skep.runtime.value.Digits;
import dev.skep.runtime.value.TextPrinter;
import dev.skep.runtime.vector.BytesBuilder;
import dev.skep.runtime.vector.BytesVector;
import dev.skep.runtime.vector.DoubleVector;
import dev.skep.runtime.vector.FlatVector;
import dev.skep.runtime.vector.ListVector;
import dev.skep.runtime.vector.LongVector;
import dev.skep.runtime.vector.PairVector;
import dev.skep.runtime.vector.StructVector;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;

/** Makes writers of Hive's binary values, none of which may be NULL. */
final class BinaryWriters {

    private BinaryWriters() {}

    /** Writes a value without the length that precedes it inside another. */
    static ValueWriter of(DataType type) {
        return switch (type.kind()) {
            case VOID -> (values, row, out) -> {};
            case BOOLEAN, TINYINT -> (values, row, out) -> ByteCursor.writeFixed(whole(values, row), 1, out);
            case SMALLINT -> (values, row, out) -> ByteCursor.writeFixed(whole(values, row), Short.BYTES, out);
            case INT, BIGINT, DATE, INTERVAL_YEAR_MONTH ->
                (values, row, out) -> ByteCursor.writeVariable(whole(values, row), out);
            case FLOAT ->
                (values, row, out) -> ByteCursor.writeFixed(
                        Float.floatToIntBits((float) ((DoubleVector) values).values()[row]), Float.BYTES, out);
            case DOUBLE ->
                (values, row, out) -> ByteCursor.writeFixed(
                        Double.doubleToLongBits(((DoubleVector) values).values()[row]), Double.BYTES, out);
            case DECIMAL ->
                (values, row, out) -> {
                    ByteCursor.writeVariable(type.scale(), out);
                    ByteCursor.writeVariable(DecimalBytes.length(values, row), out);
                    DecimalBytes.write(values, row, out);
                };
            case TIMESTAMP -> BinaryWriters::timestamp;
            case TIMESTAMP_LOCAL_TZ -> throw FormatError.UNSUPPORTED_TYPE.of("LazyBinarySerDe", type);
            case INTERVAL_DAY_TIME ->
                (values, row, out) -> {
                    ByteCursor.writeVariable(((PairVector) values).high()[row], out);
                    ByteCursor.writeVariable(((PairVector) values).low()[row], out);
                };
            case STRING, VARCHAR, CHAR, BINARY -> TextPrinter.of(type, ZoneOffset.UTC)::print;
            case ARRAY -> list(List.of(type.element()), false);
            case MAP -> list(Column.types(type.children()), true);
            case STRUCT -> struct(type);
            case UNION -> union(type);
        };
    }

    static ValueWriter[] members(List<DataType> types) {
        return types.stream().map(BinaryWriters::member).toArray(ValueWriter[]::new);
    }

    /** Before every eight fields comes a byte that says which of them are present. */
    static void writeFields(ValueWriter[] writers, List<FlatVector> fields, int row, BytesBuilder out) {
        int mask = 0;
        for (int field = 0; field < writers.length; field++) {
            mask = field % 8 == 0 ? zeros(1, out) : mask;
            writeIfPresent(writers[field], fields.get(field), row, mask, field % 8, out);
        }
    }

    static long reverseNanos(long nanos) {
        return nanos % 10 * 100_000_000 + Digits.reversed(Math.floorMod(nanos / 10, 100_000_000));
    }

    private static ValueWriter member(DataType type) {
        ValueWriter writer = of(type);
        boolean nested = type.kind().isNested();
        if (!nested && type.layout() != Layout.BYTES) {
            return writer;
        }
        if (type.kind() == Kind.STRING) {
            return (values, row, out) -> {
                BytesVector texts = (BytesVector) values;
                ByteCursor.writeVariable(texts.lengths()[row], out);
                out.write(texts.data(), texts.starts()[row], texts.lengths()[row]);
            };
        }
        BytesBuilder content = new BytesBuilder();
        return (values, row, out) -> {
            content.clear();
            writer.write(values, row, content);
            if (nested) {
                ByteCursor.writeFixed(content.position(), Integer.BYTES, out);
            } else {
                ByteCursor.writeVariable(content.position(), out);
            }
            out.write(content.room(0), 0, content.position());
        };
    }

    private static ValueWriter list(List<DataType> parts, boolean ofEntries) {
        ValueWriter[] writers = members(parts);
        return (values, row, out) -> {
            ListVector lists = (ListVector) values;
            int count = lists.lengths()[row];
            ByteCursor.writeVariable(count, out);
            int mask = zeros((count * writers.length + 7) / 8, out);
            for (int bit = 0; bit < count * writers.length; bit++) {
                int part = bit % writers.length;
                FlatVector source =
                        ofEntries ? ((StructVector) lists.elements()).fields().get(part) : lists.elements();
                writeIfPresent(writers[part], source, lists.starts()[row] + bit / writers.length, mask, bit, out);
            }
        };
    }

    private static ValueWriter struct(DataType type) {
        ValueWriter[] writers = members(type.fieldTypes());
        return (values, row, out) -> writeFields(writers, ((StructVector) values).fields(), row, out);
    }

    private static ValueWriter union(DataType type) {
        ValueWriter[] writers = members(type.fieldTypes());
        return (values, row, out) -> {
            List<FlatVector> fields = ((StructVector) values).fields();
            int tag = (int) whole(fields.get(0), row);
            out.write(tag);
            if (!fields.get(tag + 1).isNull(row)) {
                writers[tag + 1].write(fields.get(tag + 1), row, out);
            }
        };
    }

    private static void timestamp(FlatVector values, int row, BytesBuilder out) {
        long seconds = ((PairVector) values).high()[row];
        long reversed = reverseNanos(((PairVector) values).low()[row]);
        boolean wide = seconds >> 31 != 0;
        ByteCursor.writeFixed(wide || reversed != 0 ? seconds | Integer.MIN_VALUE : seconds, Integer.BYTES, out);
        if (wide) {
            ByteCursor.writeVariable(~reversed, out);
            ByteCursor.writeVariable(seconds >> 31, out);
        } else if (reversed != 0) {
            ByteCursor.writeVariable(reversed, out);
        }
    }

    private static void writeIfPresent(
            ValueWriter writer, FlatVector values, int row, int mask, int bit, BytesBuilder out) {
        if (!values.isNull(row)) {
            out.room(0)[mask + bit / 8] |= (byte) (1 << bit % 8);
            writer.write(values, row, out);
        }
    }

    private static int zeros(int count, BytesBuilder out) {
        int start = out.position();
        Arrays.fill(out.room(count), start, start + count, (byte) 0);
        out.advance(count);
        return start;
    }

    private static long whole(FlatVector values, int row) {
        return ((LongVector) values).values()[row];
    }
}
