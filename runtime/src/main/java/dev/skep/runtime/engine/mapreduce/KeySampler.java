package dev.skep.runtime.engine.mapreduce;

import dev.skep.runtime.code.UserFunction;
import dev.skep.runtime.engine.exchange.KeySample;
import dev.skep.runtime.engine.task.Piece;
import dev.skep.runtime.engine.task.Sink;
import dev.skep.runtime.expression.Expression;
import dev.skep.runtime.expression.ExpressionCompiler;
import dev.skep.runtime.operator.Demand;
import dev.skep.runtime.operator.TaskContext;
import dev.skep.runtime.operator.scan.Split;
import dev.skep.runtime.plan.Exchange;
import dev.skep.runtime.plan.Pipeline;
import dev.skep.runtime.plan.Source;
import dev.skep.runtime.plan.Stage;
import dev.skep.runtime.plan.StageGraph;
import dev.skep.runtime.plan.Step;
import dev.skep.runtime.vector.Batch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds out in the server which keys a job will shuffle, before it starts. A small input is read whole. Of a large one,
 * the first rows of a few splits from all over it are.
 */
final class KeySampler {
    private static final long WHOLE_INPUT = 64 << 20;
    private static final int PLACES = 32;
    private static final long ROWS_PER_PLACE = 1 << 17;

    /** How often the steps may be given a batch, so that one that multiplies its rows cannot hold up the job. */
    private static final int MOST_BATCHES = 100_000;

    private final StageGraph graph;
    private final FinishedStages finished;
    private final KeySample sample = new KeySample();
    private final Stage stage;
    private int batches;

    /** Ends the sampling with what there is. */
    private static final class Enough extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    /** Prepares to sample a stage that has a hash exchange. */
    KeySampler(StageGraph graph, FinishedStages finished, Stage stage) {
        this.graph = graph;
        this.finished = finished;
        this.stage = stage;
    }

    KeySample ofFinished() {
        spaced(finished.parts(stage.id())).forEach(part -> part.forEach(this::add));
        return sample;
    }

    /**
     * Runs the stage on some of its input, but for a pipeline that needs all of it. The sample is empty if a rerun map might
     * make other values: spreading goes by more than the keys, so the reducers would then lose or repeat rows.
     */
    KeySample ofTrial(List<Stage> sides, TaskContext context) {
        if (Stream.concat(Stream.of(stage), Placement.besides(graph, stage))
                .flatMap(Stage::steps)
                .anyMatch(step -> mayVary(step, context.expressions()))) {
            return sample;
        }
        List<Pipeline> pipelines = stage.pipelines().stream()
                .filter(pipeline -> Division.isIrrelevantTo(pipeline.steps(), graph))
                .toList();
        Map<Integer, Iterable<Batch>> given = new HashMap<>();
        sides.forEach(side -> given.put(side.id(), finished.rows(side.id())));
        TaskRunner runner = new TaskRunner(graph, context, this::countBatch, given, List.of(), pipelines);
        try {
            for (Pipeline pipeline : pipelines) {
                run(pipeline, runner);
            }
            return sample;
        } catch (Enough enough) {
            return sample;
        }
    }

    private void run(Pipeline pipeline, TaskRunner runner) {
        Sink sink = Sink.of(this::add, () -> {});
        if (pipeline.source() instanceof Source.Input input) {
            List<Iterable<Batch>> parts = spaced(finished.parts(input.stage()));
            runner.run(pipeline, parts.stream().map(part -> Piece.of(0, part)).toList(), sink);
        } else if (pipeline.source() instanceof Source.Scan scan) {
            boolean small = ScanCost.of(scan) <= WHOLE_INPUT;
            List<Split> splits = spaced(Split.of(scan, small ? Long.MAX_VALUE : scan.bytes() / PLACES));
            runner.run(
                    small || scan.rowsPerFile() >= 0
                            ? pipeline
                            : new Pipeline(scan.limitedTo(ROWS_PER_PLACE), pipeline.steps()),
                    splits.stream().map(split -> Piece.of(0, split)).toList(),
                    sink);
        }
    }

    private Demand add(Batch batch) {
        sample.add(batch, ((Exchange.Hash) stage.exchange()).keys());
        return Demand.MORE;
    }

    private void countBatch() {
        if (++batches > MOST_BATCHES) {
            throw new Enough();
        }
    }

    /** Only users' code can: the built-in random functions are seeded for each task. */
    private static boolean mayVary(Step step, ExpressionCompiler compiler) {
        if (step instanceof Step.Project project) {
            return mayVary(project.columns(), compiler);
        }
        if (step instanceof Step.Generate generate) {
            return UserFunction.isNamedBy(generate.function()) || mayVary(generate.arguments(), compiler);
        }
        return step instanceof Step.Transform;
    }

    private static boolean mayVary(List<Expression> values, ExpressionCompiler compiler) {
        return values.stream()
                .anyMatch(value -> value instanceof Expression.Call call && UserFunction.isNamedBy(call.name())
                        ? !compiler.isDeterministic(call)
                        : mayVary(value.operands(), compiler));
    }

    private static <T> List<T> spaced(List<T> items) {
        int count = Math.min(PLACES, items.size());
        return IntStream.range(0, count)
                .mapToObj(place -> items.get((int) ((2L * place + 1) * items.size() / (2L * count))))
                .toList();
    }
}
