package dev.skep.server.ingest;

import dev.skep.runtime.type.Column;
import dev.skep.runtime.type.DataType;
import dev.skep.runtime.type.Kind;
import dev.skep.runtime.vector.BytesBuilder;
import dev.skep.runtime.vector.LongBuilder;
import dev.skep.runtime.vector.VectorBuilder;
import org.jspecify.annotations.Nullable;

/**
 * A column whose type has been chosen.
 *
 * @param reading absent if its cells stay text
 * @param note what the user should know of that choice
 */
record TypedColumn(Column column, @Nullable Reading reading, String note) {
    /** Turns one thread's cells into values. */
    final class Converter {
        private final NumberCell number = new NumberCell();
        private final DateCell date = new DateCell();
        private final byte mark = reading == Reading.COMMA ? (byte) ',' : (byte) '.';

        /** Appends a cell's value, or returns false if the cell is none that the column's profile could have seen. */
        boolean append(byte[] data, int start, int end, VectorBuilder out) {
            if (start == end || reading != null && ColumnProfile.isMissing(data, start, end)) {
                out.appendNull();
            } else if (reading == null) {
                ((BytesBuilder) out).add(data, start, end - start);
            } else if (reading.isIn(Reading.NUMBERS) && number.read(data, start, end, mark) && hasRoom()) {
                number.append(data, start, end, mark, column.type(), out);
            } else if (reading.isIn(Reading.DATES) && date.read(data, start, end) && reading.isIn(date.readings)) {
                date.append(reading, out);
            } else {
                Boolean truth = ColumnProfile.truth(data, start, end);
                if (truth == null || reading != Reading.BOOLEAN) {
                    return false;
                }
                ((LongBuilder) out).add(truth ? 1 : 0);
            }
            return true;
        }

        private boolean hasRoom() {
            DataType type = column.type();
            return type.kind() == Kind.DOUBLE
                    || !number.floating
                            && number.scale <= type.scale()
                            && number.wholeDigits + type.scale()
                                    <= Math.max(type.precision(), DataType.MAX_LONG_PRECISION);
        }
    }

    Converter converter() {
        return new Converter();
    }
}
