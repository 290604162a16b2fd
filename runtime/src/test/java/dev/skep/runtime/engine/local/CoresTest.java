package dev.skep.runtime.engine.local;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class CoresTest {
    private final long now = System.nanoTime();
    private final Cores cores = new Cores(1);
    private final List<String> served = new CopyOnWriteArrayList<>();

    @Test
    void aSmallStatementGoesFirstAndThenTheOldestThatHasNotRunLong() throws InterruptedException {
        Cores.Turn running = cores.take(usage(0, 100));
        List<Thread> threads = List.of(
                queue("long-running", usage(3000, 2000)),
                queue("younger", usage(1000, 100)),
                queue("older", usage(2000, 400)),
                queue("small", usage(0, 0)));

        running.close();

        for (Thread thread : threads) {
            thread.join();
        }
        // On a slow machine the large ones' patience may have run out, which lets one of them in first.
        assertThat(served.indexOf("small")).isLessThan(2);
        assertThat(served).containsSubsequence("older", "younger", "long-running");
    }

    @Test
    void aStatementThatRunsOnMakesWayBetweenBatches() {
        try (Cores.Turn running = cores.take(usage(100, 490))) {
            queue("later", usage(0, 100));
            while (served.isEmpty() && System.nanoTime() - now < TimeUnit.SECONDS.toNanos(10)) {
                running.offer();
            }
            assertThat(served).containsExactly("later");
        }
    }

    @Test
    void oneThatHasRunForHoursDoesNotWaitForOthersToCatchUp() throws InterruptedException {
        Cores.Turn running = cores.take(usage(0, 100));
        List<Thread> threads = List.of(queue("hours", usage(0, 7_200_000)), queue("minutes", usage(0, 120_000)));

        running.close();

        for (Thread thread : threads) {
            thread.join();
        }
        assertThat(served).containsExactly("hours", "minutes");
    }

    private Cores.Usage usage(long ageMillis, long usedMillis) {
        return new Cores.Usage(
                now - TimeUnit.MILLISECONDS.toNanos(ageMillis),
                new AtomicLong(TimeUnit.MILLISECONDS.toNanos(usedMillis)));
    }

    private Thread queue(String name, Cores.Usage usage) {
        Thread thread = new Thread(() -> {
            Cores.Turn turn = cores.take(usage);
            served.add(name);
            turn.close();
        });
        thread.start();
        while (thread.getState() != Thread.State.WAITING) {
            Thread.yield();
        }
        return thread;
    }
}
