package dev.skep.runtime.operator.generate;

import dev.skep.runtime.code.UserFunction;
import dev.skep.runtime.expression.Expression;
import dev.skep.runtime.function.Argument;
import dev.skep.runtime.function.Invocation;
import dev.skep.runtime.function.table.BoundTableFunction;
import dev.skep.runtime.function.table.Expansion;
import dev.skep.runtime.function.table.TableFunctions;
import dev.skep.runtime.operator.Demand;
import dev.skep.runtime.operator.Operator;
import dev.skep.runtime.operator.PortionedProjector;
import dev.skep.runtime.operator.TaskContext;
import dev.skep.runtime.plan.Step;
import dev.skep.runtime.type.DataType;
import dev.skep.runtime.vector.Batch;
import dev.skep.runtime.vector.LongVector;
import dev.skep.runtime.vector.Selection;
import java.util.List;

/** Gives each row beside each row that a table function makes of it. Neither is copied until someone reads it. */
public final class Generation implements Operator {
    private final PortionedProjector arguments;
    private final BoundTableFunction function;
    private final boolean outer;
    private final Operator next;
    private final int[] inputRows = new int[Batch.MAX_ROWS];
    private final int[] madeRows = new int[Batch.MAX_ROWS];
    private final long[] numbers = new long[Batch.MAX_ROWS];

    private Generation(PortionedProjector arguments, BoundTableFunction function, boolean outer, Operator next) {
        this.arguments = arguments;
        this.function = function;
        this.outer = outer;
        this.next = next;
    }

    public static Operator create(Step.Generate step, List<DataType> input, TaskContext task, Operator next) {
        List<Argument> known =
                step.arguments().stream().map(Expression::asArgument).toList();
        if (UserFunction.isNamedBy(step.function())) {
            return new UserGeneration(UserFunction.inPlan(step.function()), known, step, input, task, next);
        }
        BoundTableFunction function = TableFunctions.bind(new Invocation(step.function(), known, task.settings()));
        return new Generation(
                new PortionedProjector(step.arguments(), task.expressions()), function, step.outer(), next);
    }

    @Override
    public Demand push(Batch batch) {
        return arguments.project(batch, this::expand);
    }

    private Demand expand(Batch batch, Batch values) {
        Expansion expansion = function.body().expand(values);
        int step = expansion.run() == Expansion.Run.REPEATED ? 0 : 1;
        int size = 0;
        for (int row = 0; row < batch.size(); row++) {
            long count = expansion.count().applyAsLong(row);
            int start = count > 0 ? expansion.start().applyAsInt(row) : Selection.MISSING;
            for (long number = 0; number < count || number == 0 && outer; number++) {
                inputRows[size] = row;
                madeRows[size] = start + (int) number * step;
                numbers[size++] = number;
                if (size == Batch.MAX_ROWS) {
                    if (emit(batch, expansion, size) == Demand.ENOUGH) {
                        return Demand.ENOUGH;
                    }
                    size = 0;
                }
            }
        }
        return size == 0 ? Demand.MORE : emit(batch, expansion, size);
    }

    private Demand emit(Batch input, Expansion expansion, int size) {
        Batch rows = input.select(Selection.of(inputRows, size));
        Selection made = new Selection(madeRows, size, outer);
        if (expansion.run() == Expansion.Run.NUMBERED) {
            rows = rows.beside(Batch.of(size, new LongVector(size, made.nulls(null), numbers)));
        }
        return next.push(rows.beside(expansion.made().select(made)));
    }

    @Override
    public void finish() {
        next.finish();
    }
}
