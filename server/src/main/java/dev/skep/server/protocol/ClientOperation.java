package dev.skep.server.protocol;

import dev.skep.server.session.Operation;
import dev.skep.server.site.Durations;
import java.time.Duration;
import java.util.concurrent.Future;
import org.apache.hive.service.rpc.thrift.THandleIdentifier;
import org.jspecify.annotations.Nullable;

/** A statement that a client has open, with its log. */
final class ClientOperation {
    private final THandleIdentifier handle;
    private final ClientSession owner;
    private final Operation operation;
    private final OperationLog log;
    private final Duration timeLimit;
    private @Nullable Future<?> alarm;
    private volatile long lastUsed = System.nanoTime();

    ClientOperation(THandleIdentifier handle, ClientSession owner, Operation operation) {
        this.handle = handle;
        this.owner = owner;
        this.operation = operation;
        this.log = new OperationLog(operation.settings());
        this.timeLimit = operation.settings().get(Clients.QUERY_TIMEOUT);
    }

    THandleIdentifier handle() {
        return handle;
    }

    ClientSession owner() {
        return owner;
    }

    Operation operation() {
        return operation;
    }

    OperationLog log() {
        return log;
    }

    /** What its own settings allow it; zero for no limit. */
    Duration timeLimit() {
        return timeLimit;
    }

    boolean hasResultSet() {
        return !operation.result().columns().isEmpty();
    }

    boolean isRunning() {
        return operation.status().state() == Operation.State.RUNNING;
    }

    /** Waits so long for the statement to end, and tells whether that was in vain. */
    boolean runsOnAfter(Duration patience) {
        return operation.await(patience).state() == Operation.State.RUNNING;
    }

    void run() {
        log.add("Executing command(queryId=" + operation.id() + ")");
        operation.run(log::add);
        touch();
        dropAlarm();
    }

    /** Keeps what will time the statement out only while it runs, since the alarm holds on to all of it. */
    synchronized void setAlarm(Future<?> pending) {
        alarm = pending;
        if (!isRunning()) {
            dropAlarm();
        }
    }

    void close() {
        operation.close();
        dropAlarm();
    }

    void touch() {
        lastUsed = System.nanoTime();
        owner.touch();
    }

    boolean hasExpired(Duration whenIdle) {
        return !isRunning() && Durations.hasPassed(whenIdle, lastUsed);
    }

    private synchronized void dropAlarm() {
        if (alarm != null) {
            alarm.cancel(false);
        }
    }
}
