package dev.skep.compiler.algebra;

import dev.skep.runtime.expression.Expression;
import dev.skep.runtime.expression.Expression.Input;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A plan and some of its columns in order, any of which may repeat: an operand of a set operation, or a result. */
public record Branch(Plan plan, List<Input> columns) {
    /** The same rows, with another column in the place of each that the plan defines. Outer columns stay. */
    public Branch renamed(UnaryOperator<Input> rename) {
        Map<Input, Input> names = new HashMap<>();
        return map(new Parts() {
            @Override
            public Plan plan(Plan input) {
                return input.map(this);
            }

            @Override
            public Expression expression(Expression expression) {
                return Expressions.substitute(expression, names);
            }

            @Override
            public Input defined(Input column) {
                return names.computeIfAbsent(column, rename);
            }
        });
    }

    Branch map(Parts parts) {
        return new Branch(parts.plan(plan), parts.columns(columns));
    }
}
