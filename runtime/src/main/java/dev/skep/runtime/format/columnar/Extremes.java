package dev.skep.runtime.format.columnar;

import dev.skep.runtime.hash.LongRange;
import dev.skep.runtime.type.DataType;
import dev.skep.runtime.value.Int128;
import dev.skep.runtime.vector.BytesVector;
import dev.skep.runtime.vector.DoubleVector;
import dev.skep.runtime.vector.FlatVector;
import dev.skep.runtime.vector.LongVector;
import dev.skep.runtime.vector.PairVector;
import dev.skep.runtime.vector.ValueOrder;
import dev.skep.runtime.vector.VectorBuilder;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The least and the greatest of the values that a writer has seen, none of them NULL. NaN is noted and left out. */
public final class Extremes {
    /** Bounds on strings are cut to about this many bytes. */
    public static final int LONGEST_BOUND = 256;

    private final DataType type;
    private @Nullable FlatVector least;
    private @Nullable FlatVector greatest;
    private boolean sawNan;

    public Extremes(DataType type) {
        this.type = type;
    }

    /** A vector of one row, if there has been a value. */
    public Optional<FlatVector> least() {
        return Optional.ofNullable(least);
    }

    public Optional<FlatVector> greatest() {
        return Optional.ofNullable(greatest);
    }

    public boolean sawNan() {
        return sawNan;
    }

    public void add(Extremes other) {
        sawNan |= other.sawNan;
        other.least().ifPresent(this::add);
        other.greatest().ifPresent(this::add);
    }

    public void add(FlatVector values) {
        if (values.size() == 0) {
            return;
        }
        if (values instanceof LongVector longs) {
            LongRange range = LongRange.of(longs);
            offer(new LongVector(2, null, new long[] {range.min(), range.max()}), 0, 1);
        } else if (values instanceof DoubleVector doubles) {
            addDoubles(doubles);
        } else if (values instanceof BytesVector bytes) {
            addBytes(bytes);
        } else if (values instanceof PairVector pairs) {
            addPairs(pairs);
        }
    }

    /** A string's bytes if they are few, or else a prefix that ends between characters. */
    public static byte[] lowerBound(BytesVector value) {
        int start = value.starts()[0];
        int length = Math.min(value.lengths()[0], LONGEST_BOUND);
        while (length > 0 && length < value.lengths()[0] && (value.data()[start + length] & 0xC0) == 0x80) {
            length--;
        }
        return Arrays.copyOfRange(value.data(), start, start + length);
    }

    /** A string's bytes if they are few, or else a short string that is greater, if an ASCII character allows one. */
    public static byte[] upperBound(BytesVector value) {
        int start = value.starts()[0];
        for (int last = LONGEST_BOUND - 1; value.lengths()[0] > LONGEST_BOUND && last >= 0; last--) {
            if (value.data()[start + last] >= 0 && value.data()[start + last] < Byte.MAX_VALUE) {
                byte[] bound = Arrays.copyOfRange(value.data(), start, start + last + 1);
                bound[last]++;
                return bound;
            }
        }
        return Arrays.copyOfRange(value.data(), start, start + value.lengths()[0]);
    }

    private void addDoubles(DoubleVector doubles) {
        double low = Double.POSITIVE_INFINITY;
        double high = Double.NEGATIVE_INFINITY;
        for (int row = 0; row < doubles.size(); row++) {
            double value = doubles.values()[row];
            low = value < low ? value : low;
            high = value > high ? value : high;
            sawNan |= Double.isNaN(value);
        }
        if (low <= high) {
            offer(new DoubleVector(2, null, new double[] {low, high}), 0, 1);
        }
    }

    private void addPairs(PairVector pairs) {
        long[] high = pairs.high();
        int low = 0;
        int top = 0;
        for (int row = 1; row < pairs.size(); row++) {
            low = Int128.compare(high[row], pairs.low()[row], high[low], pairs.low()[low]) < 0 ? row : low;
            top = Int128.compare(high[row], pairs.low()[row], high[top], pairs.low()[top]) > 0 ? row : top;
        }
        offer(pairs, low, top);
    }

    /** Most strings are ruled out by their first eight bytes. */
    private void addBytes(BytesVector bytes) {
        int low = 0;
        int top = 0;
        long lowPrefix = bytes.head(0);
        long topPrefix = lowPrefix;
        for (int row = 1; row < bytes.size(); row++) {
            long prefix = bytes.head(row);
            if (prefix <= lowPrefix && ValueOrder.compare(bytes, row, bytes, low) < 0) {
                low = row;
                lowPrefix = prefix;
            } else if (prefix >= topPrefix && ValueOrder.compare(bytes, row, bytes, top) > 0) {
                top = row;
                topPrefix = prefix;
            }
        }
        offer(bytes, low, top);
    }

    private void offer(FlatVector values, int low, int high) {
        if (least == null || ValueOrder.compare(values, low, least, 0) < 0) {
            least = copy(values, low);
        }
        if (greatest == null || ValueOrder.compare(values, high, greatest, 0) > 0) {
            greatest = copy(values, high);
        }
    }

    private FlatVector copy(FlatVector values, int row) {
        VectorBuilder builder = VectorBuilder.of(type);
        builder.append(values, row);
        return builder.build();
    }
}
