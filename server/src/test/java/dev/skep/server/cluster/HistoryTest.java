package dev.skep.server.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.server.cluster.Edit.Row;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The checker of concurrent writes finds what it is there to find. */
class HistoryTest {
    private static final List<Row> ROWS = Edit.pair(1, 0);

    @Test
    void aReadDuringAWriteSeesAllOfItOrNone() {
        assertThat(flaw(true, List.of(List.of(), ROWS), ROWS)).isEmpty();
        assertThat(flaw(true, List.of(ROWS.subList(0, 1)), ROWS)).isPresent();
        assertThat(flaw(true, List.of(ROWS, List.of()), ROWS)).isPresent();
    }

    @Test
    void anAcknowledgedWriteIsThereAndAFailedOneIsNot() {
        assertThat(flaw(true, List.of(), List.of())).isPresent();
        assertThat(flaw(false, List.of(), ROWS)).isPresent();
        assertThat(flaw(false, List.of(), List.of())).isEmpty();
    }

    private static Optional<String> flaw(boolean acknowledged, List<List<Row>> during, List<Row> after) {
        History history = new History();
        int write = history.begin();
        during.forEach(seen -> history.read(history.begin(), seen));
        if (acknowledged) {
            history.wrote(write, Edit.append("t", ROWS), true);
        }
        history.read(history.begin(), after);
        return history.flaw();
    }
}
