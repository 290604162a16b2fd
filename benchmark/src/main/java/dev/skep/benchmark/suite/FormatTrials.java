package dev.skep.benchmark.suite;

import dev.skep.benchmark.data.Format;
import dev.skep.benchmark.data.Shape;
import dev.skep.benchmark.data.Table;
import dev.skep.runtime.type.DataType;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Each format's reader and writer, on each shape that it can hold. */
final class FormatTrials {
    private static final int COLUMNAR_COPIES = 16;
    private static final int ROW_COPIES = 4;
    private static final int WRITTEN_COPIES = 2;
    private static final String WRITTEN = "written";

    private final Dialect dialect;

    FormatTrials(Dialect dialect) {
        this.dialect = dialect;
    }

    List<Trial> all() {
        List<Trial> trials = new ArrayList<>();
        for (Format format : EnumSet.complementOf(EnumSet.of(Format.PLAIN, Format.STRINGS))) {
            List<Shape> shapes = Stream.of(Shape.values()).filter(format::holds).toList();
            shapes.forEach(shape -> trials.add(read(format, shape)));
            if (format != Format.REGEX) {
                shapes.forEach(shape -> trials.add(write(format, shape)));
            }
        }
        return trials;
    }

    private Trial read(Format format, Shape shape) {
        Table table = new Table(shape, format, format.isColumnar() ? COLUMNAR_COPIES : ROW_COPIES);
        return Trial.query("read-" + format.word() + "/" + shape.word(), summary(format, shape, table.name()));
    }

    private Trial write(Format format, Shape shape) {
        Table source = new Table(shape, format.holdsTypes() ? Format.PLAIN : Format.STRINGS, WRITTEN_COPIES);
        String drop = "DROP TABLE IF EXISTS " + WRITTEN;
        List<String> before = new ArrayList<>(dialect.chooseCodec(format));
        before.add(drop);
        before.add(dialect.create(WRITTEN, shape, format, Optional.empty()));
        return new Trial(
                "write-" + format.word() + "/" + shape.word(),
                before,
                "INSERT INTO " + WRITTEN + " SELECT * FROM " + source.name(),
                Optional.of(summary(format, shape, WRITTEN)),
                List.of(drop));
    }

    /** A query that needs every column and field decoded, and does little else. */
    private String summary(Format format, Shape shape, String table) {
        return format.storage(shape).columns().stream()
                .map(column -> summary(column.name(), column.type()))
                .collect(Collectors.joining(", ", "SELECT count(*), ", " FROM " + table));
    }

    private String summary(String value, DataType type) {
        return switch (type.kind()) {
            case STRING -> "sum(length(" + value + "))";
            case DATE, TIMESTAMP -> "max(" + value + ")";
            case ARRAY -> "sum(" + dialect.size(value) + "), " + summary(dialect.first(value), type.element());
            case MAP -> "sum(" + dialect.size(value) + "), " + summary(value + "['note']", type.child(1));
            case STRUCT ->
                type.children().stream()
                        .map(field -> summary(value + "." + field.name(), field.type()))
                        .collect(Collectors.joining(", "));
            default -> "sum(" + value + ")";
        };
    }
}
