package dev.skep.server.shell;

import dev.skep.server.render.Heading;
import dev.skep.server.render.RowFormat;
import dev.skep.server.render.RowPrinter;
import dev.skep.server.render.Sheet;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the shell's rows go, and how they look.
 *
 * @param header whether to name the columns, if the user has said
 * @param bounded whether the rows go to the screen, and so must fit it
 */
record Output(OutputStream out, RowFormat format, @Nullable Boolean header, boolean bounded) {
    static RowFormat format(String name) throws IOException {
        return RowFormat.named(name)
                .orElseThrow(() ->
                        new IOException("There is no format " + name + ". Choose from " + RowFormat.names() + "."));
    }

    Output with(RowFormat other) {
        return new Output(out, other, header, bounded);
    }

    Output withHeader(boolean shown) {
        return new Output(out, format, shown, bounded);
    }

    RowPrinter open(List<Heading> headings, boolean headerAsked, int screenWidth) throws IOException {
        boolean named = header != null ? header : headerAsked || format != RowFormat.TSV;
        return format.open(new Sheet(out, headings, named, bounded ? screenWidth : Sheet.UNBOUNDED));
    }
}
