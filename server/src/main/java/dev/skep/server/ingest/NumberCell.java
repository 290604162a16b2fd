package dev.skep.server.ingest;

import dev.skep.runtime.type.DataType;
import dev.skep.runtime.value.Int128;
import dev.skep.runtime.value.Utf8;
import dev.skep.runtime.vector.DoubleBuilder;
import dev.skep.runtime.vector.LongBuilder;
import dev.skep.runtime.vector.Values;
import dev.skep.runtime.vector.VectorBuilder;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;

/** Reads a number as people write it, with either decimal mark and perhaps grouped thousands. A code such as 007 is none. */
final class NumberCell {
    /** A whole number this long with a plus before it is a telephone number. */
    private static final int DIALLED_DIGITS = 7;

    int wholeDigits;
    int scale;

    /** Whether it has an exponent, and so is no exact decimal. */
    boolean floating;

    /** Whether it is nothing but a sign and digits, and so the same under either mark. */
    boolean bare;

    private long unscaled;

    boolean read(byte[] data, int start, int end, byte mark) {
        int at = data[start] == '-' || data[start] == '+' ? start + 1 : start;
        int first = at;
        unscaled = 0;
        at = digits(data, at, end);
        wholeDigits = at - first;
        scale = 0;
        floating = false;
        bare = at == end;
        if (wholeDigits > 0 && wholeDigits <= 3 && data[first] != '0') {
            for (int gap; at < end && (gap = groupMark(data, at, end, mark)) > 0; wholeDigits += 3) {
                int group = at + gap;
                at = digits(data, group, end);
                if (at - group != 3) {
                    return false;
                }
            }
        }
        if (at < end && data[at] == mark) {
            int fraction = at + 1;
            at = digits(data, fraction, end);
            scale = at - fraction;
            if (scale == 0) {
                return false;
            }
        }
        unscaled = data[start] == '-' ? -unscaled : unscaled;
        if (wholeDigits + scale == 0
                || wholeDigits > 1 && data[first] == '0'
                || data[start] == '+' && scale == 0 && wholeDigits >= DIALLED_DIGITS) {
            return false;
        }
        floating = at < end;
        return at == end || isExponent(data, at, end);
    }

    /** Appends the number just read from these bytes to a column that has room for it. */
    void append(byte[] data, int start, int end, byte mark, DataType type, VectorBuilder out) {
        if (out instanceof LongBuilder longs) {
            longs.add(unscaled * Int128.powerOfTen(type.scale() - scale));
            return;
        }
        StringBuilder plain = new StringBuilder();
        for (int at = start; at < end; at++) {
            if (data[at] == mark || isDigit(data[at]) || "+-eE".indexOf(data[at]) >= 0) {
                plain.append(data[at] == mark ? '.' : (char) data[at]);
            }
        }
        String text = plain.toString();
        Values.append(
                type,
                out instanceof DoubleBuilder
                        ? (Object) Double.valueOf(text)
                        : new BigDecimal(text).setScale(type.scale()),
                out);
    }

    /** 12E3 is more often a code than a number, so an exponent needs a sign or a fraction before it. Over 299 it may overflow. */
    private boolean isExponent(byte[] data, int at, int end) {
        String exponent = new String(data, at, end - at, StandardCharsets.ISO_8859_1);
        return wholeDigits < 9 && exponent.matches(scale > 0 ? "[eE][-+]?[0-2]?\\d\\d?" : "[eE][-+][0-2]?\\d\\d?");
    }

    private int digits(byte[] data, int from, int end) {
        int at = from;
        long value = unscaled;
        for (; at < end && isDigit(data[at]); at++) {
            value = value * 10 + data[at] - '0';
        }
        unscaled = value;
        return at;
    }

    /** The bytes of the mark between thousands that stands here, if one does. */
    private static int groupMark(byte[] data, int at, int end, byte decimalMark) {
        if (data[at] >= 0) {
            return data[at] == (decimalMark == '.' ? ',' : '.') || data[at] == ' ' || data[at] == '\'' ? 1 : 0;
        }
        int width = Utf8.width(data, at, end);
        return "\u00a0\u202f’".indexOf(Utf8.codePoint(data, at, width)) >= 0 ? width : 0;
    }

    static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }
}
