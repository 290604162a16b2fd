package dev.skep.server.cluster;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A TRANSFORM script that passes rows on unchanged, but holds up the first task that runs it until it is opened. */
final class Gate {
    private final Cluster cluster;
    private final Path folder;

    /** @param passing how many rows get through before the task is held up */
    Gate(Cluster cluster, int passing) throws IOException {
        this.cluster = cluster;
        this.folder = Files.createTempDirectory(cluster.home, "gate");
        Files.writeString(folder.resolve("script"), """
                cd '%s'
                mkdir first 2>/dev/null || exec cat
                cat >rows
                head -n %d rows
                echo $$ >draft && mv draft arrived
                until [ -e open ]; do sleep 0.2; done
                tail -n +%d rows
                """.formatted(folder, passing, passing + 1));
    }

    /** A query for the column {@code n} of a table. */
    String selectFrom(String table) {
        return "SELECT TRANSFORM (n) USING 'sh " + folder.resolve("script") + "' AS (n INT) FROM " + table;
    }

    /** The JVM of the task that is held up, once there is one. */
    ProcessHandle awaitTask() throws Exception {
        Path arrived = folder.resolve("arrived");
        cluster.processes.await("a task to reach " + folder, () -> Files.exists(arrived));
        ProcessHandle script = ProcessHandle.of(
                        Long.parseLong(Files.readString(arrived).strip()))
                .orElseThrow();
        return Stream.iterate(script, process -> process.parent().orElseThrow())
                .filter(process -> process.info().command().orElse("").endsWith("/java"))
                .findFirst()
                .orElseThrow();
    }

    void open() throws IOException {
        Files.writeString(folder.resolve("open"), "");
    }
}
