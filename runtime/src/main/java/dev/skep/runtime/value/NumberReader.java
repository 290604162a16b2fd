package dev.skep.runtime.value;

import dev.skep.runtime.type.DataType;
import dev.skep.runtime.vector.ByteSearch;

/**
 * Reads numbers from text as Hive does, ignoring white space around them. A method that returns true leaves its number
 * in this reader.
 */
public final class NumberReader {
    /** More digits than this may not be exact as a double. */
    private static final int EXACT_DIGITS = 15;

    private static final int MAX_EXPONENT = 99_999;

    private final Slice text = new Slice();
    private final Int128 decimal = new Int128();
    private long integer;
    private double floating;

    private boolean negative;
    private int digits;
    private int fractionDigits;

    public long integer() {
        return integer;
    }

    public double floating() {
        return floating;
    }

    public Int128 decimal() {
        return decimal;
    }

    /** Reads an integer that fits in so many bits. A fraction is dropped. */
    public boolean readInteger(byte[] data, int start, int length, int bits) {
        if (scanPlain(data, start, length) && fractionDigits == 0) {
            integer = negative ? -integer : integer;
        } else if (!readAnyInteger(text.set(data, start, length).trim())) {
            return false;
        }
        return integer << -bits >> -bits == integer;
    }

    public boolean readDouble(byte[] data, int start, int length) {
        if (scanPlain(data, start, length) && digits <= EXACT_DIGITS) {
            double magnitude = (double) integer / Int128.powerOfTen(fractionDigits);
            floating = negative ? -magnitude : magnitude;
            return true;
        }
        return readAnyFloating(text.set(data, start, length).trim(), false);
    }

    public boolean readFloat(byte[] data, int start, int length) {
        if (scanPlain(data, start, length) && digits <= 7) {
            float magnitude = (float) integer / Int128.powerOfTen(fractionDigits);
            floating = negative ? -magnitude : magnitude;
            return true;
        }
        return readAnyFloating(text.set(data, start, length).trim(), true);
    }

    /** Reads a decimal that fits a precision once it is rounded half up to a scale. */
    public boolean readDecimal(byte[] data, int start, int length, int precision, int scale) {
        if (scanPlain(data, start, length)) {
            decimal.set(negative ? -integer : integer);
            return decimal.rescale(scale - fractionDigits) && decimal.fits(precision);
        }
        return readAnyDecimal(text.set(data, start, length).trim(), scale) && decimal.fits(precision);
    }

    /** The common case: a minus sign, up to 18 digits and a point, and nothing else. */
    private boolean scanPlain(byte[] data, int start, int length) {
        int end = start + length;
        negative = length > 0 && data[start] == '-';
        int first = negative ? start + 1 : start;
        if (end <= data.length - Digits.LONGEST && scanWords(data, first, end)) {
            return true;
        }
        int point = -1;
        long value = 0;
        for (int at = first; at < end; at++) {
            int digit = data[at] - '0';
            if (digit >= 0 && digit <= 9) {
                value = value * 10 + digit;
            } else if (data[at] == '.' && point < 0) {
                point = at;
            } else {
                return false;
            }
        }
        integer = value;
        digits = end - first - (point < 0 ? 0 : 1);
        fractionDigits = point < 0 ? 0 : end - point - 1;
        return digits > 0 && digits <= DataType.MAX_LONG_PRECISION;
    }

    private boolean scanWords(byte[] data, int first, int end) {
        int point = ByteSearch.indexOf(data, first, end, (byte) '.');
        int wholeDigits = (point < 0 ? end : point) - first;
        fractionDigits = point < 0 ? 0 : end - point - 1;
        digits = wholeDigits + fractionDigits;
        long whole = Digits.number(data, first, wholeDigits);
        long fraction = point < 0 ? 0 : Digits.number(data, point + 1, fractionDigits);
        if ((whole | fraction) < 0 || digits > DataType.MAX_LONG_PRECISION) {
            return false;
        }
        integer = whole * Int128.powerOfTen(fractionDigits) + fraction;
        return true;
    }

    private boolean readAnyInteger(Slice number) {
        int first = afterSign(number, 0);
        int point = afterDigits(number, first);
        int end = point < number.length() && number.at(point) == '.' ? afterDigits(number, point + 1) : point;
        if (end != number.length() || point == first && end <= point + 1) {
            return false;
        }
        // Counts downward, where there is room for the least long.
        long value = 0;
        for (int at = first; at < point; at++) {
            int digit = number.at(at) - '0';
            if (value < (Long.MIN_VALUE + digit) / 10) {
                return false;
            }
            value = value * 10 - digit;
        }
        integer = number.at(0) == '-' ? value : -value;
        return number.at(0) == '-' || value != Long.MIN_VALUE;
    }

    private boolean readAnyFloating(Slice number, boolean single) {
        int first = afterSign(number, 0);
        if (first == number.length()) {
            return false;
        }
        // Most text that is no number stops here, which spares it an exception.
        byte lead = number.at(first);
        if (!isDigit(lead)
                && lead != '.'
                && !(lead == 'N' && number.length() - first == 3)
                && !(lead == 'I' && number.length() - first == 8)) {
            return false;
        }
        try {
            floating = single ? Float.parseFloat(number.toString()) : Double.parseDouble(number.toString());
            return true;
        } catch (NumberFormatException e) {
            return false;
        }
    }

    private boolean readAnyDecimal(Slice number, int scale) {
        int first = afterSign(number, 0);
        int point = afterDigits(number, first);
        boolean hasPoint = point < number.length() && number.at(point) == '.';
        int end = hasPoint ? afterDigits(number, point + 1) : point;
        if (end - first == (hasPoint ? 1 : 0) || !readExponent(number, end)) {
            return false;
        }
        // How many of the digits lie at or above the last place of the scale.
        long wanted = point - first + integer + scale;
        decimal.set(0);
        for (int at = first; at < end && wanted >= 0; at++) {
            if (at != point) {
                int digit = number.at(at) - '0';
                boolean fits =
                        wanted-- == 0 ? decimal.add(0, digit / 5) : decimal.multiply(10) && decimal.add(0, digit);
                if (!fits) {
                    return false;
                }
            }
        }
        if (number.at(0) == '-') {
            decimal.negate();
        }
        return wanted <= 0 || decimal.signum() == 0 || decimal.rescale((int) wanted);
    }

    /** Reads the rest of the text, which is empty or like {@code E-7}, into {@link #integer}. */
    private boolean readExponent(Slice number, int from) {
        integer = 0;
        if (from == number.length()) {
            return true;
        }
        int first = afterSign(number, from + 1);
        if ((number.at(from) | 0x20) != 'e'
                || first == number.length()
                || afterDigits(number, first) != number.length()) {
            return false;
        }
        for (int at = first; at < number.length(); at++) {
            integer = Math.min(integer * 10 + number.at(at) - '0', MAX_EXPONENT);
        }
        integer = number.at(from + 1) == '-' ? -integer : integer;
        return true;
    }

    private static int afterSign(Slice number, int at) {
        return at < number.length() && (number.at(at) == '-' || number.at(at) == '+') ? at + 1 : at;
    }

    private static int afterDigits(Slice number, int from) {
        int at = from;
        while (at < number.length() && isDigit(number.at(at))) {
            at++;
        }
        return at;
    }

    static boolean isDigit(byte unit) {
        return unit >= '0' && unit <= '9';
    }
}
