package dev.skep.compiler.optimize;

import dev.skep.compiler.algebra.Plan;
import dev.skep.runtime.expression.Expression.Input;
import java.util.List;

/** Puts other plans, which give the same rows under the same columns, in the place of parts of a statement's own. */
public interface Substitution {
    /**
     * The plan, after every replacement that pays.
     *
     * @param plan as {@link Optimizer#settle} would leave it
     * @param wanted those of its columns that are read
     */
    Plan apply(Plan plan, List<Input> wanted);
}
