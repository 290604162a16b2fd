package dev.skep.benchmark.data;

import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A generated table: some copies of one file. Its name, such as {@code narrow_orc_8}, says all there is to say. */
public record Table(Shape shape, Format format, int copies) {
    private static final Pattern NAME = Pattern.compile("\\b(%s)_(%s)_([1-9][0-9]{0,2})\\b"
            .formatted(
                    Stream.of(Shape.values()).map(Shape::word).collect(Collectors.joining("|")),
                    Stream.of(Format.values()).map(Format::word).collect(Collectors.joining("|"))));

    /** The tables that some SQL names. */
    public static Stream<Table> namedIn(String sql) {
        return NAME.matcher(sql)
                .results()
                .map(name -> new Table(
                        Shape.valueOf(name.group(1).toUpperCase(Locale.ROOT)),
                        Format.valueOf(name.group(2).toUpperCase(Locale.ROOT)),
                        Integer.parseInt(name.group(3))));
    }

    public String name() {
        return shape.word() + "_" + format.word() + "_" + copies;
    }
}
