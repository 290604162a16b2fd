package dev.skep.compiler.syntax;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A ROW FORMAT clause. */
public sealed interface RowFormat extends Node {
    /** What it sets among its SerDe's properties. */
    Map<String, String> properties();

    record Serde(String className, Map<String, String> properties, Span span) implements RowFormat {}

    /** Each text is null if its clause was left out. */
    record Delimited(
            @Nullable String fields,
            @Nullable String escape,
            @Nullable String collectionItems,
            @Nullable String mapKeys,
            @Nullable String lines,
            @Nullable String nulls,
            Span span)
            implements RowFormat {
        @Override
        public Map<String, String> properties() {
            Map<String, String> properties = new TreeMap<>();
            BiConsumer<String, @Nullable String> put =
                    (key, value) -> Optional.ofNullable(value).ifPresent(text -> properties.put(key, text));
            put.accept("field.delim", fields);
            put.accept("serialization.format", fields);
            put.accept("escape.delim", escape);
            put.accept("collection.delim", collectionItems);
            put.accept("mapkey.delim", mapKeys);
            put.accept("line.delim", lines);
            put.accept("serialization.null.format", nulls);
            return properties;
        }
    }
}
