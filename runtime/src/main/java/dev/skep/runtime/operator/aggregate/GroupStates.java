package dev.skep.runtime.operator.aggregate;

import dev.skep.runtime.aggregate.Accumulator;
import dev.skep.runtime.aggregate.AggregateError;
import dev.skep.runtime.aggregate.Aggregates;
import dev.skep.runtime.expression.Expression;
import dev.skep.runtime.memory.MemoryAccount;
import dev.skep.runtime.plan.AggregateCall;
import dev.skep.runtime.settings.Settings;
import dev.skep.runtime.vector.Batch;
import dev.skep.runtime.vector.BatchBuilder;
import dev.skep.runtime.vector.LongVector;
import dev.skep.runtime.vector.Selection;
import dev.skep.runtime.vector.Values;
import dev.skep.runtime.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The states of all of a step's calls, for groups numbered from 0. */
final class GroupStates {
    private static final long ALWAYS_ALLOWED_BYTES = 64 << 20;

    private final List<AggregateCall> calls;
    private final Accumulator[] accumulators;
    private @Nullable BatchBuilder written;

    GroupStates(List<AggregateCall> calls, Settings settings) {
        this.calls = calls;
        accumulators = calls.stream()
                .map(call -> Aggregates.bind(call.function(), call.arguments(), settings)
                        .accumulator())
                .toArray(Accumulator[]::new);
    }

    void reserve(int groups) {
        for (Accumulator accumulator : accumulators) {
            accumulator.reserve(groups);
        }
    }

    /** Adds each row to its group, or with no groups given, to group 0. */
    void add(Batch rows, int @Nullable [] groups) {
        for (int i = 0; i < accumulators.length; i++) {
            AggregateCall call = calls.get(i);
            Batch arguments = arguments(call, rows);
            int[] targets = groups;
            if (call.filter() != AggregateCall.NO_FILTER) {
                Selection passing = whereTrue((LongVector) rows.flat(call.filter()));
                arguments = arguments.select(passing);
                targets = groups == null ? null : passing.of(groups);
            }
            accumulators[i].read(arguments);
            if (targets == null) {
                accumulators[i].addRun(0, 0, arguments.size());
            } else {
                accumulators[i].addEach(targets, arguments.size());
            }
        }
    }

    /** Merges the states that are the last columns of each row into its group. */
    void merge(Batch rows, int[] groups) {
        for (int i = 0; i < accumulators.length; i++) {
            accumulators[i].merge(groups, rows.flat(rows.width() - accumulators.length + i));
        }
    }

    void reset(int groups) {
        for (Accumulator accumulator : accumulators) {
            for (int group = 0; group < groups; group++) {
                accumulator.reset(group);
            }
        }
    }

    long bytes() {
        long total = 0;
        for (Accumulator accumulator : accumulators) {
            total += accumulator.bytes();
        }
        return total;
    }

    /** Fails if the states, which are one group's and so cannot spill, have outgrown the whole budget. */
    void checkFit(MemoryAccount memory) {
        long allowed = Math.max(memory.limit(), ALWAYS_ALLOWED_BYTES);
        if (bytes() > allowed) {
            throw AggregateError.GROUP_TOO_LARGE.of(allowed >> 20);
        }
    }

    /** A column for each call, with the results or the states of a run of groups. Valid until the next call, which must ask for the same of the two. */
    Batch write(boolean results, int from, int count) {
        if (written == null) {
            written = new BatchBuilder(calls.stream()
                    .map(results ? AggregateCall::resultType : AggregateCall::stateType)
                    .toList());
        }
        written.clear();
        written.reserve(count);
        Vector[] columns = new Vector[accumulators.length];
        for (int i = 0; i < columns.length; i++) {
            accumulators[i].write(results, from, count, written.column(i));
            columns[i] = written.column(i).build();
        }
        return Batch.of(count, columns);
    }

    private static Batch arguments(AggregateCall call, Batch rows) {
        Batch arguments = Batch.of(rows.size());
        for (Expression argument : call.arguments()) {
            arguments = arguments.beside(
                    argument instanceof Expression.Constant constant
                            ? Batch.of(rows.size(), Values.constant(constant.type(), constant.value(), rows.size()))
                            : rows.project(((Expression.Input) argument).index()));
        }
        return arguments;
    }

    private static Selection whereTrue(LongVector condition) {
        int[] rows = new int[condition.size()];
        int count = 0;
        for (int row = 0; row < rows.length; row++) {
            rows[count] = row;
            count += condition.isNull(row) ? 0 : (int) condition.values()[row];
        }
        return Selection.of(rows, count);
    }
}
