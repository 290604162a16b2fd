package dev.skep.server.ingest;

import dev.skep.metastore.catalog.PartitionNames;
import dev.skep.runtime.format.io.Codec;
import dev.skep.runtime.format.io.Magic;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** A file to import, with the values that {@code key=value} folders above it give. */
record InputFile(Path path, Map<String, String> partition) {
    enum Form {
        DELIMITED,
        JSON,
        ORC,
        PARQUET
    }

    /** A file, or all those in a folder, in order. Hidden files and those that start with {@code _} are no data. */
    static List<InputFile> find(Path root) throws IOException {
        if (!Files.isDirectory(root) && !Files.isRegularFile(root)) {
            throw Files.exists(root) ? ImportError.NOT_A_FILE.of(root) : ImportError.NO_SUCH_FILE.of(root);
        }
        try (Stream<Path> paths = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
            List<InputFile> files = paths.filter(
                            path -> Files.isRegularFile(path) && path.toFile().length() > 0)
                    .filter(path -> !("/" + root.relativize(path)).matches("(?s).*/([._][^/=]*)(/.*)?"))
                    .sorted()
                    .map(path -> new InputFile(path, partition(root.relativize(path))))
                    .toList();
            if (files.isEmpty()) {
                throw ImportError.NOTHING.of(root);
            }
            return files;
        }
    }

    private static Map<String, String> partition(Path within) {
        Map<String, String> values = new LinkedHashMap<>();
        for (int depth = 0; depth < within.getNameCount() - 1; depth++) {
            String[] sides = within.getName(depth).toString().split("=", 2);
            if (sides.length == 2) {
                values.put(Names.plain(PartitionNames.unescape(sides[0])), PartitionNames.unescape(sides[1]));
            }
        }
        return values;
    }

    Form form() throws IOException {
        byte[] head;
        try (InputStream in = bytes()) {
            head = in.readNBytes(Magic.SAMPLE_BYTES);
        }
        String start = new String(head, StandardCharsets.ISO_8859_1);
        if (start.startsWith("\u00d0\u00cf\u0011\u00e0")) {
            throw ImportError.UNKNOWN_KIND.of(path, "an Excel workbook");
        }
        Magic magic = Magic.of(head, head.length).orElse(null);
        if (magic == Magic.ORC || magic == Magic.PARQUET) {
            return magic == Magic.ORC ? Form.ORC : Form.PARQUET;
        }
        if (magic != null && magic != Magic.UTF_16LE && magic != Magic.UTF_16BE) {
            throw ImportError.UNKNOWN_KIND.of(path, magic.description());
        }
        return hasSuffix("json|jsonl|ndjson") || start.matches("(?s)[\\s\\[]*\\{\\s*\".*") ? Form.JSON : Form.DELIMITED;
    }

    /** Whether the name has one of these suffixes, before any codec's. */
    boolean hasSuffix(String alternatives) {
        return path.getFileName().toString().matches("(?is).*\\.(" + alternatives + ")(\\.\\w+)?");
    }

    /** The text as UTF-8, which is not yet checked if the file was that already. A byte order mark overrides the encoding. */
    InputStream text(Charset encoding) throws IOException {
        BOMInputStream in = BOMInputStream.builder()
                .setInputStream(bytes())
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        Charset actual = in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : encoding;
        return actual.equals(StandardCharsets.UTF_8)
                ? in
                : ReaderInputStream.builder()
                        .setReader(new InputStreamReader(in, actual.newDecoder()))
                        .setCharset(StandardCharsets.UTF_8)
                        .get();
    }

    String at(long line) {
        return String.format(Locale.ROOT, "line %d of %s", line, path);
    }

    private InputStream bytes() throws IOException {
        InputStream stored = Files.newInputStream(path);
        Optional<Codec> codec = Codec.ofFile(path.toString());
        return codec.isPresent() ? codec.get().decompress(stored) : stored;
    }
}
