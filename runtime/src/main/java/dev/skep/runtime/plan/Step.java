package dev.skep.runtime.plan;

import dev.skep.runtime.code.Script;
import dev.skep.runtime.expression.Expression;
import dev.skep.runtime.type.DataType;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One operator of a pipeline, as data. Column numbers refer to the step's input. */
public sealed interface Step extends Serializable {
    /** The step's columns, given those of its input. */
    default List<DataType> output(List<DataType> input) {
        return input;
    }

    record Filter(Expression condition) implements Step {}

    record Project(List<Expression> columns) implements Step {
        @Override
        public List<DataType> output(List<DataType> input) {
            return columns.stream().map(Expression::type).toList();
        }
    }

    /** Gives each row once for each projection, as grouping sets need. */
    record Expand(List<Project> projections) implements Step {
        @Override
        public List<DataType> output(List<DataType> input) {
            return projections.get(0).output(input);
        }
    }

    /** Skips {@code offset} of its task's rows, and passes at most {@code count}. */
    record Limit(long offset, long count) implements Step {}

    /** Sorts its task's rows, stably, and passes the first {@code limit}. */
    record Sort(List<SortKey> keys, long limit) implements Step {
        public static final long ALL = Long.MAX_VALUE;
    }

    /** May drop any row that at least {@code places} rows of its partition come strictly before, as a filter on a rank will. */
    record Shortlist(List<Integer> partitionKeys, List<SortKey> order, int places) implements Step {}

    /**
     * Groups its task's rows. It gives the keys, then for each call its result or, in the partial phase, one column of
     * state. With no keys it gives one row even for no input.
     */
    record Aggregate(Phase phase, List<Integer> keys, List<AggregateCall> calls) implements Step {
        /** What the step takes and gives. */
        public enum Phase {
            /** Arguments to states. It may give a group any number of times. */
            PARTIAL,
            /** States to fewer states. It too may give a group any number of times. */
            COMBINING,
            /** States to results. Each call's state is in the column that the partial phase put it in. */
            FINAL,
            /** Arguments to results, where a task has whole groups. */
            WHOLE;

            public boolean takesStates() {
                return this == COMBINING || this == FINAL;
            }

            public boolean givesStates() {
                return this == PARTIAL || this == COMBINING;
            }
        }

        @Override
        public List<DataType> output(List<DataType> input) {
            return Stream.concat(
                            keys.stream().map(input::get),
                            calls.stream().map(call -> phase.givesStates() ? call.stateType() : call.resultType()))
                    .toList();
        }
    }

    /**
     * Looks up each row (the probe side) among the rows of another stage (the build side), keeping the probe side's
     * order. With no keys it tries every pair. Keys that are compared have equal types.
     *
     * @param nullSafe for each key, whether NULL matches NULL
     * @param condition what a pair must also satisfy, over the probe columns and then the build columns
     */
    record Join(
            JoinKind kind,
            int buildStage,
            List<DataType> buildTypes,
            List<Integer> probeKeys,
            List<Integer> buildKeys,
            List<Boolean> nullSafe,
            @Nullable Expression condition)
            implements Step {
        @Override
        public List<DataType> output(List<DataType> input) {
            return switch (kind) {
                case INNER, LEFT, RIGHT, FULL ->
                    Stream.concat(input.stream(), buildTypes.stream()).toList();
                case SEMI, ANTI -> input;
                case BUILD_SEMI, BUILD_ANTI -> buildTypes;
                case MARK, NULL_AWARE_MARK ->
                    Stream.concat(input.stream(), Stream.of(DataType.BOOLEAN)).toList();
            };
        }
    }

    /** Adds a column for each call. Its task's rows must be whole partitions, sorted by the partition keys and then the order. */
    record Window(List<Integer> partitionKeys, List<SortKey> order, List<WindowCall> calls) implements Step {
        @Override
        public List<DataType> output(List<DataType> input) {
            return Stream.concat(input.stream(), calls.stream().map(WindowCall::type))
                    .toList();
        }
    }

    /**
     * Gives each row beside each row that a table function makes of it.
     *
     * @param outer whether a row that makes none is kept, with NULLs
     */
    record Generate(String function, List<Expression> arguments, List<DataType> generated, boolean outer)
            implements Step {
        @Override
        public List<DataType> output(List<DataType> input) {
            return Stream.concat(input.stream(), generated.stream()).toList();
        }
    }

    /** Gives some columns of its task's rows to a script, and gives the script's rows in their place. */
    record Transform(Script script, List<Integer> arguments, List<DataType> made) implements Step {
        @Override
        public List<DataType> output(List<DataType> input) {
            return made;
        }
    }

    /** Writes its task's rows to staged files, and gives a {@link WrittenFile} row for each. */
    record Write(WriteTarget target) implements Step {
        @Override
        public List<DataType> output(List<DataType> input) {
            return WrittenFile.TYPES;
        }
    }
}
