package dev.skep.compiler.commit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.compiler.testing.FaultyWarehouse;
import dev.skep.runtime.error.SkepException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Pauses a write at each step until its locks have lapsed and others have overtaken it. It must then have come wholly before
 * them, or wholly after, or have failed. {@code -Dskep.test.exhaustive=true} tries more writes and more overtakers.
 */
class PausedWriteTest {
    private static final String CREATE = "CREATE TABLE IF NOT EXISTS hives (frames INT) PARTITIONED BY (yard STRING)";
    private static final String ADD = CREATE + "; INSERT INTO hives VALUES (100, 'north')";

    private static FaultyWarehouse warehouse;

    @BeforeAll
    static void open(@TempDir Path folder) {
        warehouse = new FaultyWarehouse(folder);
    }

    @AfterAll
    static void close() {
        warehouse.close();
    }

    static Stream<Arguments> races() {
        List<String> writes = List.of(
                "DROP TABLE hives",
                "ALTER TABLE hives DROP IF EXISTS PARTITION (yard = 'north')",
                "INSERT INTO hives VALUES (3, 'north'), (4, 'east')",
                "INSERT OVERWRITE TABLE hives VALUES (5, 'north'), (6, 'south')",
                "UPDATE hives SET frames = frames + 10");
        List<String> overtakers = List.of(
                ADD,
                CREATE + "; INSERT OVERWRITE TABLE hives VALUES (200, 'north')",
                "DROP TABLE IF EXISTS hives; " + ADD);
        return Boolean.getBoolean("skep.test.exhaustive")
                ? writes.stream().flatMap(write -> overtakers.stream().map(others -> Arguments.of(write, others)))
                : Stream.of(
                        Arguments.of(writes.get(0), ADD),
                        Arguments.of(writes.get(1), ADD),
                        Arguments.of(writes.get(3), overtakers.get(2)));
    }

    @ParameterizedTest
    @MethodSource("races")
    void comesBeforeOrAfterThoseWhoOvertakeIt(String write, String others) {
        List<String> first = rowsAfter(write + "; " + others);
        List<String> last = rowsAfter(others + "; " + write);
        List<String> never = rowsAfter(others);
        for (int step = 0; ; step++) {
            reset();
            warehouse.faults.pause(step, () -> warehouse.run(others.split("; ")));
            List<List<String>> allowed = List.of(first, last);
            try {
                warehouse.run(write);
            } catch (SkepException failure) {
                allowed = failure.code().equals(CommitError.IN_DOUBT.code())
                        ? List.of(first, last, never)
                        : List.of(never);
            }
            if (!warehouse.faults.disarm()) {
                assertThat(step).isPositive();
                return;
            }
            assertThat(rows()).as("paused at step %d", step).isIn(allowed);
        }
    }

    private static List<String> rowsAfter(String statements) {
        reset();
        warehouse.run(statements.split("; "));
        return rows();
    }

    private static List<String> rows() {
        return warehouse.run(CREATE, "SELECT * FROM hives ORDER BY frames");
    }

    private static void reset() {
        warehouse.run("DROP TABLE IF EXISTS hives", CREATE, "INSERT INTO hives VALUES (1, 'north'), (2, 'south')");
    }
}
