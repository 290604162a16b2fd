package dev.skep.server.ingest;

import dev.skep.runtime.value.Utf8;
import dev.skep.runtime.vector.ByteSearch;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Cuts a delimited file into runs of whole rows, which threads can then parse apart. */
final class Chunks implements Closeable {
    /** No row may be longer, and each chunk becomes one file of the table. */
    static final int MOST_BYTES = 64 << 20;

    /** Rows of a file. Each thread refills one of its own. */
    static final class Chunk {
        byte[] data = new byte[1 << 16];
        int length;
        int number;
        long firstLine;
    }

    private final InputFile file;
    private final Dialect dialect;
    private final Hints hints;
    private final int mostBytes;
    private final InputStream in;
    private byte[] rest = new byte[0];
    private int count;
    private long line = 1;

    Chunks(InputFile file, Dialect dialect, Hints hints, int mostBytes) throws IOException {
        this.file = file;
        this.dialect = dialect;
        this.hints = hints;
        this.mostBytes = mostBytes;
        in = file.text(hints.encoding());
    }

    /** Fills the chunk with the next rows, if there are any. */
    synchronized boolean next(Chunk chunk) throws IOException {
        int length = fill(chunk);
        int cut = length < mostBytes ? length : lastRowEnd(chunk.data, length);
        if (cut == 0 && length > 0) {
            throw ImportError.QUOTES.of(
                    "The row on " + file.at(line),
                    "over " + (mostBytes >> 20) + " MB, or an unclosed quote",
                    dialect.delimiterName());
        }
        rest = Arrays.copyOfRange(chunk.data, cut, length);
        chunk.length = cut;
        chunk.number = count++;
        chunk.firstLine = line;
        line += length < mostBytes ? 0 : countLines(chunk.data, cut);
        return cut > 0;
    }

    /** Fails unless the chunk is UTF-8. A NUL in it means UTF-16 with no byte order mark, or no text at all. */
    void checkEncoding(Chunk chunk) {
        int wrong = ByteSearch.indexOf(chunk.data, 0, chunk.length, (byte) 0);
        if (wrong < 0 && !Utf8.isAscii(chunk.data, 0, chunk.length)) {
            CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
            ByteBuffer bytes = ByteBuffer.wrap(chunk.data, 0, chunk.length);
            CharBuffer ignored = CharBuffer.allocate(1 << 14);
            CoderResult result = CoderResult.OVERFLOW;
            while (result.isOverflow()) {
                result = decoder.decode(bytes, ignored.clear(), true);
            }
            wrong = result.isError() ? bytes.position() : -1;
        }
        if (wrong >= 0) {
            throw ImportError.ENCODING.of(
                    "The " + file.at(chunk.firstLine + countLines(chunk.data, wrong)), hints.encoding());
        }
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private int fill(Chunk chunk) throws IOException {
        chunk.data = chunk.data.length > rest.length ? chunk.data : new byte[Math.max(mostBytes, rest.length)];
        System.arraycopy(rest, 0, chunk.data, 0, rest.length);
        int length = rest.length;
        try {
            for (int read = 0; read >= 0 && length < mostBytes; length += Math.max(0, read)) {
                if (length == chunk.data.length) {
                    chunk.data = Arrays.copyOf(chunk.data, Math.min(mostBytes, 32 * length));
                }
                // Java reads through a native buffer as large as the request.
                read = in.read(chunk.data, length, Math.min(1 << 18, Math.min(mostBytes, chunk.data.length) - length));
            }
        } catch (CharacterCodingException malformed) {
            throw ImportError.ENCODING.of(file.path(), hints.encoding());
        }
        return length;
    }

    /** Where the last row ends that surely does, leaping from quote to quote. */
    private int lastRowEnd(byte[] data, int length) {
        int end = 0;
        for (int at = 0; at >= 0 && at < length; ) {
            int quote = dialect.quoted() ? ByteSearch.indexOf(data, at, length, (byte) '"') : -1;
            int last = (quote < 0 ? length : quote) - 1;
            // A carriage return at the very end may have its line feed in the next chunk.
            while (last >= at && data[last] != '\n' && (data[last] != '\r' || last == length - 1)) {
                last--;
            }
            end = last >= at ? last + 1 : end;
            at = quote < 0 ? -1 : opensField(data, quote) ? Rows.afterQuoted(data, quote, length) : quote + 1;
        }
        return end;
    }

    private boolean opensField(byte[] data, int quote) {
        int before = quote - 1;
        while (before >= 0 && dialect.isBlank(data[before])) {
            before--;
        }
        return before < 0 || dialect.endsField(data[before]);
    }

    /** Lines end in a line feed, or in a file that has none, in a carriage return. */
    static long countLines(byte[] data, int length) {
        byte ending = ByteSearch.indexOf(data, 0, length, (byte) '\n') < 0 ? (byte) '\r' : (byte) '\n';
        long lines = 0;
        for (int at = 0; (at = ByteSearch.indexOf(data, at, length, ending) + 1) > 0; ) {
            lines++;
        }
        return lines;
    }
}
