package dev.skep.compiler.optimize;

import static dev.skep.compiler.algebra.Expressions.conjuncts;

import dev.skep.compiler.algebra.Branch;
import dev.skep.compiler.algebra.JoinType;
import dev.skep.compiler.algebra.Output;
import dev.skep.compiler.algebra.Parts;
import dev.skep.compiler.algebra.Plan;
import dev.skep.compiler.algebra.Plan.Apply;
import dev.skep.compiler.algebra.Plan.Filter;
import dev.skep.compiler.algebra.Plan.Join;
import dev.skep.compiler.algebra.PlanColumns;
import dev.skep.compiler.optimize.cost.Estimator;
import dev.skep.compiler.optimize.join.OrderJoins;
import dev.skep.compiler.optimize.lower.LowerDistinctAggregates;
import dev.skep.compiler.optimize.lower.LowerSetOperations;
import dev.skep.compiler.optimize.lower.LowerSubqueries;
import dev.skep.compiler.optimize.scalar.FunctionTraits;
import dev.skep.compiler.optimize.scalar.Simplifier;
import dev.skep.runtime.engine.EngineChoice;
import dev.skep.runtime.settings.Setting;
import dev.skep.runtime.settings.Settings;
import java.util.List;
import java.util.Optional;

/** Rewrites a statement's plans into ones that can be cut into stages, and that cost little. The order of the rules is here. */
public final class Optimizer {
    public static final Setting<Boolean> OPTIONAL_REWRITES = Setting.flag(
            "skep.optimize",
            true,
            "Whether to make the rewrites that only save time. Turn it off to find out whether one of them causes a wrong answer.");

    private final PlanColumns columns;
    private final FunctionTraits functions;
    private final Simplifier simplifier;
    private final boolean optional;

    public Optimizer(PlanColumns columns, FunctionTraits functions, Settings settings) {
        this.columns = columns;
        this.functions = functions;
        this.simplifier = new Simplifier(functions);
        this.optional = settings.get(OPTIONAL_REWRITES);
    }

    /** The rewrites that need no estimates. They leave no {@link Apply} or {@link SetOperation}, and settle which files are read. */
    public List<Output> normalize(List<Output> outputs, Optional<? extends Substitution> views) {
        PlanForest forest = lower(new PlanForest(outputs));
        if (optional) {
            forest = reduce(forest);
            if (views.isPresent()) {
                forest = substitute(forest, views.get());
            }
            forest = forest.transform(PushLimits::apply).transform(new PruneFiles(functions)::apply);
        }
        return forest.rewrite(PruneColumns::apply).outputs();
    }

    /** A query in the form in which a {@link Substitution} meets it: with its conditions in place, and its scans unpruned. */
    public Branch settle(Branch rows) {
        return reduce(lower(new PlanForest(List.of(new Output(rows)))))
                .rewrite(PruneColumns::apply)
                .outputs()
                .get(0)
                .rows();
    }

    /** The rewrites that go by cost. They leave no DISTINCT call, and no column that nothing reads. */
    public List<Output> optimize(List<Output> normalized, Estimator estimator, EngineChoice engine) {
        PlanForest forest = new PlanForest(normalized);
        if (optional) {
            forest = forest.rewriteUpwards(plan -> OrderJoins.apply(plan, estimator, functions));
        }
        forest = forest.transform(plan -> LowerDistinctAggregates.apply(plan, columns, functions));

        if (optional) {
            forest = forest.transform(new AggregateBeforeJoins(columns, functions, estimator)::apply)
                    .transform(new ComputeOnce(columns, functions, estimator)::apply)
                    .rewriteUpwards(
                            plan -> plan.transform(new ReduceLargeSides(columns, functions, estimator, engine)::apply));
        }
        return forest.transform(this::simplify).rewrite(PruneColumns::apply).outputs();
    }

    private PlanForest lower(PlanForest analyzed) {
        MatchDefaultPartitions defaults = new MatchDefaultPartitions();
        PlanForest forest = analyzed.rewriteUpwards(plan -> plan.transform(defaults::apply))
                .transform(new LowerSetOperations(columns)::apply)
                .transform(this::simplify);
        if (forest.trees().stream().noneMatch(tree -> tree.contains(Apply.class::isInstance))) {
            return forest;
        }
        // A subquery that is computed for each distinct outer value should meet as few of them as it can.
        return (optional ? forest.rewrite(new PushFilters(functions, simplifier, false)::apply) : forest)
                .rewriteUpwards(plan -> plan.transform(new LowerSubqueries(columns, functions)::apply))
                .transform(this::simplify);
    }

    private PlanForest reduce(PlanForest lowered) {
        return InlineSharedQueries.apply(lowered, columns, functions)
                .rewriteUpwards(plan -> MergeAggregates.apply(plan, columns, functions, simplifier))
                .rewrite(RemoveRenames::apply)
                .rewrite(PruneColumns::apply)
                .rewrite((plan, wanted) -> RemoveUnseenSorts.apply(plan, true))
                .rewrite((plan, wanted) -> new StrengthenOuterJoins(simplifier).apply(plan))
                .rewrite(new PushFilters(functions, simplifier, true)::apply)
                .transform(RemoveEmptyInputs::apply)
                .rewrite(RemoveRenames::apply);
    }

    private PlanForest substitute(PlanForest reduced, Substitution views) {
        return reduced.rewrite(PruneColumns::apply)
                .rewrite((plan, wanted) -> views.apply(plan, wanted.columns()))
                .transform(this::simplify)
                .rewrite(RemoveRenames::apply)
                .rewrite(new PushFilters(functions, simplifier, false)::apply);
    }

    private Plan simplify(Plan plan) {
        if (plan instanceof Filter filter) {
            return Filter.of(filter.input(), conjuncts(simplifier.condition(filter.condition())));
        }
        if (plan instanceof Join join && join.type() != JoinType.NULL_AWARE_MARK) {
            return plan.map(Parts.expressionsBy(simplifier::condition));
        }
        return plan.map(Parts.expressionsBy(simplifier::value));
    }
}
