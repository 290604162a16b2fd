package dev.skep.runtime.plan;

import dev.skep.runtime.type.DataType;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * A source and the steps that its rows go through. An engine runs it as any number of tasks, each with operators of its
 * own, so a step sees only its task's share of the rows: what that share is, the source's {@link Exchange} says.
 */
public record Pipeline(Source source, List<Step> steps) implements Serializable {
    public List<Step.Join> joins() {
        return steps.stream()
                .filter(Step.Join.class::isInstance)
                .map(Step.Join.class::cast)
                .toList();
    }

    public boolean runsScript() {
        return steps.stream().anyMatch(Step.Transform.class::isInstance);
    }

    public boolean writes() {
        return steps.stream().anyMatch(Step.Write.class::isInstance);
    }

    /** The columns that the last step gives. */
    public List<DataType> types() {
        List<DataType> types = source.types();
        for (Step step : steps) {
            types = step.output(types);
        }
        return types;
    }

    public Pipeline before(int step) {
        return new Pipeline(source, List.copyOf(steps.subList(0, step)));
    }

    public List<Step> from(int step) {
        return List.copyOf(steps.subList(step, steps.size()));
    }

    public Pipeline followedBy(List<Step> more) {
        return new Pipeline(source, Stream.concat(steps.stream(), more.stream()).toList());
    }

    /** The same over other partitions, if it scans. */
    public Pipeline scanning(List<ScanPartition> partitions) {
        return source instanceof Source.Scan scan ? new Pipeline(scan.over(partitions), steps) : this;
    }
}
