package dev.skep.server.render;

import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The ways to write a result. The names that end in 2, and DSV, are Beeline's. */
public enum RowFormat {
    TABLE,
    VERTICAL,
    TSV,
    CSV,
    JSON,
    MARKDOWN,
    CSV2,
    TSV2,
    DSV;

    public static Optional<RowFormat> named(String name) {
        return Stream.of(values())
                .filter(format -> format.name().equalsIgnoreCase(name))
                .findFirst();
    }

    public static String names() {
        return Stream.of(values())
                .map(format -> format.name().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(", "));
    }

    public RowPrinter open(Sheet sheet) throws IOException {
        return switch (this) {
            case TABLE -> new TablePrinter(sheet);
            case VERTICAL -> new VerticalPrinter(sheet);
            case TSV, TSV2 -> new DelimitedPrinter(sheet, '\t');
            case CSV2 -> new DelimitedPrinter(sheet, ',');
            case DSV -> new DelimitedPrinter(sheet, '|');
            case CSV -> new CsvPrinter(sheet);
            case JSON -> new JsonPrinter(sheet);
            case MARKDOWN -> new MarkdownPrinter(sheet);
        };
    }
}
