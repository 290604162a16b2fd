package dev.skep.server.render;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * Where a result is written.
 *
 * @param header whether formats that can do without the columns' names show them
 * @param width the columns of the screen, or {@link #UNBOUNDED}
 */
public record Sheet(OutputStream out, List<Heading> headings, boolean header, int width) {
    public static final int UNBOUNDED = Integer.MAX_VALUE;

    void write(CharSequence text) throws IOException {
        out.write(text.toString().getBytes(StandardCharsets.UTF_8));
    }
}
