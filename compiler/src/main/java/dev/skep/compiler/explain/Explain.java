package dev.skep.compiler.explain;

import static dev.skep.compiler.algebra.Expressions.concat;

import dev.skep.compiler.algebra.Parts;
import dev.skep.compiler.stage.QueryPlan;
import dev.skep.runtime.expression.Expression;
import dev.skep.runtime.expression.Expression.Input;
import dev.skep.runtime.expression.Expression.Or;
import dev.skep.runtime.plan.AggregateCall;
import dev.skep.runtime.plan.Exchange;
import dev.skep.runtime.plan.FileRange;
import dev.skep.runtime.plan.Pipeline;
import dev.skep.runtime.plan.Source;
import dev.skep.runtime.plan.Stage;
import dev.skep.runtime.plan.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Describes a plan: each stage in the order in which it can run, and its steps in the order in which rows pass them. */
public final class Explain {
    private final QueryPlan plan;
    private final List<String> lines = new ArrayList<>();
    private final List<List<String>> stageColumns = new ArrayList<>();

    private Explain(QueryPlan plan) {
        this.plan = plan;
    }

    public static List<String> lines(QueryPlan plan) {
        Explain explain = new Explain(plan);
        explain.lines.add("Engine: " + lowerCase(plan.engine()) + ", reading " + size(plan.inputBytes())
                + (plan.reason().isEmpty() ? "" : ", because " + plan.reason()));
        plan.graph().stages().forEach(explain::stage);
        return explain.lines;
    }

    private void stage(Stage stage) {
        lines.add("Stage " + stage.id());
        List<String> names = List.of();
        for (int index = 0; index < stage.pipelines().size(); index++) {
            if (index > 0) {
                lines.add("  Union all");
            }
            Pipeline pipeline = stage.pipelines().get(index);
            names = source(pipeline.source());
            for (Step step : pipeline.steps()) {
                List<String> given = plan.annotations().columns(step);
                // Dropping and reordering columns is no work, and would hide the steps that are.
                if (!(step instanceof Step.Project project)
                        || !project.columns().stream().allMatch(Input.class::isInstance)) {
                    add(step(step, new ExpressionText(names), given), step);
                }
                names = given;
            }
        }
        stageColumns.add(names);
        lines.add("  " + exchange(stage.exchange(), new ExpressionText(names)));
    }

    private void add(String text, Object part) {
        OptionalDouble rows = plan.annotations().rows(part);
        lines.add("  " + text + (rows.isPresent() ? "  [~" + count(Math.round(rows.getAsDouble()), "row") + "]" : ""));
    }

    /** Describes a source, and gives the names of its columns. */
    private List<String> source(Source source) {
        List<String> names = plan.annotations().columns(source);
        if (!(source instanceof Source.Scan scan)) {
            lines.add("  "
                    + (source instanceof Source.Input input
                            ? "Read stage " + input.stage()
                            : "Values: " + count(((Source.Rows) source).rows().size(), "row")));
            return names;
        }
        ExpressionText text = new ExpressionText(names);
        long files = scan.partitions().stream()
                .flatMap(partition -> partition.splits().stream())
                .map(FileRange::file)
                .distinct()
                .count();
        String partitions = scan.partitions().get(0).values().isEmpty()
                ? ""
                : count(scan.partitions().size(), "partition") + ", ";
        add(
                "Scan " + scan.name() + " (" + partitions + count(files, "file") + ")"
                        + (scan.outputs().isEmpty() ? "" : ": " + text.columns(scan.outputs())),
                scan);
        scan.filters().forEach(filter -> lines.add("    where " + text.of(filter)));
        scan.joinFilters()
                .forEach(filter -> lines.add(
                        "    where " + text.column(filter.column()) + " may be a key of stage " + filter.buildStage()));
        return Parts.each(scan.outputs(), text::column);
    }

    private String step(Step step, ExpressionText text, List<String> given) {
        if (step instanceof Step.Filter filter) {
            return "Filter " + text.of(filter.condition());
        } else if (step instanceof Step.Project project) {
            List<Expression> values = project.columns();
            return "Compute "
                    + IntStream.range(0, values.size())
                            .filter(i -> !(values.get(i) instanceof Input))
                            .mapToObj(i -> given.get(i) + " = " + text.of(values.get(i)))
                            .collect(Collectors.joining(", "));
        } else if (step instanceof Step.Expand expand) {
            return "Copy each row " + count(expand.projections().size(), "time");
        } else if (step instanceof Step.Limit limit) {
            return "Limit " + limit.count() + (limit.offset() == 0 ? "" : " offset " + limit.offset());
        } else if (step instanceof Step.Sort sort) {
            return (sort.limit() == Step.Sort.ALL ? "Sort" : "Top " + sort.limit()) + " by " + text.order(sort.keys());
        } else if (step instanceof Step.Shortlist shortlist) {
            return "Shortlist the best " + shortlist.places() + " by " + text.order(shortlist.order())
                    + (shortlist.partitionKeys().isEmpty()
                            ? ""
                            : " for each " + text.columns(shortlist.partitionKeys()));
        } else if (step instanceof Step.Aggregate aggregate) {
            return aggregate(aggregate, text);
        } else if (step instanceof Step.Join join) {
            return join(join, text);
        } else if (step instanceof Step.Window window) {
            return "Window "
                    + String.join(
                            ", ", Parts.each(window.calls(), call -> text.call(call.function(), call.arguments())))
                    + (window.partitionKeys().isEmpty() ? "" : " partition by " + text.columns(window.partitionKeys()))
                    + (window.order().isEmpty() ? "" : " order by " + text.order(window.order()));
        } else if (step instanceof Step.Transform transform) {
            return "Transform " + text.columns(transform.arguments()) + " using '"
                    + transform.script().command() + "'";
        } else if (step instanceof Step.Generate generate) {
            return "Lateral view " + (generate.outer() ? "outer " : "")
                    + text.call(generate.function(), generate.arguments());
        }
        return "Write " + given.get(0);
    }

    private static String aggregate(Step.Aggregate aggregate, ExpressionText text) {
        String keys = aggregate.keys().isEmpty() ? "" : " by " + text.columns(aggregate.keys());
        if (aggregate.phase().takesStates()) {
            return (aggregate.phase().givesStates() ? "Partly merge groups" : "Merge groups") + keys;
        }
        List<String> calls = Parts.each(
                aggregate.calls(),
                call -> text.call(call.function(), call.arguments())
                        + (call.filter() == AggregateCall.NO_FILTER ? "" : " where " + text.column(call.filter())));
        return (aggregate.phase() == Step.Aggregate.Phase.PARTIAL ? "Partly group" : "Group")
                + keys
                + (calls.isEmpty() ? "" : ": " + String.join(", ", calls));
    }

    private String join(Step.Join join, ExpressionText probe) {
        ExpressionText build = new ExpressionText(stageColumns.get(join.buildStage()));
        List<String> conditions = new ArrayList<>();
        for (int key = 0; key < join.probeKeys().size(); key++) {
            conditions.add(probe.column(join.probeKeys().get(key))
                    + (join.nullSafe().get(key) ? " <=> " : " = ")
                    + build.column(join.buildKeys().get(key)));
        }
        if (join.condition() != null) {
            String rest = new ExpressionText(concat(probe.names(), build.names())).of(join.condition());
            conditions.add(join.condition() instanceof Or ? "(" + rest + ")" : rest);
        }
        return "Join (" + lowerCase(join.kind()) + ") with stage " + join.buildStage()
                + (conditions.isEmpty() ? "" : " on " + String.join(" and ", conditions));
    }

    private static String exchange(Exchange exchange, ExpressionText text) {
        if (exchange instanceof Exchange.Hash hash) {
            return "Send by hash of " + text.columns(hash.keys());
        } else if (exchange instanceof Exchange.Range range) {
            return "Send by range of " + text.order(range.keys());
        } else if (exchange instanceof Exchange.Gather) {
            return "Send to one task";
        } else if (exchange instanceof Exchange.Beside) {
            return "Read in the task that joins this bucket";
        } else if (exchange instanceof Exchange.Broadcast) {
            return "Send to every task of the join";
        }
        return exchange instanceof Exchange.Keep ? "Keep for several readers" : "Return";
    }

    private static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    private static String size(long bytes) {
        int unit = (int) Math.log10((double) Math.max(1, bytes)) / 3;
        return unit == 0
                ? count(bytes, "byte")
                : String.format(Locale.ROOT, "%.1f %sB", bytes / Math.pow(1000, unit), "kMGTPE".charAt(unit - 1));
    }

    private static String lowerCase(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
