package dev.skep.runtime.function;

import java.lang.reflect.AnnotatedElement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What DESCRIBE FUNCTION and the manual say of a function.
 *
 * @param names its name and then its synonyms, in lower case
 * @param family the manual's heading for it, such as "Dates and times"
 * @param usages each way to call it, such as {@code lpad(text, length, padding)}
 */
public record FunctionDescription(
        List<String> names, String family, List<String> usages, String doc, List<Sample> examples) {
    /** An expression or a whole query, and what a client prints for it. */
    public record Sample(String sql, String result) {
        /** The {@link Example}s on a declaration. */
        public static List<Sample> on(AnnotatedElement declaration) {
            return Stream.of(declaration.getAnnotationsByType(Example.class))
                    .map(example -> new Sample(example.sql(), example.result()))
                    .toList();
        }
    }

    public String name() {
        return names.get(0);
    }

    /** What DESCRIBE FUNCTION prints. */
    public List<String> lines(boolean extended) {
        List<String> lines = new ArrayList<>(List.of(String.join(", ", usages) + " - " + doc));
        if (extended && names.size() > 1) {
            lines.add("Synonyms: " + String.join(", ", names));
        }
        if (extended && !examples.isEmpty()) {
            lines.add("Example:");
            examples.forEach(example -> lines.addAll(List.of("  > " + example.sql(), "  " + example.result())));
        }
        return lines;
    }
}
