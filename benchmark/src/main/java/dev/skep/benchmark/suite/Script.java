package dev.skep.benchmark.suite;

import dev.skep.benchmark.data.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Queries in a SQL file. Each follows a line {@code -- name: NAME}. A line {@code -- trino:} or {@code -- spark:} begins
 * that dialect's own wording, which is empty if it has none.
 *
 * <p>A query that has {@code $shape} in it runs once on each shape. There {@code $price} and the like stand for the
 * shape's {@link Shape#operands}, and text in double brackets is repeated for each set of them. {@code $bulk} is an
 * aggregate that makes a query read the long strings, if the shape has them.
 */
record Script(String text) {
    private static final Pattern NAME = Pattern.compile("(?m)^-- name: *");
    private static final Pattern WORDING = Pattern.compile("(?m)^(?=-- (trino|spark):)");
    private static final Pattern COMMENT = Pattern.compile("(?m)^--.*");
    private static final Pattern REPEATED = Pattern.compile("(?s)\\[\\[(.*?)]](?!])");
    private static final Pattern OPERAND = Pattern.compile("\\$([a-z]+)");

    List<Trial> trials(Dialect dialect) {
        List<Trial> trials = new ArrayList<>();
        for (String section : NAME.splitAsStream("\n" + text).skip(1).toList()) {
            String name = section.lines().findFirst().orElse("");
            String sql = wording(section.substring(name.length()), dialect);
            if (sql.contains("$shape")) {
                Stream.of(Shape.values())
                        .forEach(shape -> trials.add(Trial.query(name.strip() + "/" + shape.word(), on(shape, sql))));
            } else if (!sql.isEmpty()) {
                trials.add(Trial.query(name.strip(), sql));
            }
        }
        return trials;
    }

    private static String wording(String section, Dialect dialect) {
        List<String> wordings = WORDING.splitAsStream(section).toList();
        String chosen = wordings.stream()
                .filter(wording -> wording.startsWith("-- " + dialect.name().toLowerCase(Locale.ROOT) + ":"))
                .findFirst()
                .orElse(wordings.get(0));
        return dialect.reword(COMMENT.matcher(chosen).replaceAll("").strip().replaceFirst(";$", ""));
    }

    private static String on(Shape shape, String template) {
        List<Map<String, String>> sets = shape.operands();
        String sql = template.replace("$shape", shape.word())
                .replace("$bulk", shape == Shape.LONG ? "max($note)" : "count(*)");
        String repeated = REPEATED.matcher(sql)
                .replaceAll(part -> Matcher.quoteReplacement(
                        sets.stream().map(set -> fill(part.group(1), set)).collect(Collectors.joining(", "))));
        return fill(repeated, sets.get(0));
    }

    private static String fill(String sql, Map<String, String> operands) {
        return OPERAND.matcher(sql)
                .replaceAll(name -> Matcher.quoteReplacement(operands.getOrDefault(name.group(1), name.group())));
    }
}
