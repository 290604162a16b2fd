package dev.skep.runtime.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.runtime.format.Storage;
import dev.skep.runtime.format.io.TableProperties;
import dev.skep.runtime.format.record.RecordEnds;
import dev.skep.runtime.value.ByteSet;
import dev.skep.runtime.vector.ByteSearch;
import dev.skep.runtime.vector.BytesBuilder;
import java.util.Optional;

/**
 * The rules of a CSV table. A quote opens only at a field's start, and within quotes a doubled one is data. Once open, each
 * lone quote switches quoting off or on, and is data unless it ends the field.
 *
 * @param escapesItself whether a doubled escape is one; if not, an escape is data unless a quote follows
 * @param quoting the quote and the escape
 * @param punctuation those, the line breaks and the separator's first byte
 */
record CsvDialect(
        byte[] separator, int quote, int escape, boolean escapesItself, ByteSet quoting, ByteSet punctuation) {
    private static final int UNUSED = 256;

    static CsvDialect of(Storage storage) {
        TableProperties properties = new TableProperties(storage);
        int quote = properties.parsed("quoteChar", CsvDialect::oneByte).orElse((int) '"');
        // Hive takes a double quote, which is its default, to mean that none was given.
        Optional<Integer> escape =
                properties.parsed("escapeChar", CsvDialect::oneByte).filter(given -> given != '"');
        byte[] separator = Character.toString(properties
                        .text("separatorChar")
                        .filter(text -> !text.isEmpty())
                        .orElse(",")
                        .codePointAt(0))
                .getBytes(UTF_8);
        int escapeByte = escape.map(given -> given == quote ? UNUSED : given).orElse((int) '\\');
        return new CsvDialect(
                separator,
                quote,
                escapeByte,
                escape.isPresent(),
                new ByteSet(quote, escapeByte),
                new ByteSet(quote, escapeByte, separator[0], '\n', '\r'));
    }

    private static int oneByte(String text) {
        if (!text.isEmpty() && text.charAt(0) > 0x7F) {
            throw new IllegalArgumentException("it must be an ASCII character");
        }
        return text.isEmpty() || text.charAt(0) == 0 ? UNUSED : text.charAt(0);
    }

    /** The first line break outside quotes. */
    int recordEnd(byte[] data, int from, int limit) {
        int lineEnd = RecordEnds.LINES.find(data, from, limit);
        if (lineEnd == RecordEnds.NONE || ByteSearch.indexOf(data, from, lineEnd, (byte) quote) < 0) {
            return lineEnd;
        }
        int at = fieldEnd(data, from, limit);
        while (at != RecordEnds.NONE && at < limit && !isLineBreak(data[at])) {
            at = fieldEnd(data, at + separator.length, limit);
        }
        return at < limit ? at : RecordEnds.NONE;
    }

    /** Where the separator, line break or limit after a field stands, or {@link RecordEnds#NONE} if a quote stays open. */
    int fieldEnd(byte[] data, int start, int limit) {
        int closing = plainClosingQuote(data, start, limit);
        if (closing != RecordEnds.NONE) {
            return closing + 1;
        }
        int at = contentStart(data, start, limit);
        boolean opened = at > start;
        boolean quoted = opened;
        for (; (at = (quoted ? quoting : punctuation).find(data, at, limit)) < limit; at++) {
            byte next = data[at];
            if (next == quote) {
                quoted ^= opened;
            } else if (next == escape && escapes(data, at, limit)) {
                at++;
            } else if (!quoted
                    && (isLineBreak(next) || next == separator[0] && ByteSearch.matches(data, at, separator))) {
                return at;
            }
        }
        return quoted ? RecordEnds.NONE : limit;
    }

    /** The last quote of a field that is no more than plain text between two, or else {@link RecordEnds#NONE}. */
    int plainClosingQuote(byte[] data, int start, int limit) {
        if (start >= limit || data[start] != quote) {
            return RecordEnds.NONE;
        }
        int at = quoting.find(data, start + 1, limit);
        boolean ends = at < limit
                && data[at] == quote
                && (at + 1 == limit
                        || separator.length == 1 && data[at + 1] == separator[0] && !quoting.has(separator[0]));
        return ends ? at : RecordEnds.NONE;
    }

    /** Where a field's text starts: after its opening quote, if only white space precedes one. */
    int contentStart(byte[] data, int start, int limit) {
        int at = start;
        while (at < limit && (data[at] == ' ' || data[at] == '\t') && data[at] != separator[0]) {
            at++;
        }
        return at < limit && data[at] == quote ? at + 1 : start;
    }

    /** Removes escapes and the closing quote from a field's text in place, and returns its length. */
    int unquote(byte[] data, int start, int end, boolean opened) {
        boolean quoted = opened;
        int to = quoting.find(data, start, end);
        for (int at = to; at < end; at++) {
            if (data[at] == escape && escapes(data, at, end)) {
                at++;
            } else if (data[at] == quote && opened) {
                if (at + 1 == end) {
                    break;
                }
                if (data[at + 1] == quote) {
                    at++;
                } else {
                    quoted = !quoted;
                }
            }
            data[to++] = data[at];
        }
        return to - start;
    }

    /** Writes a field, unless it could not be read back. */
    boolean write(byte[] text, int length, boolean alwaysQuote, BytesBuilder out) {
        int plain = punctuation.find(text, 0, length);
        boolean needsQuotes = false;
        for (int at = plain; at < length; at++) {
            needsQuotes |= isLineBreak(text[at]) || text[at] == quote || text[at] == separator[0];
        }
        // A lone escape at the end would take the closing quote for data.
        boolean canQuote = quote != UNUSED && (escapesItself || length == 0 || text[length - 1] != escape);
        if (needsQuotes && !canQuote) {
            return false;
        }
        boolean quoted = needsQuotes || alwaysQuote && canQuote;
        if (quoted) {
            out.write(quote);
        }
        out.write(text, 0, plain);
        for (int at = plain; at < length; at++) {
            if (text[at] == quote) {
                out.write(escapesItself && escape != UNUSED || at > 0 && text[at - 1] == escape ? escape : quote);
            } else if (text[at] == escape && escapesItself) {
                out.write(escape);
            }
            out.write(text[at]);
        }
        if (quoted) {
            out.write(quote);
        }
        return true;
    }

    private boolean escapes(byte[] data, int at, int limit) {
        return at + 1 < limit && (data[at + 1] == quote || escapesItself && data[at + 1] == escape);
    }

    private static boolean isLineBreak(byte next) {
        return next == '\n' || next == '\r';
    }
}
