package dev.skep.compiler.stage;

import static dev.skep.compiler.algebra.Expressions.idsOf;

import dev.skep.compiler.algebra.Branch;
import dev.skep.compiler.algebra.Destination;
import dev.skep.compiler.algebra.Output;
import dev.skep.compiler.algebra.Plan;
import dev.skep.compiler.algebra.Plan.Rows;
import dev.skep.compiler.algebra.Plan.Scan;
import dev.skep.compiler.algebra.Plan.Shared;
import dev.skep.compiler.algebra.PlanColumns;
import dev.skep.compiler.algebra.SharedQuery;
import dev.skep.compiler.optimize.Optimizer;
import dev.skep.compiler.optimize.Substitution;
import dev.skep.compiler.optimize.cost.Estimator;
import dev.skep.compiler.optimize.files.Listings;
import dev.skep.compiler.optimize.scalar.FunctionTraits;
import dev.skep.compiler.session.Session;
import dev.skep.runtime.engine.EngineChoice;
import dev.skep.runtime.plan.Exchange;
import dev.skep.runtime.settings.Settings;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Turns what a statement wants into stages. It lists the files to read, so call it while the statement holds its locks. */
public final class Planner {
    private final Session session;

    private final List<Long> serverLoad;

    /** Plans for a server in which statements with these sizes of input are running. */
    public Planner(Session session, List<Long> serverLoad) {
        this.serverLoad = serverLoad;
        this.session = session;
    }

    /** Plans several outputs together, so that what they share is computed once. */
    public QueryPlan plan(PlanColumns columns, List<Output> analyzed, Optional<? extends Substitution> views) {
        Settings settings = session.settings();
        FunctionTraits functions = new FunctionTraits(settings);
        Listings listings = new Listings(session);
        Estimator estimator = new Estimator(session, listings);
        Optimizer optimizer = new Optimizer(columns, functions, settings);

        List<Output> normalized = optimizer.normalize(analyzed, views);
        long inputBytes = Leaves.of(normalized).scans.stream()
                .mapToLong(scan -> listings.of(scan.table()).bytes())
                .sum();
        EngineChoice.Verdict verdict = EngineChoice.choose(settings, session.hadoop(), inputBytes, serverLoad);
        EngineChoice engine = verdict.engine();
        List<Output> outputs = optimizer.optimize(normalized, estimator, engine);

        Stages stages = new Stages(columns, estimator, settings, engine, inputBytes);
        Stager stager =
                new Stager(stages, new ScanStager(stages, listings, functions), Leaves.of(outputs).sharedColumns);
        for (int number = 0; number < outputs.size(); number++) {
            Branch rows = outputs.get(number).rows();
            Destination destination = outputs.get(number).destination();
            Flow flow = stager.flow(rows.plan(), Wants.of(rows.columns()));
            if (destination == null) {
                stages.finish(
                        stages.project(flow, rows.columns(), rows.columns()), new Exchange.Result(number), rows.plan());
            } else {
                stages.finish(
                        new WriteStager(stages).flow(flow, rows, destination), new Exchange.Result(number), Rows.ONE);
            }
        }
        return stages.plan(verdict.reason());
    }

    /** A statement's scans, its shared queries, and the ids of the columns of those that some use reads. */
    private record Leaves(List<Scan> scans, Set<SharedQuery> shared, BitSet sharedColumns) {
        static Leaves of(List<Output> outputs) {
            Leaves leaves = new Leaves(new ArrayList<>(), new HashSet<>(), new BitSet());
            outputs.forEach(output -> leaves.find(output.rows().plan()));
            return leaves;
        }

        private void find(Plan plan) {
            if (plan instanceof Scan scan) {
                scans.add(scan);
            } else if (plan instanceof Shared use) {
                sharedColumns.or(idsOf(use.sources()));
                if (shared.add(use.query())) {
                    find(use.query().plan());
                }
            }
            plan.inputs().forEach(this::find);
        }
    }
}
