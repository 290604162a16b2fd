package dev.skep.server.protocol;

import dev.skep.compiler.session.Session;
import dev.skep.metastore.login.Login;
import dev.skep.server.site.Durations;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hive.service.rpc.thrift.THandleIdentifier;

/** A session that a client has open, with its statements and its signs of life. */
final class ClientSession {
    private final THandleIdentifier handle;
    private final Login login;
    private final Session session;
    private final Set<ClientOperation> operations = ConcurrentHashMap.newKeySet();
    private final AtomicInteger connections = new AtomicInteger();
    private volatile long lastUsed = System.nanoTime();

    ClientSession(THandleIdentifier handle, Login login, Session session) {
        this.handle = handle;
        this.login = login;
        this.session = session;
    }

    THandleIdentifier handle() {
        return handle;
    }

    /** Where users log in, a handle is no use to any but the one who opened its session. */
    boolean belongsTo(Login caller) {
        return !login.proven() || login.user().equals(caller.user());
    }

    Session session() {
        return session;
    }

    Set<ClientOperation> operations() {
        return operations;
    }

    void touch() {
        lastUsed = System.nanoTime();
    }

    void connect() {
        connections.incrementAndGet();
    }

    /** Tells whether that was the last connection to have used this session. */
    boolean disconnect() {
        touch();
        return connections.decrementAndGet() == 0;
    }

    boolean hasExpired(Duration whenIdle, Duration whenDisconnected) {
        return connections.get() == 0 && Durations.hasPassed(whenDisconnected, lastUsed)
                || Durations.hasPassed(whenIdle, lastUsed)
                        && operations.stream().noneMatch(ClientOperation::isRunning);
    }
}
