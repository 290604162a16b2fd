package dev.skep.server.cluster;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A statement on a table {@code (id, touches, part)}, with what it must do to the table's rows. A table that does not
 * exist counts as empty.
 *
 * @param effect from the sorted rows before to those after
 */
record Edit(String sql, UnaryOperator<List<Row>> effect) {
    /** Every write adds rows of an id of its own, so any loss, doubling or mixing shows. */
    record Row(long id, int touches, int part) {
        static List<Row> parse(Stream<String> lines) {
            return sorted(lines.map(line -> line.split("[|\t]"))
                    .map(cells ->
                            new Row(Long.parseLong(cells[0]), Integer.parseInt(cells[1]), Integer.parseInt(cells[2]))));
        }

        @Override
        public String toString() {
            return "(" + id + ", " + touches + ", " + part + ")";
        }
    }

    static Edit create(String table, boolean partitioned) {
        String layout = partitioned ? ") PARTITIONED BY (part INT)" : ", part INT) STORED AS ORC";
        return new Edit("CREATE TABLE IF NOT EXISTS " + table + " (id BIGINT, touches INT" + layout, rows -> rows);
    }

    static Edit drop(String table) {
        return new Edit("DROP TABLE IF EXISTS " + table, rows -> List.of());
    }

    static Edit truncate(String table) {
        return new Edit("TRUNCATE TABLE " + table, rows -> List.of());
    }

    static Edit append(String table, List<Row> added) {
        return new Edit("INSERT INTO " + table + values(added), rows -> replace(rows, row -> false, added));
    }

    static Edit overwrite(String table, boolean partitioned, List<Row> added) {
        Predicate<Row> replaced = row -> !partitioned || added.stream().anyMatch(other -> other.part == row.part);
        return new Edit("INSERT OVERWRITE TABLE " + table + values(added), rows -> replace(rows, replaced, added));
    }

    static Edit update(String table) {
        return new Edit(
                "UPDATE " + table + " SET touches = touches + 1",
                rows -> sorted(rows.stream().map(row -> new Row(row.id, row.touches + 1, row.part))));
    }

    static Edit removePart(String table, boolean partitioned, int part) {
        String sql =
                partitioned ? "ALTER TABLE %s DROP IF EXISTS PARTITION (part = %d)" : "DELETE FROM %s WHERE part = %d";
        return new Edit(sql.formatted(table, part), rows -> replace(rows, row -> row.part == part, List.of()));
    }

    /** Two rows, in neighbouring parts. */
    static List<Row> pair(long id, int part) {
        return List.of(new Row(id, 0, part), new Row(id, 0, part + 1));
    }

    private static String values(List<Row> rows) {
        return rows.stream().map(Row::toString).collect(joining(", ", " VALUES ", ""));
    }

    private static List<Row> replace(List<Row> rows, Predicate<Row> removed, List<Row> added) {
        return sorted(Stream.concat(rows.stream().filter(removed.negate()), added.stream()));
    }

    private static List<Row> sorted(Stream<Row> rows) {
        return rows.sorted(java.util.Comparator.comparingLong(Row::id).thenComparingInt(Row::part))
                .toList();
    }
}
