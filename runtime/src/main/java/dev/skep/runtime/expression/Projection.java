package dev.skep.runtime.expression;

import dev.skep.runtime.vector.Batch;
import dev.skep.runtime.vector.LongVector;
import dev.skep.runtime.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A list of expressions. What is computed more than once becomes an extra column, put in front of the input's so that
 * its index is known without the input's width.
 */
final class Projection implements Projector {
    private final ExpressionCompiler compiler;

    /** Each may read those before it. */
    private final List<Evaluator> shared = new ArrayList<>();

    private final List<Evaluator> computed = new ArrayList<>();

    /** Where each output is among the computed columns, the shared ones and the input's, side by side. */
    private final int[] outputs;

    private final Map<Expression, Integer> occurrences = new LinkedHashMap<>();
    private final Map<Expression, Integer> sharedColumns = new LinkedHashMap<>();

    Projection(List<Expression> expressions, ExpressionCompiler compiler) {
        this.compiler = compiler;
        expressions.forEach(this::count);
        occurrences.forEach((expression, count) -> {
            if (count > 1) {
                sharedColumns.put(expression, sharedColumns.size());
            }
        });
        sharedColumns.keySet().forEach(expression -> shared.add(compiler.evaluator(rewriteOperands(expression))));
        List<Expression> rewritten = expressions.stream().map(this::rewrite).toList();
        int computedCount = (int) rewritten.stream()
                .filter(each -> !(each instanceof Expression.Input))
                .count();
        outputs = new int[rewritten.size()];
        for (int i = 0; i < outputs.length; i++) {
            if (rewritten.get(i) instanceof Expression.Input input) {
                outputs[i] = computedCount + input.index();
            } else {
                outputs[i] = computed.size();
                computed.add(compiler.evaluator(rewritten.get(i)));
            }
        }
    }

    @Override
    public Batch project(Batch batch) {
        int size = batch.size();
        Batch input = batch;
        Vector[] extra = new Vector[shared.size()];
        if (extra.length > 0) {
            Arrays.fill(extra, new LongVector(0, null, new long[0]));
            for (int i = 0; i < extra.length; i++) {
                extra[i] = shared.get(i).evaluate(Batch.of(size, extra).beside(batch));
            }
            input = Batch.of(size, extra).beside(batch);
        }
        Vector[] results = new Vector[computed.size()];
        for (int i = 0; i < results.length; i++) {
            results[i] = computed.get(i).evaluate(input);
        }
        return Batch.of(size, results).beside(input).project(outputs);
    }

    /** Counts what is computed for every row, inner expressions first. */
    private void count(Expression expression) {
        List<Expression> operands = expression.operands();
        if (operands.isEmpty() || occurrences.computeIfPresent(expression, (key, count) -> count + 1) != null) {
            return;
        }
        expression.unconditionalOperands().forEach(this::count);
        Traits traits = compiler.traits(expression);
        if (traits.isDeterministic() && traits.readsColumns()) {
            occurrences.put(expression, 1);
        }
    }

    private Expression rewrite(Expression expression) {
        return rewrite(expression, sharedColumns.size());
    }

    private Expression rewriteOperands(Expression expression) {
        int available = shared.size();
        return expression.withOperands(expression.operands().stream()
                .map(operand -> rewrite(operand, available))
                .toList());
    }

    /** Reads the first so many shared columns in place of their expressions. */
    private Expression rewrite(Expression expression, int available) {
        if (sharedColumns.isEmpty()) {
            return expression;
        }
        if (expression instanceof Expression.Input input) {
            return new Expression.Input(sharedColumns.size() + input.index(), input.type());
        }
        int column = sharedColumns.getOrDefault(expression, available);
        return column < available
                ? new Expression.Input(column, expression.type())
                : expression.withOperands(expression.operands().stream()
                        .map(operand -> rewrite(operand, available))
                        .toList());
    }
}
