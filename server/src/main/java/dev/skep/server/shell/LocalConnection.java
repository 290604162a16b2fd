package dev.skep.server.shell;

import dev.skep.compiler.session.Session;
import dev.skep.runtime.settings.Setting;
import dev.skep.runtime.type.Column;
import dev.skep.runtime.user.Identity;
import dev.skep.server.render.RowPrinter;
import dev.skep.server.session.Failure;
import dev.skep.server.session.Operation;
import dev.skep.server.session.Warehouse;
import dev.skep.server.site.Site;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A session on a warehouse in this process. */
final class LocalConnection implements Connection {
    static final Setting<Boolean> PRINT_HEADER =
            Setting.flag("hive.cli.print.header", false, "Whether the shell prints column names above the rows.");

    private final Warehouse warehouse;
    private final Session session;
    private volatile @Nullable Operation running;

    LocalConnection(Site site, String user, Map<String, String> variables) {
        // A shell is its own user, even where it shares a server's settings.
        warehouse = new Warehouse(new Site(site.hadoop(), site.settings().with(Identity.DO_AS.key(), "false")));
        session = warehouse.openSession(user);
        variables.forEach(session::setVariable);
    }

    @Override
    public Outcome execute(String sql, Rows rows, Consumer<String> log) throws IOException {
        running = null;
        try (Operation operation = warehouse.prepare(session, sql)) {
            running = operation;
            Operation.Status status = operation.run(log);
            List<Column> columns = operation.result().columns();
            if (status.failure() != null || columns.isEmpty()) {
                return new Outcome(status.failure(), status.rowsWritten(), false);
            }
            RowPrinter printer =
                    rows.open(operation.result().headings(), session.settings().get(PRINT_HEADER));
            return new Outcome(null, operation.result().print(printer), true);
        } catch (RuntimeException | Error thrown) {
            return Outcome.failed(Failure.of(thrown));
        }
    }

    @Override
    public double progress() {
        Operation operation = running;
        return operation == null ? 0 : operation.progress().share();
    }

    @Override
    public void cancel() {
        Operation operation = running;
        if (operation != null) {
            operation.cancel();
        }
    }

    /** Also called when the process is told to end, so it first gives a running statement time to clean up. */
    @Override
    public void close() {
        cancel();
        Optional.ofNullable(running).ifPresent(operation -> operation.await(Duration.ofSeconds(30)));
        try (warehouse) {
            session.close();
        }
    }
}
