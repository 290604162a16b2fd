package dev.skep.benchmark.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataFolderTest {
    @TempDir
    Path folder;

    @Test
    void theSeedDecidesTheRows() throws IOException {
        List<String> rows = rows("first", 7);
        assertThat(rows).hasSize(125).isEqualTo(rows("second", 7)).isNotEqualTo(rows("first", 8));
    }

    @Test
    void aTableIsMadeFromItsName() throws IOException {
        Table table = Table.namedIn("SELECT * FROM long_csv_3 JOIN long_ago_1")
                .reduce((a, b) -> b)
                .orElseThrow();
        assertThat(new DataFolder(folder, 0.001, 1).folderOf(table).toFile().list())
                .containsExactlyInAnyOrder("1-long-csv", "2-long-csv", "3-long-csv");
    }

    private List<String> rows(String name, long seed) throws IOException {
        return Files.readAllLines(new DataFolder(folder.resolve(name), 0.001, seed).fileOf(Shape.NESTED, Format.JSON));
    }
}
