package dev.skep.compiler.stage;

import dev.skep.runtime.engine.EngineChoice;
import dev.skep.runtime.plan.StageGraph;

/**
 * A statement's plan, ready to run. The rows of each output are the result with that output's index.
 *
 * @param engine never AUTO
 * @param reason why {@code auto} chose it; empty if the user did
 * @param inputBytes the size of the files that it reads
 */
public record QueryPlan(
        StageGraph graph, EngineChoice engine, String reason, long inputBytes, Annotations annotations) {}
