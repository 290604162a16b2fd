package dev.skep.server.ingest;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * How a delimited file is laid out, as its first rows show.
 *
 * @param titles the rows above the header that are not empty
 * @param headings as written; empty for the columns that have none
 */
record Layout(InputFile file, Dialect dialect, List<String> titles, boolean hasHeader, List<String> headings) {
    static final int SAMPLED_ROWS = 200;
    private static final int SAMPLED_BYTES = 1 << 16;

    static Layout of(InputFile file, Hints hints) throws IOException {
        Dialect dialect;
        try (InputStream in = file.text(hints.encoding())) {
            dialect = Dialect.of(file, new String(in.readNBytes(SAMPLED_BYTES), StandardCharsets.UTF_8), hints);
        } catch (CharacterCodingException malformed) {
            throw ImportError.ENCODING.of(file.path(), hints.encoding());
        }
        List<List<String>> rows = sample(file, dialect, hints);
        int top = hints.skip() != null ? hints.skip() : countTitles(rows);
        if (top >= rows.size()) {
            throw ImportError.NOTHING.of(file.path());
        }
        List<String> titles = rows.subList(0, top).stream()
                .map(row -> String.join(" ", row).strip())
                .toList();
        boolean hasHeader = hints.header() != null ? hints.header() : isHeader(rows.subList(top, rows.size()));
        int width = rows.stream().skip(top).mapToInt(List::size).max().orElseThrow();
        return new Layout(file, dialect, titles, hasHeader, hasHeader ? rows.get(top) : Collections.nCopies(width, ""));
    }

    private static List<List<String>> sample(InputFile file, Dialect dialect, Hints hints) throws IOException {
        List<List<String>> sample = new ArrayList<>();
        Chunks.Chunk chunk = new Chunks.Chunk();
        try (Chunks chunks = new Chunks(file, dialect, hints, Chunks.MOST_BYTES)) {
            chunks.next(chunk);
            chunks.checkEncoding(chunk);
        }
        int wanted = SAMPLED_ROWS + Objects.requireNonNullElse(hints.skip(), 0);
        for (Rows rows = new Rows(file, dialect, chunk); sample.size() < wanted && rows.next(); ) {
            if (rows.filled > 0) {
                sample.add(IntStream.range(0, rows.fields).mapToObj(rows::text).toList());
            }
        }
        return sample;
    }

    /** A title has fewer fields than most rows, or else a lone value where the row below the titles has several. */
    private static int countTitles(List<List<String>> rows) {
        int usual = rows.stream()
                .collect(Collectors.groupingBy(List::size, TreeMap::new, Collectors.counting()))
                .descendingMap()
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(0);
        long fullest = rows.stream().mapToLong(Layout::values).max().orElse(0);
        for (int top = 0; top < rows.size(); top++) {
            List<String> row = rows.get(top);
            boolean lone = values(row) == 1 && !row.get(0).isEmpty();
            if (fullest == 1
                    ? !row.get(0).equals("sep=")
                    : !lone && (row.size() >= usual || 2 * values(row) > fullest)) {
                // Rows above data with no header are as likely to be data themselves.
                return isHeader(rows.subList(top, rows.size())) ? top : 0;
            }
        }
        return 0;
    }

    private static long values(List<String> row) {
        return row.stream().filter(value -> !value.isEmpty()).count();
    }

    /** The first row is data if it has values of a type, and no word where the rows below have such values. */
    private static boolean isHeader(List<List<String>> rows) {
        boolean anyTyped = false;
        for (int column = 0; column < rows.get(0).size(); column++) {
            ColumnProfile first = profile(rows.subList(0, 1), column);
            if (!first.isEmpty()
                    && first.readings() == 0
                    && profile(rows.subList(1, rows.size()), column).readings() != 0) {
                return true;
            }
            anyTyped |= first.readings() != 0;
        }
        return !anyTyped;
    }

    private static ColumnProfile profile(List<List<String>> rows, int column) {
        ColumnProfile profile = new ColumnProfile(Reading.ALL);
        for (List<String> row : rows) {
            byte[] cell = (column < row.size() ? row.get(column) : "").getBytes(StandardCharsets.UTF_8);
            if (cell.length > 0 && !ColumnProfile.isMissing(cell, 0, cell.length)) {
                profile.add(cell, 0, cell.length, () -> "");
            }
        }
        return profile;
    }
}
