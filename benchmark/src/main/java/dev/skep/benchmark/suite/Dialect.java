package dev.skep.benchmark.suite;

import dev.skep.benchmark.data.Format;
import dev.skep.benchmark.data.Shape;
import dev.skep.runtime.format.Storage;
import dev.skep.runtime.type.Column;
import dev.skep.runtime.type.DataType;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The engines' ways of saying the same thing. Skep speaks Hive's. */
public enum Dialect {
    HIVE,
    SPARK,
    TRINO;

    /** Declares a table, in a folder of the engine's choice unless one is given. */
    public String create(String name, Shape shape, Format format, Optional<URI> folder) {
        Storage storage = format.storage(shape);
        String columns = columns(storage.columns());
        if (this == TRINO) {
            return "CREATE TABLE %s (%s) WITH (format = '%s'%s%s)"
                    .formatted(
                            name,
                            columns,
                            format.trinoName(),
                            format == Format.REGEX
                                    ? ", regex = " + quoted(storage.properties().get("input.regex"))
                                    : "",
                            folder.map(uri -> ", external_location = " + quoted(uri))
                                    .orElse(""));
        }
        String properties = storage.properties().entrySet().stream()
                .map(property -> quoted(property.getKey()) + " = " + quoted(property.getValue()))
                .collect(Collectors.joining(", "));
        return "CREATE %sTABLE %s (%s) ROW FORMAT SERDE '%s' STORED AS INPUTFORMAT '%s' OUTPUTFORMAT '%s'%s%s"
                .formatted(
                        folder.isPresent() ? "EXTERNAL " : "",
                        name,
                        columns,
                        storage.serde(),
                        storage.inputFormat(),
                        storage.outputFormat(),
                        folder.map(uri -> " LOCATION " + quoted(uri)).orElse(""),
                        properties.isEmpty() ? "" : " TBLPROPERTIES (" + properties + ")");
    }

    /** The statements that make a session write a format with the codec that its generated files have. */
    List<String> chooseCodec(Format format) {
        if (this == TRINO) {
            String codec = format == Format.GZIP ? "GZIP" : format.isColumnar() ? "SNAPPY" : "NONE";
            return List.of("SET SESSION hive.compression_codec = '" + codec + "'");
        }
        return List.of(
                "SET hive.exec.compress.output=" + (format == Format.GZIP),
                "SET mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.GzipCodec");
    }

    String size(String collection) {
        return (this == TRINO ? "cardinality(" : "size(") + collection + ")";
    }

    String first(String array) {
        return array + (this == TRINO ? "[1]" : "[0]");
    }

    /** Rewords what differs only in the name of a type. */
    String reword(String sql) {
        return this == TRINO ? sql.replace(" AS STRING)", " AS VARCHAR)") : sql;
    }

    private String columns(List<Column> columns) {
        return columns.stream()
                .map(column -> column.name() + " " + (this == TRINO ? trinoType(column.type()) : column.type()))
                .collect(Collectors.joining(", "));
    }

    private String trinoType(DataType type) {
        return switch (type.kind()) {
            case STRING -> "varchar";
            case ARRAY -> "array(" + trinoType(type.element()) + ")";
            case MAP -> "map(" + trinoType(type.child(0)) + ", " + trinoType(type.child(1)) + ")";
            case STRUCT -> "row(" + columns(type.children()) + ")";
            default -> type.toString();
        };
    }

    private String quoted(@Nullable Object value) {
        return "'" + String.valueOf(value).replace("'", this == TRINO ? "''" : "\\'") + "'";
    }
}
