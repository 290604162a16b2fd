package dev.skep.runtime.value;

import dev.skep.runtime.vector.BytesBuilder;
import java.util.stream.IntStream;

/** Writes text as a JSON string. */
public final class JsonString {
    private static final ByteSet ESCAPED = new ByteSet(
            IntStream.concat(IntStream.range(0, ' '), IntStream.of('"', '\\')).toArray());

    private JsonString() {}

    /** Adds the quotes and the escapes. */
    public static void write(byte[] text, int start, int length, BytesBuilder out) {
        out.write('"');
        int plain = start;
        int end = start + length;
        for (int at = ESCAPED.find(text, plain, end); at < end; at = ESCAPED.find(text, plain, end)) {
            int next = text[at];
            out.write(text, plain, at - plain);
            plain = at + 1;
            int named = "\"\\\b\f\n\r\t".indexOf(next);
            out.write('\\');
            out.write(named < 0 ? 'u' : "\"\\bfnrt".charAt(named));
            for (int shift = 12; named < 0 && shift >= 0; shift -= 4) {
                out.write(Character.forDigit(next >> shift & 0xF, 16));
            }
        }
        out.write(text, plain, end - plain);
        out.write('"');
    }
}
