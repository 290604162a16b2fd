package dev.skep.runtime.value;

import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates, timestamps and intervals from text as Hive does, ignoring white space around them. A method that
 * returns true leaves its value in this reader.
 */
public final class TimeReader {
    private static final int MAX_YEAR = 9999;

    /** Hive takes a one-digit hour, as in GMT+8:00, which Java does not. */
    private static final Pattern SHORT_OFFSET = Pattern.compile("([+-])(\\d:)");

    private final Slice text = new Slice();
    private final Moment moment = new Moment();
    private long count;
    private boolean hadTimeOfDay;
    private @Nullable ZoneId namedZone;
    private int at;

    /** The days of a date, or the months of an interval. */
    public long count() {
        return count;
    }

    public Moment moment() {
        return moment;
    }

    /** Whether the last timestamp was more than a date. */
    public boolean hadTimeOfDay() {
        return hadTimeOfDay;
    }

    /** Reads {@code h:m:s.f}. */
    public boolean readTimeOfDay(byte[] data, int start, int length) {
        begin(data, start, length);
        return clock(false) && at == text.length();
    }

    /** Reads {@code y-m-d}, and ignores whatever follows it. */
    public boolean readDate(byte[] data, int start, int length) {
        begin(data, start, length);
        return date();
    }

    /** Reads {@code y-m-d}, and perhaps {@code h:m:s.f} after a space or a T, and perhaps a zone, which it ignores. */
    public boolean readTimestamp(byte[] data, int start, int length) {
        begin(data, start, length);
        if (!date()) {
            return false;
        }
        int afterDate = at;
        // Hive takes a time without seconds only in ISO's form.
        hadTimeOfDay = accept(' ') ? clock(true) : accept('T') && clock(false);
        if (!hadTimeOfDay) {
            at = afterDate;
            moment.set(0, 0);
        }
        moment.set(moment.seconds() + count * Moment.SECONDS_PER_DAY, moment.nanos());
        text.narrow(text.start() + at, text.end()).trim();
        try {
            namedZone = text.length() == 0 ? null : zone(text.toString());
            return true;
        } catch (DateTimeException e) {
            return false;
        }
    }

    /** Reads a timestamp as CAST does: if just the date makes sense, it stands for its midnight. */
    public boolean readTimestampOrDate(byte[] data, int start, int length) {
        if (readTimestamp(data, start, length)) {
            return true;
        }
        boolean isDate = readDate(data, start, length);
        moment.set(count * Moment.SECONDS_PER_DAY, 0);
        return isDate;
    }

    /** Reads a timestamp in the zone that follows it, or else in the given one. */
    public boolean readInstant(byte[] data, int start, int length, ZoneId zone) {
        boolean isTimestamp = readTimestamp(data, start, length);
        if (isTimestamp) {
            moment.toInstant(namedZone != null ? namedZone : zone);
        }
        return isTimestamp;
    }

    /** Reads {@code [sign]years-months}. */
    public boolean readMonths(byte[] data, int start, int length) {
        begin(data, start, length);
        boolean negative = sign();
        long years = number(9);
        long months = accept('-') ? number(9) : -1;
        count = (years * 12 + months) * (negative ? -1 : 1);
        return years >= 0 && months >= 0 && months < 12 && count == (int) count && at == text.length();
    }

    /** Reads {@code [sign]days h:m:s.f}. */
    public boolean readDuration(byte[] data, int start, int length) {
        begin(data, start, length);
        boolean negative = sign();
        long days = number(10);
        if (days < 0 || days > Integer.MAX_VALUE || !accept(' ') || !clock(true) || at != text.length()) {
            return false;
        }
        moment.add(days * Moment.SECONDS_PER_DAY, 0);
        if (negative) {
            moment.negate();
        }
        return true;
    }

    private static ZoneId zone(String name) {
        return ZoneId.of(SHORT_OFFSET.matcher(name).replaceFirst("$10$2"), ZoneId.SHORT_IDS);
    }

    private void begin(byte[] data, int start, int length) {
        text.set(data, start, length).trim();
        at = 0;
    }

    private boolean date() {
        count = text.length() < Digits.DATE_LENGTH ? Digits.OTHER : Digits.date(text.data(), text.start());
        if (count != Digits.OTHER) {
            at = Digits.DATE_LENGTH;
            return number(1) < 0;
        }
        count = 0;
        boolean negative = accept('-');
        long digits = number(10);
        long year = negative ? -digits : digits;
        int month = accept('-') ? (int) number(2) : -1;
        int day = accept('-') ? (int) number(2) : -1;
        if (digits < 0 || digits > MAX_YEAR || number(1) >= 0 || !Days.exists(year, month, day)) {
            return false;
        }
        count = Days.of(year, month, day);
        return true;
    }

    private boolean clock(boolean needsSeconds) {
        long second =
                at > text.length() - Digits.CLOCK_LENGTH ? Digits.OTHER : Digits.clock(text.data(), text.start() + at);
        if (second != Digits.OTHER) {
            at += Digits.CLOCK_LENGTH;
        } else {
            second = secondOfDay(needsSeconds);
        }
        long nanos = 0;
        if (accept('.')) {
            int first = at;
            nanos = Math.max(0, number(9)) * Int128.powerOfTen(9 - (at - first));
            while (number(9) >= 0) {
                // Digits beyond the ninth are dropped.
            }
        }
        moment.set(second, nanos);
        return second >= 0;
    }

    /** Reads {@code h:m:s}, or returns -1. */
    private long secondOfDay(boolean needsSeconds) {
        long hour = number(2);
        long minute = accept(':') ? number(2) : -1;
        long second = accept(':') ? number(2) : needsSeconds ? -1 : 0;
        boolean valid = hour >= 0 && hour < 24 && minute >= 0 && minute < 60 && second >= 0 && second < 60;
        return valid ? hour * 3600 + minute * 60 + second : -1;
    }

    private boolean sign() {
        return !accept('+') && accept('-');
    }

    /** Reads up to so many digits, or returns -1 if there is none. */
    private long number(int most) {
        int first = at;
        int end = Math.min(text.length(), at + most);
        long value = 0;
        while (at < end && NumberReader.isDigit(text.at(at))) {
            value = value * 10 + text.at(at++) - '0';
        }
        return at == first ? -1 : value;
    }

    private boolean accept(char symbol) {
        boolean found = at < text.length() && text.at(at) == symbol;
        at += found ? 1 : 0;
        return found;
    }
}
