package dev.skep.server.random;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Three small tables, a materialized view over some, and queries that differ from the view's in a few ways. Some of those
 * leave it able to answer and some do not, and nothing here knows which.
 */
final class RandomView {
    private static final String BIG = "60000000000000000000000000000000000000BD";
    private static final List<String> COLUMNS = List.of("k", "n", "b", "d", "w", "f", "s", "c", "t", "p");
    private static final Map<String, List<String>> VALUES = Map.of(
            "k", List.of("1", "2", "3", "4"),
            "n", List.of("-1", "0", "2", "3", "2147483647"),
            "b", List.of("1L", "2L", "9223372036854775807L"),
            "d", List.of("0.01", "1.50", "-2.25", "9999.99"),
            "w", List.of("1BD", "2BD", "3BD", "4BD", "5BD", "7BD", BIG),
            "f", List.of("0.0D", "-0.0D", "1.5D", "-2.25D", "cast('NaN' AS DOUBLE)"),
            "s", List.of("'a'", "'b'", "''", "'1.5'", "'é'"),
            "c", List.of("'a'", "'a '", "'b'"),
            "t", List.of("DATE '2024-01-31'", "DATE '2024-02-01'", "DATE '1500-01-01'"),
            "p", List.of("'x'", "'y'", "'z'"));
    private static final String DECLARED =
            "k INT, n INT, b BIGINT, d DECIMAL(6,2), w DECIMAL(38,0), f DOUBLE, s STRING, c CHAR(3), t DATE";
    private static final List<String> TABLES = List.of("t0", "t1", "t2");
    private static final List<String> NUMBERS = List.of("n", "b", "d", "w", "f", "s", "k");

    private final Dice dice;
    private final List<String> tables;
    private final List<String> joins = new ArrayList<>();
    private final List<String> filters;
    private final List<String> keys;
    private final List<String> calls = new ArrayList<>();
    private final List<String> items;
    private final boolean grouped;
    private final String ending;
    private final int partitionKey;

    RandomView(Dice dice) {
        this.dice = dice;
        this.tables = dice.some(dice.oneIn(4) ? 3 : 2, () -> dice.pick(TABLES));
        for (int table = 1; table < tables.size(); table++) {
            joins.add(join(dice.below(table), table));
        }
        this.filters = few(2, () -> condition(column(tables.size())));
        this.grouped = !dice.oneIn(4);
        this.keys = few(grouped ? 4 : 7, () -> dice.oneIn(5) ? function(column(tables.size())) : column(tables.size()));
        if (grouped) {
            String measure = "a" + dice.below(tables.size()) + "." + dice.pick(NUMBERS);
            calls.addAll(List.of("sum(" + measure + ")", "count(" + measure + ")", "count(*)"));
            calls.removeIf(call -> dice.oneIn(6));
            calls.addAll(dice.some(2, () -> call(dice.oneIn(2) ? measure : column(tables.size()))));
        }
        List<String> all = Stream.concat(keys.stream().filter(key -> !dice.oneIn(10)), calls.stream())
                .toList();
        this.items = all.isEmpty() ? List.of("1") : all;
        this.ending = !grouped || !dice.oneIn(5)
                ? ""
                : keys.isEmpty() || dice.oneIn(2) ? " HAVING count(*) > 1" : " WITH ROLLUP";
        this.partitionKey = items.size() > 1 && items.get(0).matches("a\\d\\.[knstp]") && dice.oneIn(2) ? 0 : -1;
    }

    /** The statements that make the tables and the view, called {@code summary}. */
    List<String> setUp() {
        List<String> statements = new ArrayList<>(List.of("DROP MATERIALIZED VIEW IF EXISTS summary"));
        for (String table : TABLES) {
            statements.add("DROP TABLE IF EXISTS " + table);
            statements.add("CREATE TABLE " + table + " (" + DECLARED
                    + (dice.oneIn(2) ? ", p STRING)" : ") PARTITIONED BY (p STRING)")
                    + " STORED AS " + dice.word("ORC", "PARQUET", "TEXTFILE"));
            if (!dice.oneIn(12)) {
                statements.add(insert(table, 20));
            }
        }
        statements.add("CREATE MATERIALIZED VIEW summary" + (partitionKey < 0 ? "" : " PARTITIONED ON (c0)")
                + (dice.oneIn(3) ? " STORED AS PARQUET" : "") + " AS " + query());
        return statements;
    }

    String query() {
        return select(items, tables, concat(joins, filters), grouped ? keys : List.of(), ending);
    }

    /** The query that reads the view by its name. */
    String contents() {
        return IntStream.range(0, items.size())
                .mapToObj(index -> "c" + index)
                .collect(joining(", ", "SELECT ", " FROM summary"));
    }

    /** NULL and the empty text change when they name a partition. */
    boolean keepsEveryValue() {
        return partitionKey < 0 || !items.get(partitionKey).matches(".*[sp]");
    }

    String change() {
        String table = dice.pick(tables);
        return switch (dice.below(8)) {
            case 0 -> "DELETE FROM " + table + " WHERE p = 'x' AND k = " + value("k");
            case 1 -> "UPDATE " + table + " SET n = 3, d = 7 WHERE k = " + value("k");
            case 2 -> "FROM (SELECT * FROM t0 WHERE k = 1) picked INSERT INTO t1 SELECT * INSERT INTO t2 SELECT *";
            default -> insert(table, 4);
        };
    }

    String similarQuery() {
        if (dice.oneIn(10)) {
            return query();
        }
        List<String> from = new ArrayList<>(tables);
        List<String> where = new ArrayList<>(joins);
        where.removeIf(join -> dice.oneIn(15));
        filters.forEach(filter ->
                where.add(dice.oneIn(4) ? condition(filter.replaceFirst(".*?(a\\d\\.\\w).*", "$1")) : filter));
        List<String> known = new ArrayList<>(keys);
        if (dice.oneIn(4)) {
            from.add(dice.pick(TABLES));
            String other = "a" + tables.size();
            String link = term(known, tables.size());
            where.add(link.matches("a\\d\\.\\w") ? link + " = " + other + link.substring(2) : other + ".k = 1");
            known.addAll(List.of(other + ".p", other + ".n"));
        }
        where.addAll(few(2, () -> condition(term(known, from.size()))));
        Collections.shuffle(where, dice.random());
        List<String> by = dice.oneIn(3)
                ? keys
                : few(2, () -> dice.oneIn(6) ? function(term(known, from.size())) : term(known, from.size()));
        if (!grouped && !by.isEmpty() && dice.oneIn(2)) {
            return select(by, from, where, List.of(), "");
        }
        List<String> asked = dice.some(2, () -> switch (dice.below(grouped ? 8 : 1)) {
            case 0, 1 -> call(term(known, from.size()));
            case 2 -> dice.pick(calls).replaceFirst("^sum", "avg");
            case 3 ->
                dice.pick(calls)
                        .replaceFirst("( FILTER.*)?$", " FILTER (WHERE " + condition(term(known, from.size())) + ")");
            default -> dice.pick(calls);
        });
        String end = dice.oneIn(3) && !by.isEmpty() ? dice.word(" WITH ROLLUP", " WITH CUBE") : "";
        return select(
                concat(by, asked), from, where, by, end + (dice.oneIn(4) ? " HAVING count(*) > " + dice.below(3) : ""));
    }

    private static String select(
            List<String> items, List<String> from, List<String> where, List<String> by, String ending) {
        return IntStream.range(0, items.size())
                        .mapToObj(index -> items.get(index) + " AS c" + index)
                        .collect(joining(", ", "SELECT ", ""))
                + IntStream.range(0, from.size())
                        .mapToObj(index -> from.get(index) + " a" + index)
                        .collect(joining(", ", " FROM ", ""))
                + (where.isEmpty() ? "" : " WHERE " + String.join(" AND ", where))
                + (by.isEmpty() ? "" : " GROUP BY " + String.join(", ", by))
                + ending;
    }

    private String insert(String table, int rows) {
        Supplier<String> row = () -> COLUMNS.stream()
                .map(column -> dice.oneIn(7) ? "NULL" : value(column))
                .collect(joining(", ", "(", ")"));
        return "INSERT INTO " + table + " VALUES " + String.join(", ", dice.some(rows, row));
    }

    private String join(int left, int right) {
        String column = dice.word("k", "k", "p", "f", "c", "n");
        return "a" + left + "." + column + (dice.oneIn(8) ? " <=> " : " = ") + "a" + right + "."
                + (column.equals("n") ? "k" : column);
    }

    private String column(int tableCount) {
        return "a" + dice.below(tableCount) + "." + dice.pick(COLUMNS);
    }

    /** Mostly something that the view keeps. */
    private String term(List<String> known, int tableCount) {
        return known.isEmpty() || dice.oneIn(12) ? column(tableCount) : dice.pick(known);
    }

    private String function(String term) {
        return dice.word("concat('<', cast(%s AS STRING), '>')", "(%s IS NULL)", "length(cast(%s AS STRING))")
                .formatted(term);
    }

    private String condition(String term) {
        if (!term.matches("a\\d\\.\\w")) {
            return term + dice.word(" IS NULL", " IS NOT NULL");
        }
        String column = term.substring(3);
        return switch (dice.below(9)) {
            case 0 -> term + dice.word(" IS NULL", " IS NOT NULL", " IS NOT NULL");
            case 1 ->
                term + dice.word(" IN (", " NOT IN (") + String.join(", ", dice.some(3, () -> value(column))) + ")";
            case 2 -> "(" + condition(term) + " OR " + condition(dice.oneIn(2) ? term : column(1)) + ")";
            case 3 -> term + " BETWEEN " + value(column) + " AND " + value(column);
            default -> term + dice.word(" = ", " <> ", " < ", " <= ", " > ", " >= ") + value(column);
        };
    }

    private String call(String term) {
        boolean numeric = term.matches("a\\d\\.[nbdwfsk]");
        String call = numeric && dice.oneIn(2)
                ? dice.word("sum(%s)", "avg(%s)", "sum(DISTINCT %s)")
                : dice.word("min(%s)", "max(%s)", "count(%s)", "count(DISTINCT %s)");
        return call.formatted(term) + (dice.oneIn(10) ? " FILTER (WHERE " + condition(column(1)) + ")" : "");
    }

    private String value(String column) {
        return dice.pick(requireNonNull(VALUES.get(column)));
    }

    private List<String> few(int most, Supplier<String> maker) {
        return Stream.generate(maker).limit(dice.below(most + 1)).distinct().toList();
    }

    private static List<String> concat(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
