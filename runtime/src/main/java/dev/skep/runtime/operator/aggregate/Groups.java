package dev.skep.runtime.operator.aggregate;

import dev.skep.runtime.hash.KeyTable;
import dev.skep.runtime.memory.MemoryAccount;
import dev.skep.runtime.operator.Demand;
import dev.skep.runtime.plan.AggregateCall;
import dev.skep.runtime.plan.Step;
import dev.skep.runtime.settings.Settings;
import dev.skep.runtime.type.DataType;
import dev.skep.runtime.vector.Batch;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The groups that an aggregation holds in memory: their keys and their states. */
final class Groups {
    private final int[] keyColumns;
    private final List<DataType> keyTypes;
    private final List<AggregateCall> calls;
    private final Settings settings;
    private final boolean merging;
    private final MemoryAccount memory;
    private @Nullable GroupKeys keys;
    private GroupStates states;
    private int[] ids = new int[0];
    private long held;

    Groups(Step.Aggregate step, List<DataType> input, MemoryAccount budget, Settings settings) {
        this.settings = settings;
        keyColumns = step.keys().stream().mapToInt(Integer::intValue).toArray();
        keyTypes = step.keys().stream().map(input::get).toList();
        calls = step.calls();
        merging = step.phase().takesStates();
        memory = budget.child();
        states = new GroupStates(calls, settings);
    }

    int size() {
        return keys == null ? 0 : keys.size();
    }

    /** Takes rows of arguments, or of states in a phase that takes those. */
    void add(Batch rows) {
        if (ids.length < rows.size()) {
            ids = new int[ids.length == 0 ? rows.size() : Batch.MAX_ROWS];
        }
        Batch given = rows.project(keyColumns);
        if (keys == null) {
            keys = new GroupKeys(keyTypes, given);
        }
        keys.insert(given, ids);
        states.reserve(keys.size());
        if (merging) {
            states.merge(rows, ids);
        } else {
            states.add(rows, ids);
        }
    }

    /** Reserves what the groups hold and what they would after doubling. False means that they may not grow. */
    boolean tryReserve() {
        long stateBytes = states.bytes();
        long bytes = keys == null ? 0 : 2 * (keys.bytes() + stateBytes);
        if (keys == null || bytes == held) {
            return true;
        }
        if (keys.isFull() || stateBytes > KeyTable.MOST_BYTES || !memory.tryHold(bytes)) {
            if (keys.size() == 1) {
                states.checkFit(memory);
            }
            memory.hold(bytes / 2);
            return false;
        }
        held = bytes;
        return true;
    }

    /** Gives the keys of every group, with its results or its states, and then forgets them all. */
    Demand drain(boolean results, Function<Batch, Demand> next) {
        GroupKeys full = keys;
        if (full == null) {
            return Demand.MORE;
        }
        long groupBytes = 1 + full.averageBytes() + states.bytes() / full.size();
        int step = (int) Math.max(1, Math.min(Batch.MAX_ROWS, 2L * Batch.TARGET_BYTES / groupBytes));
        Demand demand = Demand.MORE;
        for (int from = 0; from < full.size() && demand == Demand.MORE; from += step) {
            int count = Math.min(step, full.size() - from);
            demand = next.apply(full.keys(from, count).beside(states.write(results, from, count)));
        }
        keys = null;
        states = new GroupStates(calls, settings);
        held = 0;
        memory.hold(0);
        return demand;
    }
}
