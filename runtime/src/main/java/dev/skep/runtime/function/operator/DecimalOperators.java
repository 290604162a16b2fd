package dev.skep.runtime.function.operator;

import dev.skep.runtime.function.Binding;
import dev.skep.runtime.function.Coercion;
import dev.skep.runtime.function.Invocation;
import dev.skep.runtime.function.NullResult;
import dev.skep.runtime.type.DataType;
import dev.skep.runtime.type.Layout;
import dev.skep.runtime.value.Int128;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * Arithmetic on decimals, with Hive's result types. Where the types prove that nothing overflows or rounds, a row costs
 * one or two machine operations; BigDecimal serves only rows whose intermediate value needs more than 128 bits.
 */
public final class DecimalOperators {
    private static final int MAX_PRECISION = DataType.MAX_PRECISION;

    /** When a result needs more than 38 digits its fraction gives way, but not to fewer than these. */
    private static final int MIN_ADJUSTED_SCALE = 6;

    private DecimalOperators() {}

    /** The types of an operation's operands and result. */
    public record Scales(int left, int right, int result, int precision) {
        int common() {
            return Math.max(left, right);
        }
    }

    static Binding sum(Invocation call, int sign) {
        DataType left = operand(call, 0);
        DataType right = operand(call, 1);
        int scale = Math.max(left.scale(), right.scale());
        DataType result = adjusted(Math.max(wholeDigits(left), wholeDigits(right)) + 1, scale);
        Binding.Builder signature = call.takes(left, right).returns(result);
        return result.layout() == Layout.LONG
                ? signature.loop(
                        DecimalOperators.class,
                        "addShort",
                        Int128.powerOfTen(scale - left.scale()),
                        sign * Int128.powerOfTen(scale - right.scale()))
                : signature.loop(DecimalOperators.class, "add", sign < 0, scales(left, right, result));
    }

    static Binding product(Invocation call) {
        DataType left = operand(call, 0);
        DataType right = operand(call, 1);
        DataType result = adjusted(wholeDigits(left) + wholeDigits(right) + 1, left.scale() + right.scale());
        Binding.Builder signature = call.takes(left, right).returns(result);
        if (result.layout() == Layout.LONG) {
            return signature.loop(DecimalOperators.class, "multiplyShort");
        }
        if (left.layout() == Layout.LONG && right.layout() == Layout.LONG) {
            return signature.loop(DecimalOperators.class, "multiplyWidening");
        }
        boolean rounds = result.scale() < left.scale() + right.scale();
        return signature.loop(
                DecimalOperators.class, rounds ? "multiply" : "multiplyExactly", scales(left, right, result));
    }

    static Binding quotient(Invocation call) {
        DataType left = operand(call, 0);
        DataType right = operand(call, 1);
        DataType result = adjusted(
                wholeDigits(left) + right.scale(), Math.max(MIN_ADJUSTED_SCALE, left.scale() + right.precision() + 1));
        return call.takes(left, right)
                .returns(result)
                .loop(DecimalOperators.class, "divide", scales(left, right, result));
    }

    static Binding mean(Invocation call) {
        DataType sum = operand(call, 0);
        DataType result = DataType.decimal((int) call.constantInteger(2), (int) call.constantInteger(3));
        return call.takes(sum, DataType.BIGINT, DataType.BIGINT, DataType.BIGINT)
                .returns(result)
                .loop(DecimalOperators.class, "divideByCount", scales(sum, DataType.BIGINT, result));
    }

    static Binding remainder(Invocation call, boolean floored) {
        DataType left = operand(call, 0);
        DataType right = operand(call, 1);
        int scale = Math.max(left.scale(), right.scale());
        // A floored remainder may be as large as the divisor, however small the dividend.
        int whole = floored
                ? Math.max(wholeDigits(left), wholeDigits(right))
                : Math.min(wholeDigits(left), wholeDigits(right));
        DataType result = DataType.decimal(Math.min(MAX_PRECISION, whole + scale), scale);
        Binding.Builder signature = call.takes(left, right).returns(result);
        return Math.max(wholeDigits(left), wholeDigits(right)) + scale <= DataType.MAX_LONG_PRECISION
                ? signature.loop(
                        DecimalOperators.class,
                        "reduceShort",
                        floored,
                        Int128.powerOfTen(scale - left.scale()),
                        Int128.powerOfTen(scale - right.scale()))
                : signature.loop(DecimalOperators.class, "reduce", floored, scales(left, right, result));
    }

    public static long addShort(long left, long right, long leftFactor, long rightFactor) {
        return left * leftFactor + right * rightFactor;
    }

    public static @Nullable Int128 add(
            Int128 left, Int128 right, boolean subtracts, Scales scales, Int128 sum, Int128 term) {
        if (subtracts) {
            right.negate();
        }
        int scale = scales.common();
        if (sum.set(left.high(), left.low()).rescale(scale - scales.left)
                && term.set(right.high(), right.low()).rescale(scale - scales.right)
                && sum.add(term)) {
            return fitted(sum, scale, scales);
        }
        return fitted(left.toBigDecimal(scales.left).add(right.toBigDecimal(scales.right)), scales, sum);
    }

    public static long multiplyShort(long left, long right) {
        return left * right;
    }

    public static Int128 multiplyWidening(Int128 left, long right) {
        return left.setProduct(left.low(), right);
    }

    public static @Nullable Int128 multiplyExactly(Int128 left, Int128 right, Scales scales) {
        if (left.isLong() && right.isLong()) {
            return left.setProduct(left.low(), right.low());
        }
        return left.multiply(right) && left.fits(scales.precision) ? left : null;
    }

    public static @Nullable Int128 multiply(Int128 left, Int128 right, Scales scales, Int128 product) {
        return product.set(left.high(), left.low()).multiply(right)
                ? fitted(product, scales.left + scales.right, scales)
                : fitted(left.toBigDecimal(scales.left).multiply(right.toBigDecimal(scales.right)), scales, product);
    }

    public static @Nullable Int128 divide(Int128 left, Int128 right, Scales scales, Int128 quotient) {
        if (right.signum() == 0) {
            return null;
        }
        if (right.signum() < 0) {
            left.negate();
            right.negate();
        }
        int digits = scales.result + scales.right - scales.left;
        if (digits >= 0
                && right.isLong()
                && quotient.set(left.high(), left.low()).rescale(digits)) {
            return fitted(quotient.divideRounding(right.low()), scales.result, scales);
        }
        BigDecimal divisor = right.toBigDecimal(scales.right);
        return fitted(
                left.toBigDecimal(scales.left).divide(divisor, scales.result, RoundingMode.HALF_UP), scales, quotient);
    }

    public static @Nullable Int128 divideByCount(
            Int128 sum, long count, long precision, long scale, Scales scales, Int128 divisor, Int128 quotient) {
        return divide(sum, divisor.set(count), scales, quotient);
    }

    public static long reduceShort(
            long left, long right, boolean floored, long leftFactor, long rightFactor, NullResult none) {
        if (right == 0) {
            return none.set();
        }
        return floored
                ? Math.floorMod(left * leftFactor, right * rightFactor)
                : left * leftFactor % (right * rightFactor);
    }

    public static @Nullable Int128 reduce(
            Int128 left, Int128 right, boolean floored, Scales scales, Int128 rest, Int128 by) {
        if (right.signum() == 0) {
            return null;
        }
        if (rest.set(left.high(), left.low()).rescale(scales.result - scales.left)
                && by.set(right.high(), right.low()).rescale(scales.result - scales.right)
                && rest.isLong()
                && by.isLong()) {
            return rest.set(floored ? Math.floorMod(rest.low(), by.low()) : rest.low() % by.low());
        }
        BigDecimal divisor = right.toBigDecimal(scales.right);
        BigDecimal remainder = left.toBigDecimal(scales.left).remainder(divisor);
        return fitted(floored ? remainder.add(divisor).remainder(divisor) : remainder, scales, rest);
    }

    private static @Nullable Int128 fitted(Int128 value, int scale, Scales scales) {
        return value.rescale(scales.result - scale) && value.fits(scales.precision) ? value : null;
    }

    private static @Nullable Int128 fitted(BigDecimal value, Scales scales, Int128 out) {
        return out.setDecimal(value, scales.result) && out.fits(scales.precision) ? out : null;
    }

    private static DataType operand(Invocation call, int index) {
        return Coercion.asDecimal(call.arguments().get(index));
    }

    private static DataType adjusted(int wholeDigits, int scale) {
        int kept = Math.min(scale, Math.max(MAX_PRECISION - wholeDigits, MIN_ADJUSTED_SCALE));
        return DataType.decimal(Math.min(MAX_PRECISION, wholeDigits + kept), kept);
    }

    private static int wholeDigits(DataType type) {
        return type.precision() - type.scale();
    }

    private static Scales scales(DataType left, DataType right, DataType result) {
        return new Scales(left.scale(), right.scale(), result.scale(), result.precision());
    }
}
