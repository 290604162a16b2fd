package dev.skep.benchmark.suite;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ScriptTest {
    private static final Script SCRIPT = new Script("""
            -- A remark.
            -- name: plain
            SELECT CAST(1 AS STRING);
            -- spark:

            -- name: shaped
            SELECT [[sum($price)]] FROM $shape_orc_2 GROUP BY $tag
            -- trino:
            SELECT 2 FROM $shape_orc_2
            """);

    @Test
    void eachDialectGetsItsOwnWording() {
        assertThat(SCRIPT.trials(Dialect.HIVE).get(0)).isEqualTo(Trial.query("plain", "SELECT CAST(1 AS STRING)"));
        assertThat(SCRIPT.trials(Dialect.TRINO))
                .map(Trial::timed)
                .startsWith("SELECT CAST(1 AS VARCHAR)", "SELECT 2 FROM narrow_orc_2");
        assertThat(SCRIPT.trials(Dialect.SPARK))
                .map(Trial::name)
                .containsExactly("shaped/narrow", "shaped/wide", "shaped/nested", "shaped/long");
    }

    @Test
    void operandsFollowTheShape() {
        List<Trial> trials = SCRIPT.trials(Dialect.HIVE);
        assertThat(trials.get(2).timed())
                .startsWith("SELECT sum(price1), sum(price2), ")
                .endsWith("sum(price12) FROM wide_orc_2 GROUP BY tag1");
        assertThat(trials.get(3).timed()).isEqualTo("SELECT sum(item.price) FROM nested_orc_2 GROUP BY labels['tag']");
    }
}
