package dev.skep.runtime.operator.scan;

import dev.skep.runtime.expression.Expression;
import dev.skep.runtime.expression.ExpressionCompiler;
import dev.skep.runtime.operator.join.KeyFilter;
import dev.skep.runtime.vector.Batch;
import dev.skep.runtime.vector.Selection;
import java.util.function.Function;
import java.util.stream.IntStream;

/** One test that a scan puts its rows to, and how well it has done. */
final class ScanFilter {
    private static final int TRIAL_ROWS = 8 * Batch.MAX_ROWS;

    private final int[] columns;
    private final Function<Batch, Selection> test;
    private long tested;
    private long passed;

    private ScanFilter(int[] columns, Function<Batch, Selection> test) {
        this.columns = columns;
        this.test = test;
    }

    static ScanFilter of(Expression condition, ExpressionCompiler expressions) {
        return new ScanFilter(columnsOf(condition), expressions.selector(condition)::select);
    }

    static ScanFilter of(int column, KeyFilter keys) {
        return new ScanFilter(new int[] {column}, batch -> keys.select(batch.column(column)));
    }

    int[] columns() {
        return columns;
    }

    Selection select(Batch batch) {
        Selection rows = test.apply(batch);
        tested += batch.size();
        passed += rows.size();
        return rows;
    }

    double passRate() {
        return tested == 0 ? 0 : (double) passed / tested;
    }

    /** Whether, after a fair trial, it drops too few rows to repay its cost. */
    boolean isFutile() {
        return tested > TRIAL_ROWS && passRate() > 0.85;
    }

    static int[] columnsOf(Expression expression) {
        return inputs(expression).distinct().toArray();
    }

    private static IntStream inputs(Expression expression) {
        return expression instanceof Expression.Input input
                ? IntStream.of(input.index())
                : expression.operands().stream().flatMapToInt(ScanFilter::inputs);
    }
}
