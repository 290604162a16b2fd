package dev.skep.runtime.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.runtime.value.Utf8;
import dev.skep.runtime.vector.ByteArrays;
import dev.skep.runtime.vector.ByteSearch;
import dev.skep.runtime.vector.BytesBuilder;
import java.util.HexFormat;

/**
 * Walks JSON text in UTF-8 without allocating, and throws {@link Malformed} where it breaks the grammar. As in Hive, a
 * string may hold raw control characters, and a backslash may precede any character.
 *
 * <pre>{@code
 * for (boolean more = json.enter(); more; more = json.next('}')) {
 *     json.key();
 *     json.skipValue();
 * }
 * }</pre>
 */
public final class JsonCursor {
    private static final int DEEPEST = 1000;
    private static final long QUOTES = ByteSearch.repeated((byte) '"');
    private static final long BACKSLASHES = ByteSearch.repeated((byte) '\\');
    private static final byte[] TRUE = "true".getBytes(UTF_8);
    private static final byte[] FALSE = "false".getBytes(UTF_8);
    private static final byte[] NULL = "null".getBytes(UTF_8);

    private final BytesBuilder unescaped = new BytesBuilder();
    private byte[] data = new byte[0];
    private int at;
    private int end;
    private byte[] text = data;
    private int textStart;
    private int textLength;

    /** Text that is not JSON. It carries no stack trace, since functions meet it row after row. */
    public static final class Malformed extends RuntimeException {
        private static final long serialVersionUID = 1;

        Malformed(String problem) {
            super(problem, null, false, false);
        }
    }

    public void reset(byte[] bytes, int start, int length) {
        data = bytes;
        at = start;
        end = start + length;
    }

    public byte[] data() {
        return data;
    }

    public int position() {
        return at;
    }

    public void seek(int position) {
        at = position;
    }

    /** Moves over white space, and gives the next byte, or -1 at the end. */
    public int peek() {
        for (; at < end; at++) {
            int next = data[at] & 0xFF;
            if (next > ' ' || next != ' ' && next != '\t' && next != '\n' && next != '\r') {
                return next;
            }
        }
        return -1;
    }

    public boolean atNested() {
        int next = peek();
        return next == '{' || next == '[';
    }

    /** Steps into the object or array that comes next, and tells whether it holds anything; if not, out again. */
    public boolean enter() {
        int close = peek() == '{' ? '}' : ']';
        at++;
        if (peek() == close) {
            at++;
            return false;
        }
        return true;
    }

    /** After a member or an element, steps over a comma, or else out over the closing bracket. */
    public boolean next(char close) {
        int next = peek();
        if (next != ',' && next != close) {
            throw expected("a comma or " + close);
        }
        at++;
        return next == ',';
    }

    /** Reads a member's key into {@link #text}, and steps over the colon. */
    public void key() {
        if (peek() != '"') {
            throw expected("a key in double quotes");
        }
        string();
        if (peek() != ':') {
            throw expected("a colon");
        }
        at++;
    }

    /** Reads a string, a number or a literal into {@link #text}. */
    public void scalar() {
        int first = peek();
        if (first == '"') {
            string();
            return;
        }
        int start = at;
        switch (first) {
            case 't' -> literal(TRUE);
            case 'f' -> literal(FALSE);
            case 'n' -> literal(NULL);
            default -> number();
        }
        setText(data, start, at - start);
    }

    /** The buffer of the last key or scalar, which is without quotes and escapes. */
    public byte[] text() {
        return text;
    }

    public int textStart() {
        return textStart;
    }

    public int textLength() {
        return textLength;
    }

    public boolean textIs(byte[] wanted) {
        return textIs(wanted, wanted.length);
    }

    /** Whether the last key or scalar is the first bytes of an array. It is quickest if the array has eight or more. */
    boolean textIs(byte[] wanted, int length) {
        return textLength == length && ByteArrays.compare(text, textStart, length, wanted, 0, length) == 0;
    }

    public String textAsString() {
        return new String(text, textStart, textLength, UTF_8);
    }

    public void skipValue() {
        skipValue(0);
    }

    private void skipValue(int depth) {
        if (!atNested()) {
            scalar();
            return;
        }
        if (depth == DEEPEST) {
            throw new Malformed("it nests more than " + DEEPEST + " deep");
        }
        char close = data[at] == '{' ? '}' : ']';
        for (boolean more = enter(); more; more = next(close)) {
            if (close == '}') {
                key();
            }
            skipValue(depth + 1);
        }
    }

    public Malformed expected(String what) {
        return new Malformed("expected " + what
                + (at < end ? " at '" + new String(data, at, Math.min(20, end - at), UTF_8) + "'" : " at its end"));
    }

    private void setText(byte[] bytes, int start, int length) {
        text = bytes;
        textStart = start;
        textLength = length;
    }

    private void literal(byte[] word) {
        if (word.length > end - at || !ByteSearch.matches(data, at, word)) {
            throw expected("a value");
        }
        at += word.length;
    }

    private void number() {
        skip('-');
        if (!skip('0')) {
            digits();
        }
        if (skip('.')) {
            digits();
        }
        if (skip('e') || skip('E')) {
            if (!skip('+')) {
                skip('-');
            }
            digits();
        }
    }

    private boolean skip(char wanted) {
        boolean there = at < end && data[at] == wanted;
        at += there ? 1 : 0;
        return there;
    }

    private void digits() {
        int start = at;
        while (at < end && data[at] >= '0' && data[at] <= '9') {
            at++;
        }
        if (at == start) {
            throw expected("a value");
        }
    }

    private void string() {
        int start = ++at;
        toQuoteOrBackslash();
        if (data[at] == '"') {
            setText(data, start, at++ - start);
            return;
        }
        unescaped.clear();
        unescaped.write(data, start, at - start);
        while (data[at] != '"') {
            escape();
            start = at;
            toQuoteOrBackslash();
            unescaped.write(data, start, at - start);
        }
        at++;
        setText(unescaped.room(0), 0, unescaped.position());
    }

    private void toQuoteOrBackslash() {
        int next = at;
        for (; next < end && next <= data.length - Long.BYTES; next += Long.BYTES) {
            long word = ByteArrays.getLong(data, next);
            long found = ByteSearch.zeroBytes(word ^ QUOTES) | ByteSearch.zeroBytes(word ^ BACKSLASHES);
            if (found != 0) {
                next += Long.numberOfTrailingZeros(found) >> 3;
                break;
            }
        }
        while (next < end && data[next] != '"' && data[next] != '\\') {
            next++;
        }
        at = next;
        if (at >= end) {
            throw expected("a closing quote");
        }
    }

    private void escape() {
        if (++at == end) {
            throw expected("a closing quote");
        }
        byte code = data[at++];
        if (code != 'u') {
            int control = "bfnrt".indexOf(code);
            unescaped.write(control < 0 ? code : "\b\f\n\r\t".charAt(control));
            return;
        }
        int character = fourHexDigits();
        if (Character.isHighSurrogate((char) character) && at + 1 < end && data[at] == '\\' && data[at + 1] == 'u') {
            int before = at;
            at += 2;
            char low = fourHexDigits();
            character = Character.isLowSurrogate(low) ? Character.toCodePoint((char) character, low) : character;
            at = Character.isLowSurrogate(low) ? at : before;
        }
        Utf8.write(character, unescaped);
    }

    private char fourHexDigits() {
        int value = 0;
        for (int i = 0; i < 4; i++, at++) {
            if (at == end || !HexFormat.isHexDigit(data[at])) {
                throw expected("four hexadecimal digits");
            }
            value = value << 4 | HexFormat.fromHexDigit(data[at]);
        }
        return (char) value;
    }
}
