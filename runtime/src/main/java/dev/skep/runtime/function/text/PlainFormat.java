package dev.skep.runtime.function.text;

import dev.skep.runtime.function.Invocation;
import dev.skep.runtime.type.Kind;
import dev.skep.runtime.value.NumberText;
import dev.skep.runtime.value.Slice;
import dev.skep.runtime.vector.BytesBuilder;
import dev.skep.runtime.vector.FlatVector;
import dev.skep.runtime.vector.LongVector;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A format of {@code printf} that is written straight to bytes, if it has nothing but text, %s, %d and %0nd. */
public final class PlainFormat {
    private static final Pattern PIECE = Pattern.compile("\\G(?:[^%]++|%s|%(?:0([1-9][0-9]?))?d)");

    /** Text, or else {@code s} or {@code d} for the next value, with its width. */
    private record Piece(byte[] text, char conversion, int width) {}

    private final List<Piece> pieces = new ArrayList<>();
    private final Slice text = new Slice();
    private final boolean isPlain;

    public PlainFormat(String format, Invocation call) {
        int read = 0;
        int argument = 0;
        boolean fits = true;
        for (Matcher piece = PIECE.matcher(format); piece.find(); read = piece.end()) {
            if (format.charAt(piece.start()) != '%') {
                pieces.add(new Piece(piece.group().getBytes(StandardCharsets.UTF_8), ' ', 0));
                continue;
            }
            char conversion = format.charAt(piece.end() - 1);
            Kind kind = ++argument < call.count() ? call.kind(argument) : Kind.VOID;
            fits &= kind.isInteger() || conversion == 's' && kind == Kind.STRING;
            pieces.add(
                    new Piece(new byte[0], conversion, piece.group(1) == null ? 0 : Integer.parseInt(piece.group(1))));
        }
        isPlain = fits && read == format.length();
    }

    /** Adds a row's text, unless this is no plain format or a value is NULL. The first argument is the format. */
    boolean add(FlatVector[] arguments, int row, BytesBuilder out) {
        boolean serves = isPlain;
        for (FlatVector argument : arguments) {
            serves &= !argument.isNull(row);
        }
        if (!serves) {
            return false;
        }
        int argument = 0;
        for (Piece piece : pieces) {
            if (piece.conversion == ' ') {
                out.write(piece.text, 0, piece.text.length);
            } else if (arguments[++argument] instanceof LongVector integers) {
                long value = integers.values()[row];
                if (value < 0) {
                    out.write('-');
                }
                NumberText.writeDigits(value, value < 0 ? piece.width - 1 : piece.width, out);
            } else {
                text.setRow(arguments[argument], row).writeTo(out);
            }
        }
        out.end();
        return true;
    }
}
