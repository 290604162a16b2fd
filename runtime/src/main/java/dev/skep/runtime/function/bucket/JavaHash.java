package dev.skep.runtime.function.bucket;

import dev.skep.runtime.type.DataType;
import dev.skep.runtime.value.Moment;
import dev.skep.runtime.vector.BytesVector;
import dev.skep.runtime.vector.DoubleVector;
import dev.skep.runtime.vector.LongVector;
import dev.skep.runtime.vector.PairVector;

/** The hash of bucketing version 1, which follows Java's hash codes. */
final class JavaHash {
    private JavaHash() {}

    static ValueHash of(DataType type) {
        return switch (type.kind()) {
            case VOID, BOOLEAN, TINYINT, SMALLINT, INT, DATE, INTERVAL_YEAR_MONTH ->
                (values, row) -> (int) ((LongVector) values).values()[row];
            case BIGINT -> (values, row) -> Long.hashCode(((LongVector) values).values()[row]);
            case FLOAT -> (values, row) -> Float.hashCode((float) ((DoubleVector) values).values()[row]);
            case DOUBLE -> (values, row) -> Double.hashCode(((DoubleVector) values).values()[row]);
            case DECIMAL ->
                (values, row) -> ValueHash.trimmed(type, values, row).hashCode();
            case STRING -> bytes(0);
            case VARCHAR, CHAR, BINARY -> bytes(1);
            case TIMESTAMP ->
                (values, row) ->
                        Long.hashCode((((PairVector) values).high()[row] << 30) | ((PairVector) values).low()[row]);
            case TIMESTAMP_LOCAL_TZ ->
                (values, row) ->
                        Long.hashCode(((PairVector) values).high()[row]) + 51 * (int) ((PairVector) values).low()[row];
            case INTERVAL_DAY_TIME ->
                (values, row) -> {
                    PairVector pairs = (PairVector) values;
                    boolean borrowed = pairs.high()[row] < 0 && pairs.low()[row] != 0;
                    long seconds = pairs.high()[row] + (borrowed ? 1 : 0);
                    int nanos = (int) pairs.low()[row] - (borrowed ? Moment.NANOS_PER_SECOND : 0);
                    return (17 * 37 + Long.hashCode(seconds)) * 37 + nanos;
                };
            case ARRAY, MAP, STRUCT, UNION -> ValueHash.nested(type, JavaHash::of);
        };
    }

    private static ValueHash bytes(int initial) {
        return (values, row) -> {
            BytesVector texts = (BytesVector) values;
            byte[] data = texts.data();
            int end = texts.starts()[row] + texts.lengths()[row];
            int hash = initial;
            int at = texts.starts()[row];
            // Four steps at once, of which only one waits for the step before.
            for (; at <= end - 4; at += 4) {
                hash = 31 * 31 * 31 * 31 * hash
                        + (31 * 31 * 31 * data[at] + 31 * 31 * data[at + 1] + 31 * data[at + 2] + data[at + 3]);
            }
            for (; at < end; at++) {
                hash = 31 * hash + data[at];
            }
            return hash;
        };
    }
}
