package dev.skep.runtime.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.runtime.settings.Settings;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;

class EngineChoiceTest {
    private static final long GB = 1L << 30;

    private final Configuration hadoop = new Configuration(false);

    @Test
    void withNoClusterEverythingStays() {
        assertThat(choose(100 * GB, List.of())).isEqualTo("LOCAL no cluster is configured");
    }

    @Test
    void withAClusterTheInputAndTheLoadDecide() {
        hadoop.set("mapreduce.framework.name", "yarn");

        assertThat(choose(9 * GB, List.of())).isEqualTo("MAPREDUCE that is over skep.engine.local.max.input");
        assertThat(choose(3 * GB, List.of(7 * GB))).isEqualTo("LOCAL that is within skep.engine.local.max.input");
        assertThat(choose(3 * GB, List.of(7 * GB, 3 * GB))).isEqualTo("MAPREDUCE the server is busy with 2 statements");
        assertThat(choose(GB / 100, Collections.nCopies(50, 8 * GB))).startsWith("LOCAL");
    }

    private String choose(long input, List<Long> load) {
        EngineChoice.Verdict verdict = EngineChoice.choose(Settings.DEFAULTS, hadoop, input, load);
        return verdict.engine() + " " + verdict.reason();
    }
}
