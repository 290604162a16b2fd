package dev.skep.runtime.plan;

import java.io.Serializable;
import java.util.List;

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
}
