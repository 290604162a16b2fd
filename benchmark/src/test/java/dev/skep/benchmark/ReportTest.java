package dev.skep.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.benchmark.Results.Failed;
import dev.skep.benchmark.Results.Timed;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    @Test
    void answersAgreeInAnyOrderAndAtAnyScale() {
        Answer ours = answer(List.of(new BigDecimal("1.50"), 0.1 + 0.2), List.of(20L, 1.0));
        assertThat(ours.agreesWith(answer(List.of(new BigDecimal("20.0"), 1.0), List.of(new BigDecimal("1.5"), 0.3))))
                .isTrue();
    }

    @Test
    void answersDifferByAValueARowOrAPairing() {
        Answer ours = answer(List.of("a", 1L), List.of("bb", 2L));
        assertThat(ours.agreesWith(answer(List.of("a", 1L), List.of("bb", 3L)))).isFalse();
        assertThat(ours.agreesWith(answer(List.of("a", 2L), List.of("bb", 1L)))).isFalse();
        assertThat(ours.agreesWith(answer(List.of("a", 1L)))).isFalse();
        assertThat(answer(List.of("a", 1.0)).agreesWith(answer(List.of("a", 1.0001))))
                .isFalse();
    }

    @Test
    void reportsRatiosAndFaultsAgainstSavedResults(@TempDir Path folder) throws IOException {
        Answer right = answer(List.of("a", 1.0));
        Map<String, Results.Outcome> ours = new LinkedHashMap<>();
        Stream.of("same", "other", "broken", "absent").forEach(name -> ours.put(name, new Timed(1, right)));
        Path saved = folder.resolve("saved");
        new Results(
                        "Them",
                        Map.of(
                                "same", new Timed(3, right),
                                "other", new Timed(5, answer(List.of("b", 1.0))),
                                "broken", new Failed("no such function")))
                .save(saved);

        Report report = new Report(new Results("Us", ours), List.of(Results.load(saved)));

        assertThat(report.table())
                .map(line -> line.replaceAll(" +", " "))
                .containsExactly(
                        "seconds Us Them",
                        "same 1.000 3.000 3.0x",
                        "other 1.000 5.000 5.0x",
                        "broken 1.000 failed",
                        "absent 1.000 -",
                        "total 4.000 8.000 4.0x");
        assertThat(report.faults())
                .containsExactly(
                        "other has different answers on Us and Them", "broken failed on Them: no such function");
    }

    private static Answer answer(List<?>... rows) {
        Answer.Tally tally = new Answer.Tally(2);
        Stream.of(rows).forEach(row -> tally.add(new ArrayList<>(row)));
        return tally.answer();
    }
}
