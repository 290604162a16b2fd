package dev.skep.compiler.view.match;

import dev.skep.compiler.algebra.Plan;
import dev.skep.compiler.algebra.Plan.Scan;
import dev.skep.runtime.expression.Expression;
import java.util.List;

/**
 * A plan over a view that gives the same rows as a part of a query, under the same columns.
 *
 * @param replaced the query's scans that the view stands in for
 * @param view the view's scan
 * @param added the view's columns whose values it adds up
 */
public record Substitute(Plan plan, List<Read> replaced, Read view, List<Integer> added) {
    /** A scan, and conditions that all the rows that matter satisfy. Some may read other scans too. */
    public record Read(Scan scan, List<Expression> conditions) {}
}
