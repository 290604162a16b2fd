package dev.skep.benchmark;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * A query's rows, boiled down to what every engine must agree on, in whatever order it gives them.
 *
 * @param checksum the sum of each row's checksum, which covers all its values but the floating-point ones
 * @param inexact the sum of each column's floating-point values, whose last digits depend on the order of adding
 */
record Answer(long rows, long checksum, List<Double> inexact) {
    private static final double TOLERANCE = 1e-7;

    /** Takes rows one at a time. */
    static final class Tally {
        private final double[] inexact;
        private long rows;
        private long checksum;

        Tally(int width) {
            inexact = new double[width];
        }

        void add(List<@Nullable Object> row) {
            CRC32 exact = new CRC32();
            for (int column = 0; column < inexact.length; column++) {
                Object value = row.get(column);
                if (value instanceof Double || value instanceof Float) {
                    inexact[column] += ((Number) value).doubleValue();
                } else {
                    exact.update(spelt(value).getBytes(StandardCharsets.UTF_8));
                }
                exact.update(0);
            }
            rows++;
            checksum += exact.getValue();
        }

        Answer answer() {
            return new Answer(rows, checksum, Arrays.stream(inexact).boxed().toList());
        }

        private static String spelt(@Nullable Object value) {
            return value instanceof BigDecimal number
                    ? number.stripTrailingZeros().toPlainString()
                    : Objects.toString(value, "\\N");
        }
    }

    /** Reads what {@link #toString} wrote. */
    static Answer parse(String text) {
        List<String> parts = List.of(text.split(" "));
        return new Answer(
                Long.parseLong(parts.get(0)),
                Long.parseLong(parts.get(1)),
                parts.stream().skip(2).map(Double::valueOf).toList());
    }

    boolean agreesWith(Answer other) {
        return rows == other.rows
                && checksum == other.checksum
                && inexact.size() == other.inexact.size()
                && IntStream.range(0, inexact.size()).allMatch(i -> isClose(inexact.get(i), other.inexact.get(i)));
    }

    private static boolean isClose(double one, double other) {
        return Double.compare(one, other) == 0 || Math.abs(one - other) <= TOLERANCE * Math.max(1, Math.abs(other));
    }

    @Override
    public String toString() {
        return rows + " " + checksum + inexact.stream().map(sum -> " " + sum).collect(Collectors.joining());
    }
}
