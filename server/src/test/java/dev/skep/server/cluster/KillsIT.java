package dev.skep.server.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.server.cluster.Edit.Row;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills shells at random moments of their writes, each with the embedded catalog inside it. The next shell must find every
 * acknowledged write, and the one that was under way whole or not at all. {@code -Dskep.test.kills} says how many die.
 */
class KillsIT {
    private static final int KILLS = Integer.getInteger("skep.test.kills", 200);
    private static final long SEED = Long.getLong("skep.test.seed", 1);
    private static final int WRITES_PER_SHELL = 30;
    private static final List<String> TABLES = List.of("flat", "parted", "copied", "renamed");
    private static final String DONE = "done";

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path home;

    private final Random random = new Random(SEED);
    private FileSystem files;
    private org.apache.hadoop.fs.Path root;
    private long lastId;

    /** A statement, and what it does to the rows of each table. */
    private record Write(String sql, Consumer<Map<String, List<Row>>> effect) {
        static Write of(String table, Edit edit) {
            return new Write(
                    edit.sql(), tables -> tables.put(table, edit.effect().apply(tables.get(table))));
        }
    }

    @Test
    void onLocalFiles() throws Exception {
        files = FileSystem.getLocal(new Configuration()).getRaw();
        root = new org.apache.hadoop.fs.Path(home.toUri());
        killShells(Map.of());
    }

    @Test
    void onHdfs() throws Exception {
        try (Processes processes = new Processes(home)) {
            HadoopDaemons hadoop =
                    new HadoopDaemons(home, Path.of(System.getProperty("hadoop.jars")), processes, Map.of());
            hadoop.startHdfs();
            files = FileSystem.get(hadoop.configuration());
            root = files.makeQualified(Cluster.path("/"));
            killShells(Map.of("HADOOP_CONF_DIR", hadoop.configurationFolder().toString()));
        }
    }

    private void killShells(Map<String, String> environment) throws Exception {
        Map<String, List<Row>> empty = new TreeMap<>();
        TABLES.forEach(table -> empty.put(table, List.of()));
        List<Map<String, List<Row>>> possible = List.of(empty);
        int halfDone = 0;
        for (int kill = 0; kill <= KILLS; kill++) {
            List<Write> writes = kill < KILLS ? randomWrites() : lastWrites();
            Process shell = start(writes, environment);
            try (BufferedReader out = shell.inputReader()) {
                Map<String, List<Row>> tables = new TreeMap<>();
                for (String table : TABLES) {
                    tables.put(table, Row.parse(untilDone(out).stream()));
                }
                assertThat(tables)
                        .as("the tables after kill %d of seed %d, in %s", kill, SEED, home)
                        .isIn(possible);

                int acknowledged = kill < KILLS ? killSoon(shell, out) : 0;
                acknowledged += (int) out.lines().filter(DONE::equals).count();
                assertThat(shell.waitFor()).as(this::errors).isEqualTo(kill < KILLS ? 128 + 9 : 0);
                writes.subList(0, acknowledged).forEach(write -> write.effect().accept(tables));
                Map<String, List<Row>> further = new TreeMap<>(tables);
                writes.stream()
                        .skip(acknowledged)
                        .limit(1)
                        .forEach(write -> write.effect().accept(further));
                possible = List.of(tables, further);
                halfDone += leftovers().isEmpty() ? 0 : 1;
            } finally {
                shell.destroyForcibly();
            }
        }
        System.out.printf("%d kills on %s, of which %d left a write half done%n", KILLS, files.getUri(), halfDone);
        assertThat(halfDone).isGreaterThanOrEqualTo(KILLS / 10);
        assertThat(leftovers()).isEmpty();
    }

    /** Lets a few writes pass, and kills within the time that they took on average. Returns how many it let pass. */
    private int killSoon(Process shell, BufferedReader out) throws Exception {
        int passing = 1 + random.nextInt(4);
        long start = System.nanoTime();
        for (int write = 0; write < passing; write++) {
            untilDone(out);
        }
        long usual = Math.min((System.nanoTime() - start) / passing, TimeUnit.MILLISECONDS.toNanos(300));
        TimeUnit.NANOSECONDS.sleep((long) (random.nextDouble() * usual));
        // The process's own method would close its output, which may hold more acknowledgements.
        shell.toHandle().destroyForcibly();
        return passing;
    }

    /** A shell that prints each table, and then makes the writes. It says when each of these is done. */
    private Process start(List<Write> writes, Map<String, String> environment) throws IOException {
        Stream<String> reads = TABLES.stream()
                .map(table -> Edit.create(table, table.equals("parted")).sql() + "; SELECT * FROM " + table);
        Path script = Files.write(
                home.resolve("script.sql"),
                Stream.concat(reads, writes.stream().map(Write::sql))
                        .map(sql -> sql + "; SELECT '" + DONE + "';")
                        .toList());
        ProcessBuilder shell = new ProcessBuilder(Service.command(
                        Map.of("hive.metastore.warehouse.dir", path("warehouse").toString()),
                        "sql",
                        "-S",
                        "-f",
                        script.toString()))
                .redirectError(home.resolve("errors").toFile());
        shell.environment().putAll(environment);
        shell.environment().put("SKEP_DATA", home.resolve("skep").toString());
        shell.environment().put("SKEP_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -Xmx512m");
        return shell.start();
    }

    private List<Write> randomWrites() throws IOException {
        List<Write> writes = new ArrayList<>();
        while (writes.size() < WRITES_PER_SHELL) {
            boolean partitioned = random.nextBoolean();
            String table = partitioned ? "parted" : "flat";
            List<Row> rows = Edit.pair(++lastId, random.nextInt(3));
            writes.addAll(
                    switch (random.nextInt(10)) {
                        case 0, 1 -> List.of(Write.of(table, Edit.append(table, rows)));
                        case 2 -> List.of(Write.of(table, Edit.overwrite(table, partitioned, rows)));
                        case 3 -> List.of(Write.of(table, Edit.update(table)));
                        case 4 -> List.of(Write.of(table, Edit.removePart(table, partitioned, random.nextInt(4))));
                        case 5 -> List.of(Write.of(table, Edit.truncate(table)));
                        case 6 -> List.of(toBothTables(rows));
                        case 7 -> List.of(load(rows.get(0)));
                        case 8 -> List.of(Write.of("copied", Edit.drop("copied")), copy(table));
                        default ->
                            List.of(
                                    Write.of("renamed", Edit.drop("renamed")),
                                    rename(),
                                    Write.of("copied", Edit.create("copied", false)));
                    });
        }
        return writes;
    }

    /** The next write to a table clears away what was staged in it. */
    private List<Write> lastWrites() {
        return TABLES.stream()
                .map(table -> Write.of(table, Edit.append(table, Edit.pair(++lastId, 0))))
                .toList();
    }

    private static Write toBothTables(List<Row> rows) {
        String sql =
                "FROM (SELECT explode(array(%d, %d)) AS part) parts INSERT INTO flat SELECT %d, 0, part INSERT OVERWRITE TABLE parted SELECT %<d, 0, part"
                        .formatted(
                                rows.get(0).part(),
                                rows.get(1).part(),
                                rows.get(0).id());
        return new Write(
                sql,
                Write.of("flat", Edit.append("flat", rows))
                        .effect()
                        .andThen(Write.of("parted", Edit.overwrite("parted", true, rows))
                                .effect()));
    }

    private Write load(Row row) throws IOException {
        org.apache.hadoop.fs.Path file = path("deliveries/" + row.id());
        try (OutputStream out = files.create(file)) {
            out.write((row.id() + "\0010\n").getBytes(StandardCharsets.UTF_8));
        }
        return new Write(
                "LOAD DATA INPATH '" + file + "' OVERWRITE INTO TABLE parted PARTITION (part = " + row.part() + ")",
                Write.of("parted", Edit.overwrite("parted", true, List.of(row))).effect());
    }

    private static Write copy(String table) {
        return new Write(
                "CREATE TABLE copied STORED AS ORC AS SELECT * FROM " + table,
                tables -> tables.put("copied", tables.get(table)));
    }

    private static Write rename() {
        return new Write(
                "ALTER TABLE copied RENAME TO renamed",
                tables -> tables.put("renamed", tables.put("copied", List.of())));
    }

    private List<String> untilDone(BufferedReader out) throws IOException {
        List<String> lines = new ArrayList<>();
        for (String line = out.readLine(); !DONE.equals(line); line = out.readLine()) {
            assertThat(line).as(this::errors).isNotNull();
            lines.add(line);
        }
        return lines;
    }

    private List<FileStatus> leftovers() throws IOException {
        return List.of(files.globStatus(path(
                "{warehouse/*/_skep/staging-*,warehouse/_skep/intent-*,warehouse/.dropped-*,deliveries/.skep-*}")));
    }

    private org.apache.hadoop.fs.Path path(String relative) {
        return new org.apache.hadoop.fs.Path(root, relative);
    }

    private String errors() {
        return org.assertj.core.api.Assertions.contentOf(home.resolve("errors").toFile());
    }
}
