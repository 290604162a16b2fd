package dev.skep.runtime.engine.local;

import java.util.PriorityQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Lends the process's cores to threads, a turn at a time. Statements that have had little time so far go first, so a
 * small one waits for one batch of a large one, however many of those are running. The others go in the order they ask.
 */
final class Cores {
    private static final long TURN_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    /** A statement is small until its turns add up to this. */
    private static final long SMALL_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    /** A large statement lets small ones go first only for this long, so that a flood of them cannot starve it. */
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final ReentrantLock lock = new ReentrantLock();
    private final PriorityQueue<Request> waiting =
            new PriorityQueue<>((one, other) -> Long.signum(one.due - other.due));
    private int idle;
    private volatile @Nullable Request first;

    Cores(int count) {
        idle = count;
    }

    /** Waits for a core, for a statement whose threads add their time to {@code used}. */
    Turn take(AtomicLong used) {
        return new Turn(used);
    }

    private void acquire(boolean small) {
        lock.lock();
        try {
            if (idle > 0) {
                idle--;
                return;
            }
            Request request = new Request(small);
            waiting.add(request);
            first = waiting.peek();
            while (!request.granted) {
                request.signal.awaitUninterruptibly();
            }
        } finally {
            lock.unlock();
        }
    }

    private void release() {
        lock.lock();
        try {
            Request next = waiting.poll();
            first = waiting.peek();
            if (next == null) {
                idle++;
            } else {
                next.granted = true;
                next.signal.signal();
            }
        } finally {
            lock.unlock();
        }
    }

    private final class Request {
        private final boolean small;
        private final long due;
        private final Condition signal = lock.newCondition();
        private boolean granted;

        Request(boolean small) {
            this.small = small;
            due = System.nanoTime() + (small ? 0 : PATIENCE_NANOS);
        }
    }

    /** One thread's use of a core. */
    final class Turn implements AutoCloseable {
        private final AtomicLong used;
        private boolean small;
        private long began;

        private Turn(AtomicLong used) {
            this.used = used;
            begin();
        }

        /** Lets a waiting thread have the core if its time has come, and waits to get one back. */
        void offer() {
            Request next = first;
            if (next == null) {
                return;
            }
            long now = System.nanoTime();
            // Even a small statement leaves a large one a tenth of its turn, so that the large one gets somewhere.
            if (now - began > (next.small && !small ? TURN_NANOS / 10 : TURN_NANOS)) {
                close();
                begin();
            }
        }

        @Override
        public void close() {
            used.addAndGet(System.nanoTime() - began);
            release();
        }

        private void begin() {
            small = used.get() < SMALL_NANOS;
            acquire(small);
            began = System.nanoTime();
        }
    }
}
