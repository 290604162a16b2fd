package dev.skep.compiler.statement.write;

import dev.skep.compiler.algebra.Output;
import dev.skep.compiler.command.Action;
import dev.skep.compiler.command.Run;
import dev.skep.compiler.commit.TableEdit;
import dev.skep.compiler.commit.Transaction;
import dev.skep.runtime.plan.WrittenFile;
import dev.skep.runtime.settings.Settings;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One destination of a statement's rows. */
public interface Write {
    /** The query, writing below a staging folder. */
    Output output(String stagingFolder);

    /** Its edit in a transaction, or nothing if there turns out to be nothing to write. */
    Optional<TableEdit> open(Transaction transaction);

    /** Enters the files that the query staged into the edit. */
    void record(TableEdit edit, List<WrittenFile> files);

    /** Runs the writes' queries together and enters their files, and returns how many rows those hold. */
    static long stage(Map<Write, TableEdit> edits, Run run, Settings settings) {
        List<Output> outputs = new ArrayList<>();
        edits.forEach(
                (write, edit) -> outputs.add(write.output(edit.newOutputFolder().toString())));
        List<List<WrittenFile>> written = run.write(outputs, settings);
        Iterator<List<WrittenFile>> files = written.iterator();
        edits.forEach((write, edit) -> write.record(edit, files.next()));
        return written.stream()
                .flatMap(List::stream)
                .mapToLong(WrittenFile::rows)
                .sum();
    }

    /** A statement that runs these writes together, and commits all of them or none. */
    static Action commit(List<Write> writes, Settings settings) {
        return new Action(
                List.of(), () -> writes.stream().map(write -> write.output("")).toList(), run -> {
                    try (Transaction transaction = run.transaction()) {
                        Map<Write, TableEdit> edits = new LinkedHashMap<>();
                        writes.forEach(write -> write.open(transaction).ifPresent(edit -> edits.put(write, edit)));
                        long rows = stage(edits, run, settings);
                        run.cancellation().check();
                        transaction.commit();
                        return rows;
                    }
                });
    }
}
