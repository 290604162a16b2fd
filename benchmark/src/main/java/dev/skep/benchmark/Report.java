package dev.skep.benchmark;

import dev.skep.benchmark.Results.Failed;
import dev.skep.benchmark.Results.Outcome;
import dev.skep.benchmark.Results.Timed;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sets other engines' results beside the first one's. */
record Report(Results ours, List<Results> others) {
    /** A line of seconds for each trial, with how many times as long each other engine took, and then the totals. */
    List<String> table() {
        List<String> lines = new ArrayList<>();
        lines.add(line("seconds", ours.engine(), Results::engine));
        ours.outcomes()
                .forEach((name, outcome) -> lines.add(line(
                        name,
                        outcome instanceof Timed timed ? seconds(timed.seconds()) : "failed",
                        other -> cell(name, other))));
        List<String> timed = timedBy(ours);
        lines.add(line("total", seconds(total(ours, timed)), other -> comparison(other, timedBy(other))));
        return lines;
    }

    /** Every failure of these trials, and every answer that differs from the first engine's. */
    List<String> faults() {
        List<String> faults = new ArrayList<>();
        ours.outcomes().forEach((name, own) -> {
            for (Results results :
                    Stream.concat(Stream.of(ours), others.stream()).toList()) {
                Outcome outcome = results.outcomes().get(name);
                if (outcome instanceof Failed failed) {
                    faults.add("%s failed on %s: %s".formatted(name, results.engine(), failed.message()));
                } else if (outcome instanceof Timed theirs
                        && own instanceof Timed mine
                        && !mine.answer().agreesWith(theirs.answer())) {
                    faults.add(
                            "%s has different answers on %s and %s".formatted(name, ours.engine(), results.engine()));
                }
            }
        });
        return faults;
    }

    private String line(String name, String own, Function<Results, String> cell) {
        return "%-28s %12s".formatted(name, own)
                + others.stream().map(cell).map("%18s"::formatted).collect(Collectors.joining());
    }

    private String cell(String name, Results other) {
        Outcome theirs = other.outcomes().get(name);
        if (theirs instanceof Timed timed) {
            return ours.outcomes().get(name) instanceof Timed
                    ? comparison(other, List.of(name))
                    : seconds(timed.seconds());
        }
        return theirs == null ? "-" : "failed";
    }

    private String comparison(Results other, List<String> names) {
        double theirs = total(other, names);
        return names.isEmpty()
                ? "-"
                : seconds(theirs) + String.format(Locale.ROOT, " %5.1fx", theirs / total(ours, names));
    }

    /** The trials that both the first engine and this one finished. */
    private List<String> timedBy(Results other) {
        return ours.outcomes().keySet().stream()
                .filter(name -> ours.outcomes().get(name) instanceof Timed
                        && other.outcomes().get(name) instanceof Timed)
                .toList();
    }

    private static double total(Results results, List<String> names) {
        return names.stream()
                .mapToDouble(name -> results.outcomes().get(name) instanceof Timed timed ? timed.seconds() : 0)
                .sum();
    }

    private static String seconds(double seconds) {
        return String.format(Locale.ROOT, "%.3f", seconds);
    }
}
