package dev.skep.runtime.value;

import dev.skep.runtime.type.DataType;
import dev.skep.runtime.vector.ByteArrays;
import dev.skep.runtime.vector.BytesBuilder;

/** Writes numbers as Hive prints them. Each method adds to the value that a builder has open. */
public final class NumberText {
    private static final int CHUNK_DIGITS = DataType.MAX_LONG_PRECISION;
    private static final long EIGHT_DIGITS = 100_000_000;

    /** Doubles that are whole in this many decimal places, as most measurements are, print as decimals. */
    private static final int SHORT_SCALE = 6;

    private static final long SHORT_UNIT = 1_000_000;

    private NumberText() {}

    public static void writeInteger(long value, BytesBuilder out) {
        if (value < 0) {
            out.write('-');
        }
        writeDigits(value, 1, out);
    }

    /** Writes a number's magnitude, with zeros in front to make up a width. */
    public static void writeDigits(long value, int width, BytesBuilder out) {
        if (width > Long.BYTES || value >= EIGHT_DIGITS || value <= -EIGHT_DIGITS) {
            writeDigits(value / EIGHT_DIGITS, width - Long.BYTES, out);
            writeShort(Math.abs(value % EIGHT_DIGITS), Long.BYTES, out);
        } else {
            writeShort(Math.abs(value), width, out);
        }
    }

    private static void writeShort(long magnitude, int width, BytesBuilder out) {
        long digits = Digits.spread(magnitude);
        int length = Math.max(width, Long.BYTES - (Long.numberOfTrailingZeros(digits | Long.MIN_VALUE) >> 3));
        ByteArrays.putLong(
                out.room(Long.BYTES), out.position(), digits + Digits.ZEROS >>> Byte.SIZE * (Long.BYTES - length));
        out.advance(length);
    }

    /** Writes a decimal with every digit of its scale. It uses up {@code unscaled}. */
    public static void writeDecimal(Int128 unscaled, int scale, BytesBuilder out) {
        if (unscaled.signum() < 0) {
            out.write('-');
        }
        writeMagnitude(unscaled, scale + 1, out);
        if (scale > 0) {
            byte[] buffer = out.room(1);
            int point = out.position() - scale;
            System.arraycopy(buffer, point, buffer, point + 1, scale);
            buffer[point] = '.';
            out.advance(1);
        }
    }

    /** Writes a decimal without the zeros that end its fraction. It uses up {@code unscaled}. */
    public static void writeTrimmedDecimal(Int128 unscaled, int scale, BytesBuilder out) {
        writeDecimal(unscaled, scale, out);
        if (scale > 0) {
            dropTrailingZeros(out);
            out.advance(out.room(0)[out.position() - 1] == '.' ? -1 : 0);
        }
    }

    /** Writes what {@link Double#toString} does. */
    public static void writeDouble(double value, BytesBuilder out) {
        double magnitude = Math.abs(value);

        long scaled = (long) (magnitude * SHORT_UNIT + 0.5);
        if (magnitude >= 1e-3 && magnitude < 1e7 && (double) scaled / SHORT_UNIT == magnitude) {
            if (value < 0) {
                out.write('-');
            }
            writeDigits(scaled / SHORT_UNIT, 1, out);
            writeFraction(scaled % SHORT_UNIT, SHORT_SCALE, out);
        } else {
            writeAscii(Double.toString(value), out);
        }
    }

    public static void writeFloat(float value, BytesBuilder out) {
        writeAscii(Float.toString(value), out);
    }

    public static void writeAscii(String text, BytesBuilder out) {
        byte[] buffer = out.room(text.length());
        int first = out.position();
        for (int i = 0; i < text.length(); i++) {
            buffer[first + i] = (byte) text.charAt(i);
        }
        out.advance(text.length());
    }

    /** Writes a point and at least one digit, and no more zeros at the end than that takes. */
    static void writeFraction(long fraction, int digits, BytesBuilder out) {
        out.write('.');
        writeDigits(fraction, fraction == 0 ? 1 : digits, out);
        if (fraction != 0) {
            dropTrailingZeros(out);
        }
    }

    private static void dropTrailingZeros(BytesBuilder out) {
        byte[] buffer = out.room(0);
        while (buffer[out.position() - 1] == '0') {
            out.advance(-1);
        }
    }

    private static void writeMagnitude(Int128 value, int width, BytesBuilder out) {
        if (value.isLong()) {
            writeDigits(value.low(), width, out);
        } else {
            long last = value.divide(Int128.powerOfTen(CHUNK_DIGITS));
            writeMagnitude(value, width - CHUNK_DIGITS, out);
            writeDigits(last, CHUNK_DIGITS, out);
        }
    }
}
