package dev.skep.compiler.files;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;

class FileEntryTest {
    @Test
    void aTimeInWholeSecondsMatchesTheMillisecondsWithinIt() {
        assertThat(file(7000).isStill(10, 7250)).isTrue();
        assertThat(file(7250).isStill(10, 7000)).isTrue();
        assertThat(file(8000).isStill(10, 7250)).isFalse();
    }

    @Test
    void anotherLengthOrMillisecondIsAnotherFile() {
        assertThat(file(7250).isStill(10, 7250)).isTrue();
        assertThat(file(7250).isStill(11, 7250)).isFalse();
        assertThat(file(7251).isStill(10, 7250)).isFalse();
    }

    private static FileEntry file(long modified) {
        return new FileEntry(new Path("/hives/part-0"), false, 10, modified);
    }
}
