package dev.skep.runtime.engine.mapreduce;

import dev.skep.runtime.engine.exchange.HotKeys;
import dev.skep.runtime.plan.Exchange;
import dev.skep.runtime.plan.Source;
import dev.skep.runtime.plan.Stage;
import dev.skep.runtime.plan.StageGraph;
import dev.skep.runtime.plan.Step;
import dev.skep.runtime.settings.Setting;
import dev.skep.runtime.settings.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** Lays out one job: its maps, what they shuffle, and how many reducers take it. */
final class JobPlanner {
    static final Setting<Long> BYTES_PER_REDUCER = Setting.bytes(
            "hive.exec.reducers.bytes.per.reducer",
            256_000_000,
            "A job gets a reducer for each so many bytes that it shuffles.");
    static final Setting<Integer> MOST_REDUCERS =
            Setting.integer("hive.exec.reducers.max", 1009, "The most reducers that a job gets unasked.");

    private final Placement placement;
    private final FinishedStages finished;
    private final Settings settings;
    private final Configuration hadoop;

    /** A job's plan, and the work of each of its maps. */
    record Layout(JobPlan plan, List<MapWork> maps) {}

    JobPlanner(Placement placement, FinishedStages finished, Settings settings, Configuration hadoop) {
        this.placement = placement;
        this.finished = finished;
        this.settings = settings;
        this.hadoop = hadoop;
    }

    int reducers(Work work) {
        List<Integer> shuffled = shuffledInputs(work);
        if (shuffled.isEmpty()) {
            return 0;
        }
        int asked = shuffled.stream()
                .mapToInt(id -> graph().stage(id).exchange() instanceof Exchange.Hash hash ? hash.partitions() : 0)
                .max()
                .orElse(0);
        asked = asked > 0 ? asked : settings.get(Exchange.Hash.REDUCERS);
        double bytes =
                shuffled.stream().mapToDouble(id -> placement.size(id).bytes()).sum();
        double needed = Math.ceil(bytes / Math.max(1, settings.get(BYTES_PER_REDUCER)));
        return asked > 0 ? asked : (int) Math.max(1, Math.min(settings.get(MOST_REDUCERS), needed));
    }

    Layout plan(Work work, int reducers, Map<Integer, HotKeys> hotKeys, long seed) throws IOException {
        List<Integer> shuffled = shuffledInputs(work);
        List<MapWork> maps = work.place() == Work.Place.ONE_TASK ? List.of(wholeStages(work)) : maps(work, shuffled);
        Map<Integer, byte[]> bounds = new TreeMap<>();
        for (int id : shuffled) {
            Stage input = graph().stage(id);
            if (input.exchange() instanceof Exchange.Range range) {
                bounds.put(id, finished.stored(input).bounds(input.types(), range.keys(), reducers));
            }
        }
        Map<Integer, List<Segment>> sides = new TreeMap<>();
        for (Stage side : sides(work)) {
            boolean shared = maps.size() + reducers > 1;
            sides.put(side.id(), (shared ? finished.inOneFile(side) : finished.stored(side)).segments());
        }
        JobPlan plan = new JobPlan(
                withoutFiles(graph()),
                settings,
                work.stage().id(),
                maps.size(),
                reducers,
                maps.stream().mapToLong(MapWork::bytes).sum(),
                shuffled,
                bounds,
                hotKeys,
                sides,
                seed);
        return new Layout(plan, maps);
    }

    /** The finished stages that tasks read whole: those that they must, and those that are small and filter their scans. */
    List<Stage> sides(Work work) {
        Stream<Integer> needed = work.stages()
                .flatMap(stage -> stage.inputs().stream())
                .filter(id -> work.place() == Work.Place.ONE_TASK
                        || graph().stage(id).exchange() instanceof Exchange.Broadcast);
        Stream<Integer> filters = work.stages()
                .flatMap(stage -> stage.filteringStages().stream())
                .filter(id -> JoinMethod.fitsInTasks(placement.size(id), settings));
        return Stream.concat(needed, filters)
                .distinct()
                .filter(placement::isFinished)
                .map(graph()::stage)
                .toList();
    }

    private StageGraph graph() {
        return placement.graph();
    }

    private List<Integer> shuffledInputs(Work work) {
        if (work.place() == Work.Place.ONE_TASK) {
            return List.of();
        }
        Stream<Integer> sources = work.stage().pipelines().stream()
                .flatMap(pipeline ->
                        pipeline.source() instanceof Source.Input input ? Stream.of(input.stage()) : Stream.empty());
        return Stream.concat(work.stage().joins().map(Step.Join::buildStage), sources)
                .distinct()
                .filter(id -> Placement.isShuffled(graph().stage(id)))
                .toList();
    }

    private MapWork wholeStages(Work work) {
        List<Stage> stages = Stream.concat(
                        work.stages(), work.stages().flatMap(stage -> Placement.besides(graph(), stage)))
                .toList();
        return MapWork.ofWholeStages(work.stage().id(), stages, placement.inputBytes(work));
    }

    private List<MapWork> maps(Work work, List<Integer> shuffled) throws IOException {
        MapLayout layout = new MapLayout(graph(), settings, hadoop);
        List<MapWork> maps = new ArrayList<>();
        for (int id : shuffled) {
            maps.addAll(
                    work.includes(id)
                            ? maps(graph().stage(id), layout)
                            : layout.reading(id, MapWork.STORED, segments(id), false));
        }
        maps.addAll(maps(work.stage(), layout));
        return maps;
    }

    /** The maps for each of a stage's pipelines that needs no shuffle. */
    private List<MapWork> maps(Stage stage, MapLayout layout) throws IOException {
        List<MapWork> maps = new ArrayList<>();
        for (int number = 0; number < stage.pipelines().size(); number++) {
            Source source = stage.pipelines().get(number).source();
            if (source instanceof Source.Scan) {
                maps.addAll(layout.scanning(stage, number));
            } else if (!(source instanceof Source.Input input)) {
                maps.addAll(layout.reading(stage.id(), number, List.of(), true));
            } else if (!Placement.isShuffled(graph().stage(input.stage()))) {
                boolean gathered = graph().stage(input.stage()).exchange() instanceof Exchange.Gather;
                maps.addAll(layout.reading(stage.id(), number, segments(input.stage()), gathered));
            }
        }
        return maps;
    }

    private List<Segment> segments(int stage) throws IOException {
        return finished.stored(graph().stage(stage)).segments();
    }

    private static StageGraph withoutFiles(StageGraph graph) {
        return new StageGraph(graph.stages().stream()
                .map(stage -> stage.running(stage.pipelines().stream()
                        .map(pipeline -> pipeline.scanning(List.of()))
                        .toList()))
                .toList());
    }
}
