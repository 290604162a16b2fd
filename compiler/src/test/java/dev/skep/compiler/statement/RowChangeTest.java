package dev.skep.compiler.statement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.compiler.testing.FaultyWarehouse;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** UPDATE, DELETE, MERGE and COMPACT, in every format that Skep writes. */
class RowChangeTest {
    private static final String SERDE = "ROW FORMAT SERDE 'org.apache.hadoop.hive.";

    private static FaultyWarehouse warehouse;

    @BeforeAll
    static void open(@TempDir java.nio.file.Path folder) {
        warehouse = new FaultyWarehouse(folder);
    }

    @AfterAll
    static void close() {
        warehouse.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "STORED AS TEXTFILE",
                "STORED AS SEQUENCEFILE",
                "STORED AS RCFILE",
                "STORED AS ORC TBLPROPERTIES ('transactional' = 'true')",
                "STORED AS PARQUET",
                "STORED AS AVRO",
                "STORED AS JSONFILE",
                SERDE
                        + "serde2.OpenCSVSerde' TBLPROPERTIES ('skip.header.line.count' = '1', 'skip.footer.line.count' = '1')",
                SERDE + "serde2.MultiDelimitSerDe' WITH SERDEPROPERTIES ('field.delim' = '::')",
                SERDE + "serde2.lazybinary.LazyBinarySerDe' STORED AS SEQUENCEFILE",
                SERDE + "serde2.columnar.ColumnarSerDe' STORED AS RCFILE"
            })
    void onlyTheFilesWithAChangedRowAreReplaced(String format) {
        warehouse.run(
                "DROP TABLE IF EXISTS hives",
                "CREATE TABLE hives (id INT, queen STRING) " + format,
                "INSERT INTO hives VALUES (1, 'a'), (2, 'b, \"the old\"'), (3, '')",
                "INSERT INTO hives VALUES (4, 'd'), (5, 'e')",
                "INSERT INTO hives VALUES (6, 'f')");
        String untouched = "SELECT input__file__name FROM hives WHERE id = 6";
        List<String> before = warehouse.run(untouched);

        warehouse.run("UPDATE hives SET queen = upper(queen) WHERE id = 1", "DELETE FROM hives WHERE id = 4", """
                MERGE INTO hives h USING (VALUES (5, 'E'), (6, 'f'), (7, 'g')) s (id, queen) ON h.id = s.id
                WHEN MATCHED AND h.queen <> s.queen THEN UPDATE SET queen = s.queen
                WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.queen)""");
        assertThatThrownBy(() -> warehouse.run(
                        "MERGE INTO hives h USING (VALUES (2), (2)) s (id) ON h.id = s.id WHEN MATCHED THEN DELETE"))
                .hasMessageContaining("Cardinality violation");

        List<String> expected = List.of("[1, A]", "[2, b, \"the old\"]", "[3, ]", "[5, E]", "[6, f]", "[7, g]");
        assertThat(warehouse.run("SELECT * FROM hives ORDER BY id")).isEqualTo(expected);
        assertThat(warehouse.run(untouched)).isEqualTo(before);

        assertThat(warehouse.run(
                        "ALTER TABLE hives COMPACT 'major' AND WAIT", "SELECT DISTINCT input__file__name FROM hives"))
                .hasSize(1);
        assertThat(warehouse.run("SELECT * FROM hives ORDER BY id")).isEqualTo(expected);
    }
}
