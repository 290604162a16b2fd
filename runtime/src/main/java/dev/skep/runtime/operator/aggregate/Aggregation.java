package dev.skep.runtime.operator.aggregate;

import dev.skep.runtime.operator.Operator;
import dev.skep.runtime.operator.TaskContext;
import dev.skep.runtime.plan.Step;
import dev.skep.runtime.type.DataType;
import java.util.List;

/** Chooses the operator for a {@link Step.Aggregate}. */
public final class Aggregation {
    private Aggregation() {}

    public static Operator create(Step.Aggregate step, List<DataType> input, TaskContext context, Operator next) {
        if (step.keys().isEmpty()) {
            return new GlobalAggregation(step, context.memory(), context.settings(), next);
        }
        return step.phase().givesStates()
                ? new ConstantKeyRouter(step, input, context.memory(), context.settings(), next)
                : new CompleteAggregation(step, input, context, next, 0);
    }
}
