package dev.skep.runtime.operator.script;

import dev.skep.runtime.code.Script;
import dev.skep.runtime.error.RunError;
import dev.skep.runtime.operator.Demand;
import dev.skep.runtime.operator.Operator;
import dev.skep.runtime.operator.TaskContext;
import dev.skep.runtime.plan.Step;
import dev.skep.runtime.type.DataType;
import dev.skep.runtime.vector.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives its task's rows to a script, and passes on the script's. As in Hive, a task with no rows starts no script. */
public final class Transform implements Operator, AutoCloseable {
    private final Script script;
    private final int[] arguments;
    private final ScriptLines lines;
    private final Operator next;
    private @Nullable ScriptProcess process;
    private Demand demand = Demand.MORE;

    public Transform(Step.Transform step, List<DataType> input, TaskContext context, Operator next) {
        this.script = step.script();
        this.arguments = step.arguments().stream().mapToInt(column -> column).toArray();
        this.lines = new ScriptLines(
                script, step.arguments().stream().map(input::get).toList(), context);
        this.next = next;
    }

    @Override
    public Demand push(Batch batch) {
        if (process == null) {
            process = new ScriptProcess(script);
        }
        // The script is still working on the batch before.
        byte[] encoded = lines.encode(batch.project(arguments));
        passOnOutput(process, false);
        if (demand == Demand.ENOUGH || process.isDeaf() || process.isWriting()) {
            return Demand.ENOUGH;
        }
        process.write(encoded);
        return Demand.MORE;
    }

    @Override
    public void finish() {
        if (process != null) {
            process.endInput();
            passOnOutput(process, true);
            if (demand == Demand.MORE) {
                lines.decode(new byte[0], true, next);
            }
            close();
        }
        next.finish();
    }

    /** Ends the script, if it still runs. */
    @Override
    public void close() {
        if (process != null) {
            process.close();
            process = null;
        }
    }

    /** Goes on until the script can take more input or, if {@code toEnd}, until it has ended. */
    private void passOnOutput(ScriptProcess running, boolean toEnd) {
        try {
            while (demand == Demand.MORE && !running.isDone() && (toEnd || running.isWriting())) {
                demand = lines.decode(running.read(), false, next);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw RunError.CANCELLED.of().causedBy(e);
        }
    }
}
