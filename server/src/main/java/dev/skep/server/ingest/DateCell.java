package dev.skep.server.ingest;

import dev.skep.runtime.value.Days;
import dev.skep.runtime.value.Int128;
import dev.skep.runtime.value.Moment;
import dev.skep.runtime.vector.LongBuilder;
import dev.skep.runtime.vector.PairBuilder;
import dev.skep.runtime.vector.VectorBuilder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Reads a date with a year of four digits, and perhaps a time of day after it. Nothing may be left over. */
final class DateCell {
    private static final List<String> MONTHS = List.of(
            "january",
            "february",
            "march",
            "april",
            "may",
            "june",
            "july",
            "august",
            "september",
            "october",
            "november",
            "december");

    /** The readings under which the cell is a date, and whether they disagree. */
    int readings;

    boolean ambiguous;
    boolean timed;
    boolean zoned;

    private byte[] data = new byte[0];
    private int at;
    private int end;
    private int width;
    private boolean named;
    private int year;
    private int one;
    private int other;
    private boolean monthFirst;
    private int seconds;
    private int nanos;

    boolean read(byte[] text, int start, int stop) {
        data = text;
        at = start;
        end = stop;
        readings = readDate();
        timed = at < end;
        zoned = false;
        seconds = 0;
        nanos = 0;
        return readings != 0 && (!timed || readTime() && readZone());
    }

    void append(Reading reading, VectorBuilder out) {
        boolean month = ambiguous ? reading == Reading.MONTH_FIRST : monthFirst;
        long days = Days.of(year, month ? one : other, month ? other : one);
        if (out instanceof PairBuilder moments) {
            moments.add(days * Moment.SECONDS_PER_DAY + seconds, nanos);
        } else {
            ((LongBuilder) out).add(days);
        }
    }

    private int readDate() {
        int first = part();
        boolean yearFirst = width == 4 && !named;
        boolean firstNamed = named;
        int firstWidth = width;
        byte mark = separator();
        int second = part();
        boolean secondNamed = named;
        int secondWidth = width;
        boolean sameMarks = separator() == mark && mark != ' ';
        int third = number();
        year = yearFirst ? first : third;
        one = yearFirst ? second : first;
        other = yearFirst ? third : second;
        ambiguous = false;
        if (mark == 0
                || Math.min(first, Math.min(second, third)) <= 0
                || secondWidth > 2
                || firstNamed && secondNamed
                || (yearFirst ? width > 2 : firstWidth > 2 || width != 4)
                || !(sameMarks || firstNamed || secondNamed)) {
            return 0;
        }
        if (yearFirst || firstNamed || secondNamed) {
            monthFirst = yearFirst || firstNamed;
            return exists(monthFirst) ? Reading.DATES : 0;
        }
        // No country writes the month first with dots.
        monthFirst = mark != '.' && exists(true);
        ambiguous = monthFirst && exists(false) && one != other;
        return (monthFirst ? Reading.MONTH_FIRST.bit() : 0) | (exists(false) ? Reading.DAY_FIRST.bit() : 0);
    }

    private boolean exists(boolean month) {
        return Days.exists(year, month ? one : other, month ? other : one);
    }

    private boolean readTime() {
        if (!take('T') && !take(' ')) {
            return false;
        }
        int hour = number();
        int minute = take(':') ? sixtieth() : -1;
        int second = take(':') ? sixtieth() : 0;
        if (take('.')) {
            nanos = number();
            if (nanos < 0) {
                return false;
            }
            nanos *= (int) Int128.powerOfTen(9 - width);
        }
        take(' ');
        if (end - at == 2 && (data[at + 1] | 0x20) == 'm' && hour >= 1 && hour <= 12 && "aApP".indexOf(data[at]) >= 0) {
            hour = hour % 12 + ((data[at] | 0x20) == 'p' ? 12 : 0);
            at = end;
        }
        seconds = hour * 3600 + minute * 60 + second;
        return hour >= 0 && hour < 24 && minute >= 0 && second >= 0;
    }

    private boolean readZone() {
        zoned = at < end;
        int sign = take('+') ? 1 : take('-') ? -1 : 0;
        if (sign == 0) {
            take('Z');
            return at == end;
        }
        int hours = number();
        int minutes = width == 4 ? hours % 100 : take(':') ? sixtieth() : 0;
        hours = width == 4 ? hours / 100 : hours;
        seconds -= sign * (hours * 3600 + minutes * 60);
        return at == end && hours >= 0 && hours <= 18 && minutes >= 0 && minutes < 60;
    }

    /** A number, or a month's name or its first three letters or more; negative if neither stands here. */
    private int part() {
        int start = at;
        while (at < end && (data[at] | 0x20) >= 'a' && (data[at] | 0x20) <= 'z') {
            at++;
        }
        named = at > start;
        if (!named) {
            return number();
        }
        width = 2;
        String word = new String(data, start, at - start, StandardCharsets.US_ASCII).toLowerCase(Locale.ROOT);
        return IntStream.rangeClosed(1, MONTHS.size())
                .filter(month -> word.length() >= 3 && MONTHS.get(month - 1).startsWith(word))
                .findFirst()
                .orElse(-1);
    }

    private byte separator() {
        if (take(',')) {
            return take(' ') ? (byte) ' ' : 0;
        }
        return take('-') || take('/') || take('.') || take(' ') ? data[at - 1] : 0;
    }

    private int sixtieth() {
        int value = number();
        return width == 2 && value < 60 ? value : -1;
    }

    private int number() {
        int value = 0;
        for (width = 0; at < end && width < 9 && NumberCell.isDigit(data[at]); width++) {
            value = value * 10 + data[at++] - '0';
        }
        return width == 0 ? -1 : value;
    }

    private boolean take(char wanted) {
        boolean there = at < end && data[at] == wanted;
        at += there ? 1 : 0;
        return there;
    }
}
