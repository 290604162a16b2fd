package dev.skep.runtime.engine.mapreduce;

import dev.skep.runtime.operator.scan.Split;
import dev.skep.runtime.plan.ScanPartition;
import dev.skep.runtime.plan.Stage;
import java.io.Serializable;
import java.util.List;

/**
 * What one map task reads. The rows go to the shuffle, unless their stage is the job's own.
 *
 * @param pipeline its number within the stage, or {@link #STORED} or {@link #ALL}
 * @param partitions those of the scan that the splits number, without their files
 * @param places where each split, or all the segments, stand in the pipeline's input
 * @param whole the stages that the task runs by itself from start to end, with their files
 * @param bytes what reading the input costs
 * @param hosts where most of it lies
 */
record MapWork(
        int stage,
        int pipeline,
        List<ScanPartition> partitions,
        List<Split> splits,
        List<Segment> segments,
        List<Integer> places,
        List<Stage> whole,
        long bytes,
        List<String> hosts)
        implements Serializable {
    /** The stage has finished, and its rows are only to be shuffled. */
    static final int STORED = -1;

    /** The stage is among those that the task runs whole. */
    static final int ALL = -2;

    static MapWork reading(int stage, int pipeline, int place, List<Segment> segments) {
        long bytes = segments.stream().mapToLong(Segment::bytes).sum();
        return new MapWork(
                stage, pipeline, List.of(), List.of(), segments, List.of(place), List.of(), bytes, List.of());
    }

    static MapWork ofWholeStages(int stage, List<Stage> whole, long bytes) {
        return new MapWork(stage, ALL, List.of(), List.of(), List.of(), List.of(), whole, bytes, List.of());
    }
}
