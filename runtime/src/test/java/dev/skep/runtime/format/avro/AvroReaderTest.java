package dev.skep.runtime.format.avro;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.runtime.format.BatchReader;
import dev.skep.runtime.format.catalog.StoredFormat;
import dev.skep.runtime.format.io.Codec;
import dev.skep.runtime.format.record.RecordFile;
import dev.skep.runtime.vector.Batch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AvroReaderTest {
    @Test
    void aBatchIsBoundedByItsRowsBytesHoweverWellTheyCompress(@TempDir Path folder) throws IOException {
        RecordFile file = RecordFile.of(folder.resolve("rows"), StoredFormat.AVRO, "", "a:string")
                .with(Codec.COMPRESS.key(), "true")
                .write(Collections.nCopies(10, List.of("x".repeat(Batch.TARGET_BYTES / 2))));

        try (BatchReader reader = file.open(0, Files.size(file.path()))) {
            assertThat(reader.next()).isEqualTo(2);
        }
        assertThat(file.read()).hasSize(10);
    }
}
