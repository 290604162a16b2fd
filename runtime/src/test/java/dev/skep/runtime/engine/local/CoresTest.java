package dev.skep.runtime.engine.local;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class CoresTest {
    private static final long LARGE = TimeUnit.SECONDS.toNanos(1);

    private final Cores cores = new Cores(1);
    private final List<String> served = new CopyOnWriteArrayList<>();

    @Test
    void aSmallStatementGoesBeforeLargeOnesThatAskedEarlier() throws InterruptedException {
        Cores.Turn running = cores.take(new AtomicLong(LARGE));
        List<Thread> threads = List.of(queue("large", LARGE), queue("larger", 2 * LARGE), queue("small", 0));

        running.close();

        for (Thread thread : threads) {
            thread.join();
        }
        assertThat(served).containsExactly("small", "large", "larger");
    }

    @Test
    void aRunningStatementMakesWayBetweenBatches() {
        try (Cores.Turn running = cores.take(new AtomicLong(LARGE))) {
            queue("other", LARGE);
            long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(10);
            while (served.isEmpty() && System.nanoTime() < deadline) {
                running.offer();
            }
            assertThat(served).containsExactly("other");
        }
    }

    private Thread queue(String name, long used) {
        Thread thread = new Thread(() -> {
            Cores.Turn turn = cores.take(new AtomicLong(used));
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
