package dev.skep.runtime.engine.task;

import dev.skep.runtime.operator.Demand;
import dev.skep.runtime.operator.Filter;
import dev.skep.runtime.operator.Limit;
import dev.skep.runtime.operator.Operator;
import dev.skep.runtime.operator.Project;
import dev.skep.runtime.operator.TaskContext;
import dev.skep.runtime.operator.aggregate.Aggregation;
import dev.skep.runtime.operator.generate.Generation;
import dev.skep.runtime.operator.join.JoinBuild;
import dev.skep.runtime.operator.scan.Scanner;
import dev.skep.runtime.operator.scan.SharedCalls;
import dev.skep.runtime.operator.scan.Split;
import dev.skep.runtime.operator.script.Transform;
import dev.skep.runtime.operator.sort.Shortlist;
import dev.skep.runtime.operator.sort.Sort;
import dev.skep.runtime.operator.window.Window;
import dev.skep.runtime.operator.write.Write;
import dev.skep.runtime.plan.Pipeline;
import dev.skep.runtime.plan.Source;
import dev.skep.runtime.plan.Step;
import dev.skep.runtime.type.DataType;
import dev.skep.runtime.vector.Batch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One thread's run of a pipeline: its operators, from the source to a sink. Both engines run these and nothing else. */
public final class Task {
    private final Pipeline pipeline;
    private final TaskContext context;
    private final IntFunction<@Nullable JoinBuild> builds;
    private final Runnable checkpoint;

    private final List<Write> writes = new ArrayList<>();
    private final List<Transform> scripts = new ArrayList<>();
    private final Sink sink;
    private final Operator head;
    private final @Nullable SharedCalls sharedCalls;
    private @Nullable Scanner scanner;
    private Demand demand = Demand.MORE;

    /**
     * Sets up the operators.
     *
     * @param builds the finished build side of a stage: there is one for each of the pipeline's joins
     * @param betweenBatches where an engine takes turns or reports progress
     */
    public Task(
            Pipeline pipeline,
            TaskContext context,
            IntFunction<@Nullable JoinBuild> builds,
            Runnable betweenBatches,
            Sink sink) {
        this.pipeline = pipeline;
        this.context = context;
        this.builds = builds;
        this.sink = sink;
        checkpoint = () -> {
            context.cancellation().check();
            betweenBatches.run();
        };

        List<List<DataType>> inputs = new ArrayList<>(List.of(pipeline.source().types()));
        pipeline.steps().forEach(step -> inputs.add(step.output(inputs.get(inputs.size() - 1))));
        sharedCalls = pipeline.source() instanceof Source.Scan scan
                ? new SharedCalls(scan, pipeline.steps(), context.expressions())
                : null;
        List<Step> steps = sharedCalls == null ? pipeline.steps() : sharedCalls.steps();
        Operator next = new Guard(sink, checkpoint);
        for (int i = pipeline.steps().size() - 1; i >= 0; i--) {
            next = new Guard(operator(steps.get(i), inputs.get(i), next), checkpoint);
        }
        head = next;
    }

    /** A join's build side, made on this thread for so many tasks. */
    public static JoinBuild build(Step.Join join, Iterable<Batch> rows, int probers, TaskContext context) {
        JoinBuild build = new JoinBuild(join, context);
        Operator input = new Guard(build.input(), context.cancellation()::check);
        rows.forEach(input::pushAll);
        input.finish();
        build.finish(jobs -> jobs.forEach(Runnable::run));
        build.expectProbers(probers);
        return build;
    }

    /** Reads pieces until there are no more or none is wanted, and finishes. */
    public void run(Supplier<@Nullable Piece> pieces) {
        try {
            for (Piece piece; demand == Demand.MORE && (piece = pieces.get()) != null; ) {
                sink.begin(piece.sequence());
                demand = piece.feed().apply(this);
            }
            head.finish();
            context.expressions().finish();
        } finally {
            scripts.forEach(Transform::close);
            writes.forEach(Write::close);
        }
    }

    public void run(List<Piece> pieces) {
        run(new ArrayDeque<>(pieces)::poll);
    }

    Demand push(Batch batch) {
        return head.pushAll(batch);
    }

    Demand scan(Split split) {
        if (scanner == null) {
            scanner = new Scanner(
                    (Source.Scan) pipeline.source(),
                    pipeline.steps(),
                    Objects.requireNonNull(sharedCalls),
                    builds,
                    context,
                    checkpoint);
        }
        return scanner.scan(split, head);
    }

    private Operator operator(Step step, List<DataType> input, Operator next) {
        if (step instanceof Step.Filter filter) {
            return new Filter(filter, context.expressions(), next);
        }
        if (step instanceof Step.Project project) {
            return new Project(List.of(project), context.expressions(), next);
        }
        if (step instanceof Step.Expand expand) {
            return new Project(expand.projections(), context.expressions(), next);
        }
        if (step instanceof Step.Limit limit) {
            return new Limit(limit, next);
        }
        if (step instanceof Step.Sort sort) {
            return new Sort(sort, input, context, next);
        }
        if (step instanceof Step.Shortlist shortlist) {
            return new Shortlist(shortlist, input, context, next);
        }
        if (step instanceof Step.Aggregate aggregate) {
            return Aggregation.create(aggregate, input, context, next);
        }
        if (step instanceof Step.Join join) {
            return Objects.requireNonNull(builds.apply(join.buildStage())).probe(input, context, next);
        }
        if (step instanceof Step.Window window) {
            return new Window(window, input, context, next);
        }
        if (step instanceof Step.Generate generate) {
            return Generation.create(generate, input, context, next);
        }
        if (step instanceof Step.Transform transform) {
            Transform script = new Transform(transform, input, context, next);
            scripts.add(script);
            return script;
        }
        Write write = new Write(((Step.Write) step).target(), input, context, next);
        writes.add(write);
        return write;
    }

    /** Stands before each operator: it stops a cancelled task, and spares the operator empty and unwanted batches. */
    private static final class Guard implements Operator {
        private final Operator operator;
        private final Runnable checkpoint;
        private Demand demand = Demand.MORE;

        Guard(Operator operator, Runnable checkpoint) {
            this.operator = operator;
            this.checkpoint = checkpoint;
        }

        @Override
        public Demand push(Batch batch) {
            checkpoint.run();
            if (batch.size() > 0 && demand == Demand.MORE) {
                demand = operator.push(batch);
            }
            return demand;
        }

        @Override
        public void finish() {
            operator.finish();
        }
    }
}
