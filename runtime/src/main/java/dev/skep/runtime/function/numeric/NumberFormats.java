package dev.skep.runtime.function.numeric;

import dev.skep.runtime.function.Binding;
import dev.skep.runtime.function.Example;
import dev.skep.runtime.function.Family;
import dev.skep.runtime.function.FunctionError;
import dev.skep.runtime.function.Invocation;
import dev.skep.runtime.function.Scalar;
import dev.skep.runtime.function.cast.NumberCasts;
import dev.skep.runtime.type.DataType;
import dev.skep.runtime.type.Kind;
import dev.skep.runtime.value.Int128;
import dev.skep.runtime.value.NumberText;
import dev.skep.runtime.value.Slice;
import dev.skep.runtime.vector.BytesBuilder;
import dev.skep.runtime.vector.DoubleVector;
import dev.skep.runtime.vector.FlatVector;
import dev.skep.runtime.vector.LongVector;
import dev.skep.runtime.vector.PairVector;
import dev.skep.runtime.vector.Values;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Numbers as text in other bases and layouts. */
@Family("Numbers")
public final class NumberFormats {
    /** More than any double or decimal has. */
    private static final int MAX_PLACES = 340;

    private NumberFormats() {}

    @Scalar(doc = "A number in binary, as 64 bits if it is negative.")
    @Example(sql = "bin(13)", result = "1101")
    public static String bin(long n) {
        return Long.toBinaryString(n);
    }

    @Scalar(
            doc =
                    "A number of up to 64 bits, changed from one base to another, each from 2 to 36. It is read up to the first character that is no digit, and is signed only if the new base is given as negative.")
    @Example(sql = "conv('ff', 16, 2)", result = "11111111")
    @Example(sql = "conv('-1', 10, 16)", result = "FFFFFFFFFFFFFFFF")
    public static @Nullable String conv(Slice number, int fromBase, int toBase) {
        if (!isBase(fromBase) || !isBase(Math.abs(toBase)) || number.length() == 0) {
            return null;
        }
        boolean negative = number.at(0) == '-';
        long value = unsigned(number, negative ? 1 : 0, fromBase);
        if (toBase > 0 && negative) {
            value = value < 0 ? -1 : -value;
        } else if (toBase < 0 && value < 0) {
            value = -value;
            negative = true;
        }
        return (negative && toBase < 0 ? "-" : "")
                + Long.toUnsignedString(value, Math.abs(toBase)).toUpperCase(Locale.ROOT);
    }

    @Scalar(
            canFail = true,
            usage = "format_number(x, places) or format_number(x, pattern)",
            doc =
                    "A number with commas between thousands and so many decimal places, or in a pattern of Java's DecimalFormat. Halves go to the even digit.")
    @Example(sql = "format_number(1234567.891, 2)", result = "1,234,567.89")
    @Example(sql = "format_number(0.256, '0.0%')", result = "25.6%")
    public static Binding formatNumber(Invocation call) {
        DataType given = call.requireCount(2).require(0, Kind::isNumeric, "a number");
        DataType type = given.kind() == Kind.VOID ? DataType.DOUBLE : given;
        call.require(1, kind -> kind.isInteger() || kind.isCharacter(), "an integer or a pattern");
        DataType layoutType = call.kind(1).isCharacter() ? DataType.STRING : DataType.BIGINT;
        Map<Object, DecimalFormat> last = new HashMap<>();
        return call.takes(type, layoutType)
                .returns(DataType.STRING)
                .rows((FlatVector[] arguments, int row, BytesBuilder out) -> {
                    if (arguments[1] instanceof LongVector places
                            && addPlainly(type, arguments[0], row, places.values()[row], out)) {
                        return;
                    }
                    Object layout = Objects.requireNonNull(Values.get(layoutType, arguments[1], row));
                    if (!last.containsKey(layout)) {
                        last.clear();
                    }
                    out.add(last.computeIfAbsent(layout, NumberFormats::format)
                            .format(Values.get(type, arguments[0], row)));
                });
    }

    /** Adds a number with commas, unless it is so large or so near a half that it takes more than a long to round. */
    private static boolean addPlainly(DataType type, FlatVector numbers, int row, long places, BytesBuilder out) {
        if (places < 0 || places > DataType.MAX_LONG_PRECISION || numbers instanceof PairVector) {
            return false;
        }
        double value = numbers instanceof DoubleVector doubles
                ? doubles.values()[row]
                : (double) ((LongVector) numbers).values()[row] / Int128.powerOfTen(type.scale());
        long unit = Int128.powerOfTen((int) places);
        double nearest = Math.rint(value * unit);
        if (nearest == 0 || !NumberCasts.roundsPlainly(value * unit, nearest)) {
            return false;
        }
        long magnitude = (long) Math.abs(nearest);
        if (nearest < 0) {
            out.write('-');
        }
        writeThousands(magnitude / unit, out);
        if (places > 0) {
            out.write('.');
            NumberText.writeDigits(magnitude % unit, (int) places, out);
        }
        out.end();
        return true;
    }

    private static void writeThousands(long whole, BytesBuilder out) {
        if (whole >= 1000) {
            writeThousands(whole / 1000, out);
            out.write(',');
        }
        NumberText.writeDigits(whole % 1000, whole >= 1000 ? 3 : 1, out);
    }

    private static DecimalFormat format(Object layout) {
        DecimalFormat format = new DecimalFormat("#,##0", DecimalFormatSymbols.getInstance(Locale.US));
        if (layout instanceof Long places) {
            if (places < 0) {
                throw FunctionError.FAILED.of("format_number", "the places must not be negative, but are " + places);
            }
            format.setMinimumFractionDigits((int) Math.min(places, MAX_PLACES));
            return format;
        }
        try {
            format.applyPattern((String) layout);
            return format;
        } catch (IllegalArgumentException e) {
            throw FunctionError.FAILED.of("format_number", e.getMessage()).causedBy(e);
        }
    }

    private static boolean isBase(int base) {
        return base >= Character.MIN_RADIX && base <= Character.MAX_RADIX;
    }

    /** All ones if it overflows. */
    private static long unsigned(Slice number, int from, int base) {
        long value = 0;
        for (int at = from; at < number.length(); at++) {
            int digit = Character.digit(number.at(at), base);
            if (digit < 0) {
                break;
            }
            if (value >>> 56 != 0 && Long.compareUnsigned(value, Long.divideUnsigned(-1L - digit, base)) > 0) {
                return -1;
            }
            value = value * base + digit;
        }
        return value;
    }
}
