package dev.skep.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What one engine made of a suite, by the trials' names, in their order. */
record Results(String engine, Map<String, Outcome> outcomes) {
    private static final String FAILED = "failed";

    sealed interface Outcome {}

    record Timed(double seconds, Answer answer) implements Outcome {}

    record Failed(String message) implements Outcome {}

    /** Reads what {@link #save} wrote. */
    static Results load(Path file) throws IOException {
        List<String> lines = Files.readAllLines(file);
        Map<String, Outcome> outcomes = new LinkedHashMap<>();
        for (String line : lines.stream().skip(1).toList()) {
            String[] fields = line.split("\t", 3);
            if (fields.length < 3) {
                throw new IllegalArgumentException(file + " holds no saved results: it has the line " + line);
            }
            outcomes.put(
                    fields[0],
                    fields[1].equals(FAILED)
                            ? new Failed(fields[2])
                            : new Timed(Double.parseDouble(fields[1]), Answer.parse(fields[2])));
        }
        return new Results(lines.isEmpty() ? file.toString() : lines.get(0), outcomes);
    }

    void save(Path file) throws IOException {
        List<String> lines = new ArrayList<>(List.of(engine));
        outcomes.forEach((name, outcome) -> lines.add(name + "\t"
                + (outcome instanceof Timed timed
                        ? timed.seconds() + "\t" + timed.answer()
                        : FAILED + "\t" + ((Failed) outcome).message())));
        Files.write(file, lines);
    }
}
