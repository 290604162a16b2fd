package dev.skep.server.render;

import dev.skep.runtime.vector.Batch;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Aligned columns in a frame. Nothing is cut off: on a narrow screen text wraps within its column, and a result with too
 * many columns even for that is written vertically. Rows are not held back, so the frame widens if later rows need it to.
 */
final class TablePrinter implements RowPrinter {
    private static final int NARROWEST_TEXT = 10;

    /** One long value must not pad every row of a file to its length. */
    private static final int WIDEST_TEXT = 500;

    private final Sheet sheet;
    private final List<List<String>> names;

    /** What each column would take if nothing wrapped. */
    private final int[] wanted;

    private int @Nullable [] drawn;
    private @Nullable VerticalPrinter vertical;

    TablePrinter(Sheet sheet) {
        this.sheet = sheet;
        names = sheet.headings().stream()
                .map(heading -> ScreenText.lines(heading.name()))
                .toList();
        wanted = new int[names.size()];
        measure(names);
    }

    @Override
    public void print(Batch rows) throws IOException {
        List<List<List<String>>> cells = IntStream.range(0, vertical == null ? rows.size() : 0)
                .mapToObj(row -> IntStream.range(0, rows.width())
                        .mapToObj(column ->
                                ScreenText.lines(Objects.toString(RowPrinter.cell(rows, column, row), "NULL")))
                        .toList())
                .toList();
        cells.forEach(this::measure);
        int[] widths = fit();
        if (drawn == null && vertical == null && total(widths) > sheet.width()) {
            vertical = new VerticalPrinter(sheet);
        }
        if (vertical != null) {
            vertical.print(rows);
            return;
        }
        frame(widths);
        for (List<List<String>> row : cells) {
            writeRow(row, widths);
        }
    }

    @Override
    public void finish() throws IOException {
        if (vertical == null) {
            int[] widths = drawn == null ? fit() : drawn;
            frame(widths);
            writeRule("└┴┘", widths);
        }
    }

    private void measure(List<List<String>> row) {
        for (int column = 0; column < wanted.length; column++) {
            for (String line : row.get(column)) {
                wanted[column] = Math.max(wanted[column], ScreenText.width(line));
            }
        }
    }

    /** Narrows the widest columns of text until the table fits. */
    private int[] fit() {
        int[] widths = wanted.clone();
        for (int most = WIDEST_TEXT; most >= NARROWEST_TEXT; most--) {
            for (int column = 0; column < widths.length; column++) {
                widths[column] = isNumeric(column) ? wanted[column] : Math.min(wanted[column], most);
            }
            if (total(widths) <= sheet.width()) {
                break;
            }
        }
        return widths;
    }

    private void frame(int[] widths) throws IOException {
        if (drawn == null) {
            writeRule("┌┬┐", widths);
            if (sheet.header()) {
                writeRow(names, widths);
                writeRule("├┼┤", widths);
            }
        } else if (!Arrays.equals(drawn, widths)) {
            writeRule("├┼┤", widths);
        }
        drawn = widths;
    }

    private void writeRow(List<List<String>> row, int[] widths) throws IOException {
        List<List<String>> cells = IntStream.range(0, widths.length)
                .mapToObj(column -> ScreenText.wrap(row.get(column), widths[column]))
                .toList();
        int height = cells.stream().mapToInt(List::size).max().orElse(0);
        StringBuilder text = new StringBuilder();
        for (int line = 0; line < height; line++) {
            for (int column = 0; column < widths.length; column++) {
                String part =
                        line < cells.get(column).size() ? cells.get(column).get(line) : "";
                text.append("│ ")
                        .append(ScreenText.pad(part, widths[column], isNumeric(column)))
                        .append(' ');
            }
            text.append("│\n");
        }
        sheet.write(text);
    }

    private void writeRule(String joints, int[] widths) throws IOException {
        sheet.write(IntStream.of(widths)
                .mapToObj(width -> "─".repeat(width + 2))
                .collect(Collectors.joining(
                        joints.substring(1, 2), joints.substring(0, 1), joints.substring(2) + "\n")));
    }

    private boolean isNumeric(int column) {
        return sheet.headings().get(column).holds() == Heading.Holds.NUMBERS;
    }

    private static long total(int[] widths) {
        return IntStream.of(widths).mapToLong(width -> width + 3).sum() + 1;
    }
}
