package dev.skep.server.ingest;

import java.nio.charset.Charset;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said of the files. Whatever is absent is found from their contents.
 *
 * @param skip how many rows stand above the header
 * @param text the columns that stay text, whatever they look like
 * @param ruledOut the readings that the user has excluded, as a set of bits
 */
record Hints(
        Charset encoding,
        @Nullable Character delimiter,
        boolean quoted,
        @Nullable Boolean header,
        @Nullable Integer skip,
        Set<String> text,
        int ruledOut) {}
