package dev.skep.server.protocol;

import dev.skep.metastore.wire.Threads;
import dev.skep.runtime.settings.Setting;
import dev.skep.runtime.settings.Settings;
import dev.skep.server.site.ServerError;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Runs so many statements at once, and lets so many more wait in the order in which they came. */
final class Turns implements AutoCloseable {
    static final Setting<Integer> MOST_RUNNING = Setting.integer(
            "hive.server2.async.exec.threads", 100, "How many statements run at once. Others wait their turn.");
    static final Setting<Integer> MOST_WAITING = Setting.integer(
            "hive.server2.async.exec.wait.queue.size", 1000, "How many statements may wait. More are refused.");

    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("statement"));
    private final Set<ClientOperation> waiting = new LinkedHashSet<>();
    private final int mostRunning;
    private final int mostWaiting;
    private int running;

    Turns(Settings site) {
        mostRunning = Math.max(1, site.get(MOST_RUNNING));
        mostWaiting = site.get(MOST_WAITING);
    }

    synchronized void take(ClientOperation statement) {
        if (running < mostRunning) {
            threads.execute(() -> runFrom(statement));
            running++;
            return;
        }
        waiting.removeIf(cancelled -> !cancelled.isRunning());
        if (waiting.size() >= mostWaiting) {
            throw ServerError.BUSY.of(running, waiting.size(), MOST_WAITING.key());
        }
        waiting.add(statement);
    }

    @Override
    public void close() {
        threads.shutdown();
    }

    private void runFrom(ClientOperation first) {
        for (ClientOperation next = first; next != null; next = pass()) {
            next.run();
        }
    }

    private synchronized @Nullable ClientOperation pass() {
        Iterator<ClientOperation> queue = waiting.iterator();
        if (!queue.hasNext()) {
            running--;
            return null;
        }
        ClientOperation next = queue.next();
        queue.remove();
        return next;
    }
}
