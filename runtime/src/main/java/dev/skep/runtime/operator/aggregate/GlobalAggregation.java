package dev.skep.runtime.operator.aggregate;

import dev.skep.runtime.memory.MemoryAccount;
import dev.skep.runtime.operator.Demand;
import dev.skep.runtime.operator.Operator;
import dev.skep.runtime.plan.Step;
import dev.skep.runtime.settings.Settings;
import dev.skep.runtime.vector.Batch;

/** Aggregates all rows as one group, which exists even when there are none. */
final class GlobalAggregation implements Operator {
    private final Step.Aggregate.Phase phase;
    private final GroupStates states;
    private final MemoryAccount memory;
    private final Operator next;
    private long held;

    GlobalAggregation(Step.Aggregate step, MemoryAccount budget, Settings settings, Operator next) {
        this.phase = step.phase();
        this.next = next;
        memory = budget.child();
        states = new GroupStates(step.calls(), settings);
        states.reserve(1);
    }

    @Override
    public Demand push(Batch batch) {
        if (phase.takesStates()) {
            states.merge(batch, new int[batch.size()]);
        } else {
            states.add(batch, null);
        }
        if (states.bytes() != held) {
            states.checkFit(memory);
            held = states.bytes();
            memory.hold(held);
        }
        return Demand.MORE;
    }

    @Override
    public void finish() {
        next.push(states.write(!phase.givesStates(), 0, 1));
        memory.close();
        next.finish();
    }
}
