package dev.skep.compiler.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.skep.compiler.session.Session;
import dev.skep.compiler.testing.Faults;
import dev.skep.compiler.testing.FaultyWarehouse;
import dev.skep.runtime.error.SkepException;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TransactionalTableTest {
    @TempDir
    java.nio.file.Path folder;

    @Test
    void readsOriginalFilesBasesAndDeltasButWritesNothing() {
        try (FaultyWarehouse warehouse = new FaultyWarehouse(folder)) {
            warehouse.run(
                    "CREATE EXTERNAL TABLE hives (id INT, queen STRING) STORED AS ORC LOCATION '"
                            + folder.resolve("hives").toUri() + "'",
                    "INSERT INTO hives VALUES (1, 'Ada'), (2, 'Bea')",
                    "INSERT INTO hives VALUES (3, 'Cleo'), (4, 'Dot')",
                    events("delta_0000001_0000001_0000", "0, 1L, 0L, 1L, named_struct('id', 5, 'queen', 'Eve')"),
                    events("delete_delta_0000002_0000002_0000", "2, 0L, 2L, 2L, named_struct('id', 0, 'queen', '')"));
            makeTransactional(warehouse, "default");
            assertThat(warehouse.run("SELECT queen FROM hives WHERE id > 1"))
                    .containsExactly("[Bea]", "[Dot]", "[Eve]");
            assertThat(warehouse.run("CREATE TABLE copy AS SELECT * FROM hives", "SELECT count(*) FROM copy"))
                    .containsExactly("[4]");
            for (String change : List.of(
                    "INSERT INTO hives VALUES (6, 'Fay')",
                    "DELETE FROM hives",
                    "ALTER TABLE hives CONCATENATE",
                    "ALTER TABLE hives ADD COLUMNS (frames INT)")) {
                assertThatThrownBy(() -> warehouse.run(change)).hasMessageContaining("managed by Hive's transactions");
            }

            warehouse.run(events("base_0000003", "0, 3L, 0L, 3L, named_struct('id', 7, 'queen', 'Gem')"));
            assertThat(warehouse.run("SELECT * FROM hives")).containsExactly("[7, Gem]");
        }
    }

    @Test
    void aConversionThatIsKilledAtAnyStepLosesNothingAndCanBeRepeated() {
        String convert = "ALTER TABLE %s.hives SET TBLPROPERTIES ('transactional' = 'false')";
        try (FaultyWarehouse warehouse = new FaultyWarehouse(folder)) {
            boolean killed = true;
            for (int step = 0; killed; step++) {
                String database = "step" + step;
                warehouse.run(
                        "CREATE DATABASE " + database,
                        "USE " + database,
                        "CREATE TABLE hives (id INT NOT NULL) PARTITIONED BY (yard STRING) STORED AS ORC",
                        "INSERT INTO hives VALUES (1, 'north')",
                        "ALTER TABLE hives ADD PARTITION (yard = 'empty')");
                makeTransactional(warehouse, database);
                warehouse.faults.arm(Faults.Mode.CRASH, step);
                catchThrowableOfType(SkepException.class, () -> warehouse.run(convert.formatted(database)));
                killed = warehouse.faults.disarm();

                // Any statement that takes a lock settles what is left.
                warehouse.run("USE " + database, "CREATE TABLE bystander (id INT)", convert.formatted(database));
                assertThat(warehouse.run(
                                "USE " + database, "INSERT INTO hives VALUES (2, 'north')", "SELECT id FROM hives"))
                        .containsExactly("[1]", "[2]");
                assertThat(warehouse.run("SHOW PARTITIONS " + database + ".hives"))
                        .containsExactly("[yard=empty]", "[yard=north]");
                assertThat(warehouse.run("SELECT id FROM " + database + ".hives__original"))
                        .containsExactly("[1]");
                assertThatThrownBy(() -> warehouse.run("INSERT INTO " + database + ".hives VALUES (NULL, 'north')"))
                        .hasMessageContaining("NOT NULL");
            }
        }
    }

    private static void makeTransactional(FaultyWarehouse warehouse, String database) {
        try (Session session = warehouse.session()) {
            Table table = session.catalog().table(database, "hives").orElseThrow();
            table.putToParameters("transactional", "true");
            session.catalog().alterTable(table);
        }
    }

    /** A statement that writes one event: its operation, the write and number of its row, its own write, and the row. */
    private String events(String name, String event) {
        return "CREATE EXTERNAL TABLE " + name + " STORED AS ORC LOCATION '"
                + folder.resolve("hives/" + name).toUri() + "' AS "
                + "SELECT operation, originalTransaction, 536870912 AS bucket, rowId, currentTransaction, `row` "
                + "FROM (SELECT stack(1, " + event
                + ") AS (operation, originalTransaction, rowId, currentTransaction, `row`)) event";
    }
}
