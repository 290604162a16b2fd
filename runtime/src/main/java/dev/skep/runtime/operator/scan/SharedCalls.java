package dev.skep.runtime.operator.scan;

import dev.skep.runtime.expression.Expression;
import dev.skep.runtime.expression.ExpressionCompiler;
import dev.skep.runtime.plan.Source;
import dev.skep.runtime.plan.Step;
import dev.skep.runtime.type.Layout;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The calls on text that both a scan's filters and the projection after it make, as in {@code SELECT f(x) WHERE f(x) <> ''}.
 * The scan computes each once, as a column after its own, and hands it on after its outputs.
 */
public final class SharedCalls {
    private final Source.Scan scan;
    private final ExpressionCompiler expressions;
    private final Set<Expression> projected = new HashSet<>();
    private final List<Expression> calls = new ArrayList<>();
    private final List<Expression> filters;
    private final List<Step> steps;

    public SharedCalls(Source.Scan scan, List<Step> original, ExpressionCompiler expressions) {
        this.scan = scan;
        this.expressions = expressions;

        steps = new ArrayList<>(original);
        if (!scan.filters().isEmpty() && !steps.isEmpty() && steps.get(0) instanceof Step.Project project) {
            project.columns().forEach(this::noteCalls);
            filters = scan.filters().stream().map(this::inFilter).toList();
            steps.set(
                    0,
                    new Step.Project(
                            project.columns().stream().map(this::inProjection).toList()));
        } else {
            filters = scan.filters();
        }
    }

    /** The pipeline's steps, reading those columns. */
    public List<Step> steps() {
        return steps;
    }

    /** The scan's filters, reading those columns. */
    List<Expression> filters() {
        return filters;
    }

    /** What each of those columns holds, over the scan's own. */
    List<Expression> calls() {
        return calls;
    }

    private void noteCalls(Expression expression) {
        if (isOnText(expression)) {
            projected.add(overScanColumns(expression));
        }
        expression.operands().forEach(this::noteCalls);
    }

    private Expression inFilter(Expression expression) {
        if (isOnText(expression) && projected.contains(expression) && expressions.isDeterministic(expression)) {
            if (!calls.contains(expression)) {
                calls.add(expression);
            }
            return new Expression.Input(scan.columns().size() + calls.indexOf(expression), expression.type());
        }
        // A call that only some rows reach must not be made for the others.
        List<Expression> operands = new ArrayList<>(expression.operands());
        operands.subList(0, expression.unconditionalOperands().size()).replaceAll(this::inFilter);
        return expression.withOperands(operands);
    }

    private Expression inProjection(Expression expression) {
        if (calls.isEmpty()) {
            return expression;
        }
        int call = isOnText(expression) ? calls.indexOf(overScanColumns(expression)) : -1;
        return call >= 0
                ? new Expression.Input(scan.outputs().size() + call, expression.type())
                : expression.withOperands(
                        expression.operands().stream().map(this::inProjection).toList());
    }

    private Expression overScanColumns(Expression expression) {
        return expression instanceof Expression.Input input
                ? new Expression.Input(scan.outputs().get(input.index()), input.type())
                : expression.withOperands(expression.operands().stream()
                        .map(this::overScanColumns)
                        .toList());
    }

    private static boolean isOnText(Expression expression) {
        return expression instanceof Expression.Call
                && expression.operands().stream()
                        .anyMatch(operand -> operand.type().layout() == Layout.BYTES);
    }
}
