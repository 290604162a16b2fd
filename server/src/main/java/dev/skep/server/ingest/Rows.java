package dev.skep.server.ingest;

import dev.skep.runtime.vector.ByteArrays;
import dev.skep.runtime.vector.ByteSearch;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Steps through a chunk's rows. Fields lose their quotes, which changes the chunk, and any blanks outside those. */
final class Rows {
    static final int MOST_COLUMNS = 10_000;

    final byte[] data;
    int[] starts = new int[64];
    int[] ends = new int[64];

    /** The row's fields, and those up to the last that is not empty. */
    int fields;

    int filled;

    private final InputFile file;
    private final Dialect dialect;
    private final int length;
    private final long delimiters;
    private int at;
    private long line;
    private long nextLine;

    Rows(InputFile file, Dialect dialect, Chunks.Chunk chunk) {
        this.file = file;
        this.dialect = dialect;
        data = chunk.data;
        length = chunk.length;
        nextLine = chunk.firstLine;
        delimiters = ByteSearch.repeated(dialect.delimiter());
    }

    boolean next() {
        if (at >= length) {
            return false;
        }
        line = nextLine++;
        fields = 0;
        filled = 0;
        do {
            readField();
        } while (at < length && data[at++] == dialect.delimiter());
        at += at < length && data[at - 1] == '\r' && data[at] == '\n' ? 1 : 0;
        return true;
    }

    String place() {
        return file.at(line);
    }

    String text(int field) {
        return new String(data, starts[field], ends[field] - starts[field], StandardCharsets.UTF_8);
    }

    /** The position after the quote that closes the one given, or -1. */
    static int afterQuoted(byte[] data, int opening, int length) {
        int after = opening;
        do {
            after = ByteSearch.indexOf(data, after + 1, length, (byte) '"') + 1;
        } while (after > 0 && after < length && data[after] == '"');
        return after > 0 ? after : -1;
    }

    private void readField() {
        skipBlanks();
        int start = at;
        int end;
        if (dialect.quoted() && at < length && data[at] == '"') {
            end = unquote();
        } else {
            at = fieldEnd();
            end = at;
            while (end > start && dialect.isBlank(data[end - 1])) {
                end--;
            }
        }
        if (fields == starts.length) {
            if (fields >= MOST_COLUMNS) {
                throw ImportError.TOO_MANY_COLUMNS.of("The " + place(), MOST_COLUMNS);
            }
            starts = Arrays.copyOf(starts, Math.min(MOST_COLUMNS, 2 * fields));
            ends = Arrays.copyOf(ends, starts.length);
        }
        starts[fields] = start;
        ends[fields++] = end;
        filled = end > start ? fields : filled;
    }

    private int fieldEnd() {
        int end = at;
        for (; end + Long.BYTES <= length; end += Long.BYTES) {
            long word = ByteArrays.getLong(data, end);
            long found = ByteSearch.zeroBytes(word ^ delimiters)
                    | ByteSearch.zeroBytes(word ^ ByteSearch.repeated((byte) '\n'))
                    | ByteSearch.zeroBytes(word ^ ByteSearch.repeated((byte) '\r'));
            if (found != 0) {
                return end + (Long.numberOfTrailingZeros(found) >>> 3);
            }
        }
        while (end < length && !dialect.endsField(data[end])) {
            end++;
        }
        return end;
    }

    /** Moves the field's text to where its quote stood, with one line feed for each line break, and returns its end. */
    private int unquote() {
        int after = afterQuoted(data, at, length);
        if (after < 0) {
            throw ImportError.QUOTES.of("The " + place(), "a quote that is never closed", dialect.delimiterName());
        }
        int end = at;
        for (int from = at + 1; from < after - 1; ) {
            from += data[from] == '"' || data[from] == '\r' && data[from + 1] == '\n' ? 1 : 0;
            nextLine += data[from] == '\n' ? 1 : 0;
            data[end++] = data[from++];
        }
        at = after;
        skipBlanks();
        if (at < length && !dialect.endsField(data[at])) {
            throw ImportError.QUOTES.of("The " + place(), "text after a closing quote", dialect.delimiterName());
        }
        return end;
    }

    private void skipBlanks() {
        while (at < length && dialect.isBlank(data[at])) {
            at++;
        }
    }
}
