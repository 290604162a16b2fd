package dev.skep.server.shell;

import dev.skep.runtime.vector.Batch;
import dev.skep.server.render.Heading;
import dev.skep.server.render.RowPrinter;
import dev.skep.server.session.Failure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where the shell sends its statements. */
interface Connection extends AutoCloseable {
    /** What a statement came to: a failure, or else the rows it returned or wrote, which are -1 if it does neither. */
    record Outcome(@Nullable Failure failure, long rows, boolean returned) {
        static Outcome failed(Failure failure) {
            return new Outcome(failure, -1, false);
        }
    }

    /** Where a statement's rows go, if it has a result. */
    interface Rows {
        /** Starts a result. {@code headerAsked} says whether the session has set {@code hive.cli.print.header}. */
        RowPrinter open(List<Heading> headings, boolean headerAsked) throws IOException;
    }

    Outcome execute(String sql, Rows rows, Consumer<String> log) throws IOException;

    /** How far the running statement has come, from 0 to 1. Any thread may call. */
    double progress();

    /** Stops the statement that is running, if one is. Any thread may call. */
    void cancel();

    @Override
    void close() throws IOException;

    /** The first column of a statement's rows, of which there are none if it fails. */
    default List<String> list(String sql) throws IOException {
        List<String> values = new ArrayList<>();
        RowPrinter collector = new RowPrinter() {
            @Override
            public void print(Batch rows) {
                for (int row = 0; row < rows.size(); row++) {
                    values.add(Objects.toString(RowPrinter.cell(rows, 0, row), ""));
                }
            }

            @Override
            public void finish() {}
        };
        execute(sql, (headings, headerAsked) -> collector, line -> {});
        return values;
    }
}
