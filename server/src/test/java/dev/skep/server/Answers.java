package dev.skep.server;

import dev.skep.compiler.session.Session;
import dev.skep.server.session.Failure;
import dev.skep.server.session.Operation;
import dev.skep.server.session.Warehouse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Consumer;

/** Runs a statement in this process, as a client would see it. */
public final class Answers {
    public static final String ERROR = "error: ";

    private Answers() {}

    /** Its rows, with tabs between the values; or one line that begins with {@link #ERROR}. */
    public static List<String> of(Warehouse warehouse, Session session, String sql) throws IOException {
        return of(warehouse, session, sql, line -> {});
    }

    public static List<String> of(Warehouse warehouse, Session session, String sql, Consumer<String> log)
            throws IOException {
        try (Operation operation = warehouse.prepare(session, sql)) {
            Failure failure = operation.run(log).failure();
            if (failure != null) {
                return List.of(ERROR + failure.text());
            }
            ByteArrayOutputStream rows = new ByteArrayOutputStream();
            operation.result().print(rows);
            return rows.toString(StandardCharsets.UTF_8).lines().toList();
        } catch (RuntimeException thrown) {
            return List.of(ERROR + Failure.of(thrown).text());
        }
    }
}
