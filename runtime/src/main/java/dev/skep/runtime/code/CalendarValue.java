package dev.skep.runtime.code;

import dev.skep.runtime.type.DataType;
import dev.skep.runtime.value.TextPrinter;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** A DATE or a TIMESTAMP as {@link JavaMethods} pass it: with the text and the methods that queries know from Hive's classes. */
public final class CalendarValue {
    private final String text;
    private final LocalDateTime time;

    CalendarValue(DataType type, Object boxed) {
        text = TextPrinter.text(type, boxed, ZoneOffset.UTC);
        time = boxed instanceof LocalDate date ? date.atStartOfDay() : (LocalDateTime) boxed;
    }

    public int getYear() {
        return time.getYear();
    }

    public int getMonth() {
        return time.getMonthValue();
    }

    public int getDay() {
        return time.getDayOfMonth();
    }

    public int getHours() {
        return time.getHour();
    }

    public int getMinutes() {
        return time.getMinute();
    }

    public int getSeconds() {
        return time.getSecond();
    }

    public int getNanos() {
        return time.getNano();
    }

    public long toEpochSecond() {
        return time.toEpochSecond(ZoneOffset.UTC);
    }

    public long toEpochMilli() {
        return time.toInstant(ZoneOffset.UTC).toEpochMilli();
    }

    @Override
    public String toString() {
        return text;
    }
}
