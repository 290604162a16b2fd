package dev.skep.runtime.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.runtime.format.Storage;
import dev.skep.runtime.format.io.FormatError;
import dev.skep.runtime.format.io.TableProperties;
import dev.skep.runtime.vector.ByteSearch;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The punctuation of delimited text.
 *
 * @param field what stands between columns
 * @param levels the separator at each depth of nesting; the first is the start of {@code field}
 * @param escape the byte that makes the next one plain data, or {@link #NO_ESCAPE}
 */
record Delimiters(byte[] field, byte[] levels, int escape, byte[] nullMarker, boolean lastTakesRest) {
    static final int NO_ESCAPE = 256;

    private static final int USUAL_LEVELS = 8;
    private static final int EXTENDED_LEVELS = 24;

    /** The punctuation that a table's properties give, with one byte between columns. */
    static Delimiters of(Storage storage) {
        TableProperties properties = new TableProperties(storage);
        byte[] levels = defaultLevels(properties);
        Optional<String> field = properties.text("field.delim", "serialization.format");
        levels[0] = oneByte(field, levels[0]);
        levels[1] = oneByte(properties.text("collection.delim", "colelction.delim"), levels[1]);
        levels[2] = oneByte(properties.text("mapkey.delim"), levels[2]);
        Optional<String> escape = properties.text("escape.delim");
        return new Delimiters(
                field.filter(text -> !text.isEmpty() && text.charAt(0) > 0x7F)
                        .map(text -> Character.toString(text.codePointAt(0)).getBytes(UTF_8))
                        .orElse(new byte[] {levels[0]}),
                levels,
                escape.isPresent() ? oneByte(escape, (byte) '\\') : NO_ESCAPE,
                properties.text("serialization.null.format").orElse("\\N").getBytes(UTF_8),
                properties.flag("serialization.last.column.takes.rest"));
    }

    Delimiters withField(byte[] other) {
        byte[] changed = levels.clone();
        changed[0] = other[0];
        return new Delimiters(other, changed, escape, nullMarker, lastTakesRest);
    }

    /** The control bytes but for white space and ESC, and after them the bytes above 127. */
    private static byte[] defaultLevels(TableProperties properties) {
        int[] usable = IntStream.range(1, 256)
                .filter(code -> code >= 128 || code < ' ' && "\t\n\f\r\033".indexOf(code) < 0)
                .toArray();
        boolean all = properties.flag("hive.serialization.extend.additional.nesting.levels");
        boolean extended = properties.flag("hive.serialization.extend.nesting.levels");
        byte[] levels = new byte[all ? usable.length : extended ? EXTENDED_LEVELS : USUAL_LEVELS];
        for (int level = 0; level < levels.length; level++) {
            levels[level] = (byte) usable[level];
        }
        return levels;
    }

    /** A number stands for the byte with that value, and other text for its first character. */
    private static byte oneByte(Optional<String> property, byte otherwise) {
        String text = property.orElse("");
        if (text.matches("[-+]?\\d{1,3}") && Integer.parseInt(text) == (byte) Integer.parseInt(text)) {
            return Byte.parseByte(text);
        }
        return text.isEmpty() ? otherwise : (byte) text.charAt(0);
    }

    byte level(int depth) {
        if (depth >= levels.length) {
            throw FormatError.NESTED_TOO_DEEP.of(levels.length);
        }
        return levels[depth];
    }

    boolean escapes() {
        return escape != NO_ESCAPE;
    }

    boolean isNull(byte[] data, int start, int length) {
        return length == nullMarker.length && ByteSearch.matches(data, start, nullMarker);
    }

    /** The first unescaped separator in a stretch, or else its end. */
    int find(byte separator, byte[] data, int from, int end) {
        if (!escapes()) {
            int found = ByteSearch.indexOf(data, from, end, separator);
            return found < 0 ? end : found;
        }
        int at = from;
        while (at < end && data[at] != separator) {
            at += data[at] == escape ? 2 : 1;
        }
        return Math.min(at, end);
    }

    /** The first unescaped delimiter between columns in a stretch, or else its end. */
    int findField(byte[] data, int from, int end) {
        int at = find(field[0], data, from, end);
        while (at < end && (at + field.length > end || !ByteSearch.matches(data, at, field))) {
            at = find(field[0], data, at + 1, end);
        }
        return at;
    }

    /** Removes a value's escapes in place, and returns its new length. */
    int unescape(byte[] data, int start, int length) {
        int end = start + length;
        int to = start;
        for (int at = start; at < end; at++) {
            byte next = data[at];
            if (next == escape && at + 1 < end) {
                next = data[++at];
                next = next == 'n' ? (byte) '\n' : next == 'r' ? (byte) '\r' : next;
            }
            data[to++] = next;
        }
        return to - start;
    }
}
