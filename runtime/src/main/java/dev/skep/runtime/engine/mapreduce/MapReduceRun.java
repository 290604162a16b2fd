package dev.skep.runtime.engine.mapreduce;

import dev.skep.runtime.engine.Execution;
import dev.skep.runtime.engine.local.LocalRun;
import dev.skep.runtime.error.Causes;
import dev.skep.runtime.error.RunError;
import dev.skep.runtime.function.Invocation;
import dev.skep.runtime.memory.Spool;
import dev.skep.runtime.plan.Stage;
import dev.skep.runtime.plan.StageGraph;
import dev.skep.runtime.vector.Batch;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.fs.Path;

/** One statement's stages, run as MapReduce jobs with the small steps between them in the server. */
public final class MapReduceRun implements Placement.Runner {

    private final StageGraph graph;
    private final Execution execution;
    private final LocalRun server;
    private final JobScratch scratch;
    private final Map<Integer, Spool> held = new HashMap<>();
    private final Map<Integer, StoredRows> stored = new HashMap<>();
    private int expectedJobs;
    private int jobs;

    private MapReduceRun(StageGraph graph, Execution execution, LocalRun server) {
        this.graph = graph;
        this.execution = execution;
        this.server = server;
        scratch = new JobScratch(graph, execution);
        expectedJobs = Placement.expectedJobs(graph, execution.settings());
    }

    public static void run(StageGraph graph, Execution execution, LocalRun server) {
        MapReduceRun run = new MapReduceRun(graph, execution, server);
        try {
            Placement.run(graph, execution.settings(), run);
            graph.stages().forEach(stage -> server.deliver(stage, () -> run.rows(stage.id())));
        } finally {
            run.scratch.close();
        }
    }

    @Override
    public long inServer(Stage stage) {
        Spool rows = server.runOne(stage, this::rows);
        held.put(stage.id(), rows);
        return rows.bytes();
    }

    @Override
    public long asJob(Stage stage, List<Stage> mapped) {
        if (jobs++ == 0 || jobs > expectedJobs) {
            expectedJobs = Math.max(jobs, expectedJobs);
            execution.log().accept("Total jobs = " + expectedJobs);
        }
        execution.log().accept("Launching Job " + jobs + " out of " + expectedJobs);
        try {
            JobPlan plan = new JobPlanner(graph, execution.settings(), execution.hadoop(), this::store)
                    .plan(stage, mapped, (long) jobs << Invocation.JOB_SEED_SHIFT);
            JobFolder folder = new JobFolder(new Path(scratch.path(), "job-" + jobs), execution.hadoop());
            new JobWatcher(JobSetup.of(plan, execution, folder, scratch.path().getParent()), plan, folder, execution)
                    .run();
            List<JobFolder.Report> reports = folder.reports(plan.maps().size() + plan.reducers());
            reports.forEach(report -> server.misfits().addAll(report.misfits()));
            StoredRows rows = StoredRows.merge(
                    reports.stream().map(JobFolder.Report::rows).toList());
            stored.put(stage.id(), rows);
            return rows.bytes();
        } catch (IOException e) {
            throw JobError.CANNOT_RUN.of(Causes.describe(e)).causedBy(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw RunError.CANCELLED.of().causedBy(e);
        }
    }

    private Iterable<Batch> rows(int stage) {
        Spool rows = held.get(stage);
        return rows != null ? rows : Segment.read(store(stage).segments(), execution.hadoop());
    }

    /** A finished stage's rows where tasks can read them. */
    private StoredRows store(int stage) {
        return stored.computeIfAbsent(stage, id -> {
            try (ScratchWriter writer = new ScratchWriter(graph.stage(id), scratch.path(), execution.hadoop())) {
                Objects.requireNonNull(held.get(id)).forEach(writer::push);
                writer.finish();
                return writer.stored();
            } catch (IOException e) {
                throw JobError.CANNOT_RUN.of(Causes.describe(e)).causedBy(e);
            }
        });
    }
}
