package dev.skep.runtime.function.datetime;

import dev.skep.runtime.value.Days;
import dev.skep.runtime.value.Moment;
import dev.skep.runtime.value.Slice;
import dev.skep.runtime.vector.BytesBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A date pattern of the commonest kind, whose fields all have a fixed width. It is printed and read straight from bytes,
 * ten times as fast as by Java's formatter, which has the last word on whatever this declines.
 */
final class PlainPattern {
    private static final Pattern PART = Pattern.compile("\\G(?:([yMdHmsS])\\1*|'T'|[-/:., _])");
    private static final String MONTH_NAMES = "JanFebMarAprMayJunJulAugSepOctNovDec";
    private static final long FIRST_DAY = Days.of(1, 1, 1);
    private static final long LAST_DAY = Days.of(9999, 12, 31);

    private enum Field {
        YEAR("yyyy"),
        MONTH("MM"),
        DAY("dd"),
        HOUR("HH"),
        MINUTE("mm"),
        SECOND("ss"),
        MILLISECOND("SSS"),
        MONTH_NAME("MMM");

        private final String letters;

        Field(String letters) {
            this.letters = letters;
        }
    }

    /** A field, or if there is none, one character. */
    private record Part(@Nullable Field field, int width, char character) {}

    private final Part[] parts;
    private final int length;
    private final boolean isReadable;
    private final int[] values = new int[Field.values().length];

    private PlainPattern(List<Part> parts) {
        this.parts = parts.toArray(Part[]::new);
        length = parts.stream().mapToInt(Part::width).sum();
        List<Field> fields = parts.stream()
                .map(Part::field)
                .filter(Objects::nonNull)
                .sorted()
                .toList();
        // A date, alone or with a time to the minute or the second.
        isReadable = Set.of(3, 5, 6).contains(fields.size())
                && fields.equals(List.of(Field.values()).subList(0, fields.size()));
    }

    static Optional<PlainPattern> of(String pattern) {
        List<Part> parts = new ArrayList<>();
        int read = 0;
        for (Matcher part = PART.matcher(pattern); part.find(); read = part.end()) {
            String text = part.group();
            Optional<Field> field = Stream.of(Field.values())
                    .filter(each -> each.letters.equals(text))
                    .findFirst();
            if (field.isEmpty() && part.group(1) != null) {
                return Optional.empty();
            }
            parts.add(new Part(
                    field.orElse(null), field.isPresent() ? text.length() : 1, text.charAt(text.length() / 2)));
        }
        return read == pattern.length() ? Optional.of(new PlainPattern(parts)) : Optional.empty();
    }

    /** Writes a time, unless its year is not from 1 to 9999. */
    boolean write(Moment time, BytesBuilder out) {
        long day = time.day();
        if (day < FIRST_DAY || day > LAST_DAY) {
            return false;
        }
        int month = Days.month(day);
        int second = time.secondOfDay();
        set(Field.YEAR, Days.year(day));
        set(Field.MONTH, month);
        set(Field.DAY, Days.dayOfMonth(day));
        set(Field.HOUR, second / 3600);
        set(Field.MINUTE, second / 60 % 60);
        set(Field.SECOND, second % 60);
        set(Field.MILLISECOND, (int) (time.nanos() / 1_000_000));
        byte[] text = out.room(length);
        int end = out.position();
        for (Part part : parts) {
            int start = end;
            end += part.width;
            if (part.field == null) {
                text[start] = (byte) part.character;
            } else if (part.field == Field.MONTH_NAME) {
                for (int i = 0; i < part.width; i++) {
                    text[start + i] = (byte) MONTH_NAMES.charAt(part.width * (month - 1) + i);
                }
            } else {
                for (int at = end - 1, rest = get(part.field); at >= start; at--, rest /= 10) {
                    text[at] = (byte) ('0' + rest % 10);
                }
            }
        }
        out.advance(length);
        return true;
    }

    /** Reads text into {@code time}, if it fits the pattern exactly and every field is in its range. */
    boolean read(Slice text, Moment time) {
        if (!isReadable || text.length() != length) {
            return false;
        }
        int at = 0;
        boolean fits = true;
        for (Part part : parts) {
            if (part.field == null) {
                fits &= text.at(at++) == part.character;
                continue;
            }
            int value = 0;
            for (int end = at + part.width; at < end; at++) {
                int digit = text.at(at) - '0';
                fits &= digit >= 0 && digit <= 9;
                value = 10 * value + digit;
            }
            set(part.field, value);
        }
        if (!fits
                || get(Field.YEAR) == 0
                || !Days.exists(get(Field.YEAR), get(Field.MONTH), get(Field.DAY))
                || get(Field.HOUR) > 23
                || get(Field.MINUTE) > 59
                || get(Field.SECOND) > 59) {
            return false;
        }
        long day = Days.of(get(Field.YEAR), get(Field.MONTH), get(Field.DAY));
        time.set(
                day * Moment.SECONDS_PER_DAY + get(Field.HOUR) * 3600L + get(Field.MINUTE) * 60L + get(Field.SECOND),
                0);
        return true;
    }

    private int get(Field field) {
        return values[field.ordinal()];
    }

    private void set(Field field, int value) {
        values[field.ordinal()] = value;
    }
}
