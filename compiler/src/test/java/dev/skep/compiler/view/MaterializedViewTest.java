package dev.skep.compiler.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.compiler.session.Session;
import dev.skep.compiler.testing.FaultyWarehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When a query reads a view and when it must not, and what a REBUILD reads. */
class MaterializedViewTest {
    private static final Pattern SCAN = Pattern.compile("Scan \\w+\\.(\\w+)");
    private static final String BY_YARD = "SELECT yard, sum(jars) FROM crops GROUP BY yard";
    private static final AtomicInteger DATABASES = new AtomicInteger();

    private static FaultyWarehouse warehouse;
    private Session session;

    @TempDir
    java.nio.file.Path folder;

    @BeforeAll
    static void open(@TempDir java.nio.file.Path temporary) {
        warehouse = new FaultyWarehouse(temporary);
    }

    @AfterAll
    static void close() {
        warehouse.close();
    }

    @BeforeEach
    void createTables() {
        session = warehouse.session();
        String database = "apiary" + DATABASES.incrementAndGet();
        run(
                "CREATE DATABASE " + database,
                "USE " + database,
                "CREATE EXTERNAL TABLE crops (yard STRING, hive INT, kilos DECIMAL(6,2), jars INT) LOCATION '"
                        + folder.toUri() + "'",
                "INSERT INTO crops VALUES ('north', 1, 10.5, 20), ('north', 1, 3.25, NULL), ('north', 2, NULL, 5), ('south', 3, 7, 14)",
                "CREATE TABLE yards (yard STRING, county STRING)",
                "INSERT INTO yards VALUES ('north', 'Kent'), ('south', 'Kent'), ('south', 'Essex')");
    }

    @AfterEach
    void closeSession() {
        session.close();
    }

    @Test
    void anAggregateViewAnswersWhatFollowsFromItsGroups() {
        view(
                "SELECT yard, hive, sum(kilos) k, count(kilos) weighed, count(*) n, max(jars) most FROM crops WHERE jars > 0 GROUP BY yard, hive");
        readsOnly(
                "summary",
                "SELECT hive, yard, count(1) FROM crops WHERE 0 < jars GROUP BY hive, yard HAVING max(jars) > 5");
        readsOnly("summary", "SELECT yard, avg(kilos), max(jars) FROM crops WHERE jars > 0 AND hive < 3 GROUP BY yard");
        readsOnly("summary", "SELECT count(*), count(DISTINCT hive), min(yard) FROM crops WHERE jars > 0 AND hive > 9");
        readsOnly(
                "summary",
                "SELECT upper(yard), hive, sum(kilos) FROM crops WHERE jars > 0 GROUP BY CUBE (upper(yard), hive)");
        readsOnly(
                "summary yards",
                "SELECT county, sum(kilos) FROM yards y JOIN crops c ON c.yard = y.yard WHERE jars > 0 GROUP BY county");
        readsOnly("crops", "SELECT yard, count(*) FROM crops GROUP BY yard");
        readsOnly("crops", "SELECT yard, count(*) FROM crops WHERE jars > 5 GROUP BY yard");
        readsOnly("crops", "SELECT yard, min(jars) FROM crops WHERE jars > 0 GROUP BY yard");
    }

    @Test
    void aJoinViewAnswersNarrowerQueries() {
        view("SELECT c.yard, county, jars FROM crops c JOIN yards y ON c.yard = y.yard WHERE jars BETWEEN 5 AND 50");
        readsOnly("summary", "SELECT y.yard, jars + 1 FROM yards y, crops c WHERE y.yard = c.yard AND jars IN (5, 14)");
        readsOnly(
                "summary",
                "SELECT county, avg(jars) FROM crops JOIN yards USING (yard) WHERE jars > 5 AND jars < 30 GROUP BY county");
        readsOnly("crops yards", "SELECT county FROM crops JOIN yards USING (yard) WHERE jars > 5");
        readsOnly("crops yards", "SELECT hive FROM crops JOIN yards USING (yard) WHERE jars = 5");
        readsOnly("crops yards", "SELECT county FROM crops LEFT JOIN yards USING (yard) WHERE jars = 5");
    }

    @Test
    void aViewIsNotReadWhereTheOrderOfRowsDecidesTheAnswer() {
        view("SELECT yard, jars FROM crops WHERE jars > 0 ORDER BY jars");
        readsOnly("summary", "SELECT jars FROM crops WHERE jars > 1");
        readsOnly("crops", "SELECT jars FROM crops WHERE jars > 1 LIMIT 1");
        readsOnly("crops", "SELECT collect_list(jars) FROM crops WHERE jars > 1");
        readsOnly("crops", "SELECT yard, collect_list(jars) FROM crops WHERE jars > 1 GROUP BY ROLLUP (yard)");
    }

    @Test
    void anotherProgramsChangeIsSeenAtOnce() throws IOException {
        view("SELECT yard, sum(jars) jars FROM crops GROUP BY yard");
        java.nio.file.Path file = Files.writeString(folder.resolve("more"), "west\u00014\u00011\u00017\n");
        readsOnly("crops", BY_YARD);
        rebuild();
        readsOnly("summary", BY_YARD);

        FileTime written = Files.getLastModifiedTime(file);
        Files.writeString(file, "west\u00014\u00011\u00018\n");
        Files.setLastModifiedTime(file, FileTime.fromMillis(written.toMillis() + 1));
        assertThat(run(BY_YARD)).contains("[west, 8]");
        assertThat(run("DESCRIBE FORMATTED summary").toString()).containsPattern("Outdated for Rewriting: *, Yes");
        rebuild();
        assertThat(run("DESCRIBE FORMATTED summary").toString()).containsPattern("Outdated for Rewriting: *, No");

        Files.delete(file);
        readsOnly("crops", BY_YARD);
    }

    @Test
    void aChangeOfMeaningIsSeenAtOnce() {
        run("CREATE VIEW full_crops AS SELECT * FROM crops WHERE jars > 5");
        view("SELECT yard, sum(jars) jars FROM full_crops GROUP BY yard");
        String query = BY_YARD.replace("crops", "full_crops");
        readsOnly("summary", query);
        run("SET hive.local.time.zone=Europe/Oslo");
        readsOnly("crops", query);
        run("RESET hive.local.time.zone", "ALTER VIEW full_crops AS SELECT * FROM crops WHERE jars > 0");
        readsOnly("crops", query);
        rebuild();
        readsOnly("summary", query);
        readsOnly(
                "crops",
                "SELECT yard, sum(jars) FROM crops ('serialization.null.format' = '20') WHERE jars > 0 GROUP BY yard");
        run("ALTER TABLE crops SET SERDEPROPERTIES ('serialization.null.format' = '20')");
        readsOnly("crops", query);
    }

    @Test
    void aViewOfThePresentMomentIsNeverFresh() {
        String query = "SELECT count(*) n FROM crops WHERE cast(jars AS TIMESTAMP) < current_timestamp";
        run("SET hive.strict.timestamp.conversion=false");
        view(query);
        readsOnly("crops", query);
    }

    @Test
    void onlyThePartitionsThatAQueryReadsMustBeUnchanged() {
        run("CREATE TABLE days (jars INT) PARTITIONED BY (day INT)", "INSERT INTO days VALUES (5, 1), (6, 2)");
        view("SELECT day, sum(jars) jars FROM days GROUP BY day");
        run("INSERT INTO days VALUES (7, 3)", "ALTER TABLE days DROP PARTITION (day = 1)");
        readsOnly("summary", "SELECT sum(jars) FROM days WHERE day = 2");
        readsOnly("days", "SELECT sum(jars) FROM days WHERE day >= 2");
        readsOnly("days", "SELECT sum(jars) FROM days WHERE day <= 2");
    }

    @Test
    void aQueryNeitherWaitsForAViewNorFailsWithIt() throws IOException {
        java.nio.file.Path own = folder.resolve("_summary");
        run("CREATE MATERIALIZED VIEW summary LOCATION '" + own.toUri()
                + "' AS SELECT yard, sum(jars) jars FROM crops GROUP BY yard");
        try (Session other = warehouse.session()) {
            warehouse.run(other, "LOCK TABLE " + session.database() + ".summary EXCLUSIVE");
            readsOnly("crops", BY_YARD);
        }
        readsOnly("summary", BY_YARD);
        assertThat(run("SHOW LOCKS")).isEmpty();

        run("ALTER MATERIALIZED VIEW summary DISABLE REWRITE");
        readsOnly("crops", BY_YARD);
        run("ALTER MATERIALIZED VIEW summary ENABLE REWRITE");
        Files.delete(own.resolve("000000_0"));
        readsOnly("crops", BY_YARD);
        rebuild();
        readsOnly("summary", BY_YARD);

        run("CREATE TEMPORARY TABLE crops AS SELECT 'west' AS yard, 1 AS jars");
        readsOnly("crops", BY_YARD);
        assertThatThrownBy(this::rebuild).hasMessageContaining("temporary table");
    }

    @Test
    void aSumThatOverflowedIsNotAddedUp() {
        run(
                "CREATE TABLE huge AS SELECT k, cast(v AS DECIMAL(38,0)) v FROM (VALUES (1, '6e37'), (1, '6e37'), (2, '1')) h (k, v)");
        view("SELECT k, sum(v) v FROM huge GROUP BY k");
        readsOnly("summary", "SELECT k, sum(v) FROM huge GROUP BY k");
        readsOnly("huge", "SELECT sum(v) FROM huge");
    }

    @Test
    void aRebuildAfterAppendsLeavesTheOldFilesUnread() throws IOException {
        String query =
                "SELECT yard, sum(kilos) k, count(kilos) n, round(avg(kilos), 1) mean, min(jars) least FROM crops GROUP BY yard";
        view(query);
        run("CREATE MATERIALIZED VIEW picked AS SELECT hive FROM crops WHERE jars > 5");
        assertThat(run("SHOW MATERIALIZED VIEWS")).hasSize(2).allMatch(row -> row.contains("Available for insert"));
        assertThat(run("EXPLAIN ALTER MATERIALIZED VIEW summary REBUILD"))
                .containsExactly("[This statement runs no query.]");
        run("INSERT INTO crops VALUES ('south', 3, 2, 1), ('west', 9, NULL, 6)");
        List<String> expected = run(query);

        // The old file keeps its length and time, so only reading it could tell that its rows are gone.
        java.nio.file.Path old = folder.resolve("000000_0");
        FileTime written = Files.getLastModifiedTime(old);
        Files.writeString(old, "x".repeat((int) Files.size(old)));
        Files.setLastModifiedTime(old, written);
        rebuild();
        run("ALTER MATERIALIZED VIEW picked REBUILD");
        assertThat(run("SELECT * FROM summary")).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(run("SELECT * FROM picked")).containsExactlyInAnyOrder("[1]", "[3]", "[9]");
    }

    @Test
    void everyValueComesBackFromAViewAsItWent() {
        run("""
                CREATE TABLE odd STORED AS ORC AS SELECT array(CAST(NULL AS INT)) nulls, array_except(array(1), array(1)) none,
                map('a', named_struct('B', -0.0D)) nested, TIMESTAMP '1969-12-31 23:59:59.5' moment, DATE '1582-10-10' gap,
                '\\\\N' marker, 'a\\nb\\001' lines, unhex('ff00') bytes, cast('a ' AS CHAR(4)) padded, 1 keep""");
        for (String format : List.of("ORC", "PARQUET")) {
            run(
                    "DROP MATERIALIZED VIEW IF EXISTS summary",
                    "CREATE MATERIALIZED VIEW summary STORED AS " + format + " AS SELECT * FROM odd WHERE keep = 1");
            readsOnly("summary", "SELECT * FROM odd WHERE keep = 1");
        }
        run(
                "DROP MATERIALIZED VIEW summary",
                "CREATE MATERIALIZED VIEW summary STORED AS TEXTFILE AS SELECT marker FROM odd WHERE keep = 1");
        readsOnly("odd", "SELECT marker FROM odd WHERE keep = 1");
    }

    private void view(String query) {
        run("CREATE MATERIALIZED VIEW summary AS " + query);
    }

    private void rebuild() {
        run("ALTER MATERIALIZED VIEW summary REBUILD");
    }

    /** Checks which tables a query reads, and that it gives what it does with no view. */
    private void readsOnly(String tables, String query) {
        assertThat(SCAN.matcher(run("EXPLAIN " + query).toString()).results().map(scan -> scan.group(1)))
                .as(query)
                .containsExactlyInAnyOrder(tables.split(" ", -1));
        List<String> rows = run(query);
        assertThat(rows)
                .as(query)
                .containsExactlyInAnyOrderElementsOf(run("SET hive.materializedview.rewriting=false", query));
        run("RESET hive.materializedview.rewriting");
    }

    private List<String> run(String... statements) {
        List<String> rows = List.of();
        for (String sql : statements) {
            rows = warehouse.run(session, sql);
        }
        return rows;
    }
}
