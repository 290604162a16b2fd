package dev.skep.compiler.optimize;

import dev.skep.compiler.algebra.Aggregation;
import dev.skep.compiler.algebra.Parts;
import dev.skep.compiler.algebra.Plan;
import dev.skep.compiler.algebra.Plan.Aggregate;
import dev.skep.compiler.algebra.Plan.Filter;
import dev.skep.compiler.algebra.Plan.Generate;
import dev.skep.compiler.algebra.Plan.GroupingSets;
import dev.skep.compiler.algebra.Plan.Limit;
import dev.skep.compiler.algebra.Plan.Project;
import dev.skep.compiler.algebra.Plan.Sort;
import dev.skep.compiler.algebra.Plan.Window;
import dev.skep.compiler.optimize.scalar.FunctionTraits;
import java.util.List;

/** Drops an ORDER BY whose order no reader can see. SORT BY always stays. */
public final class RemoveUnseenSorts {
    private RemoveUnseenSorts() {}

    static Plan apply(Plan plan, boolean seen) {
        if (plan instanceof Sort sort && !seen) {
            return apply(sort.input(), false);
        }
        boolean inputSeen = seesOrder(plan, seen);
        return plan.mapInputs(input -> apply(input, inputSeen));
    }

    /** Whether the order of the rows that an operator reads shows in its result. */
    public static boolean seesOrder(Plan plan, boolean ownOrderSeen) {
        if (plan instanceof Aggregate || plan instanceof GroupingSets) {
            List<Aggregation> calls = Parts.callsOf(plan);
            return FunctionTraits.dependsOnOrder(calls) || FunctionTraits.mayDependOnOrder(calls);
        }
        if (plan instanceof Window window) {
            return window.order().isEmpty();
        }
        boolean passesOrder = plan instanceof Project || plan instanceof Filter || plan instanceof Generate;
        return plan instanceof Limit || FunctionTraits.isOpaque(plan) || passesOrder && ownOrderSeen;
    }
}
