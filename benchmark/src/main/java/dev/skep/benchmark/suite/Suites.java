package dev.skep.benchmark.suite;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Finds suites by name: {@code formats}, a SQL file beside this class, or the path of any {@link Script}. */
public final class Suites {
    private Suites() {}

    public static List<Trial> trials(String suite, Dialect dialect) throws IOException {
        if (suite.equals("formats")) {
            return new FormatTrials(dialect).all();
        }
        if (suite.endsWith(".sql")) {
            return new Script(Files.readString(Path.of(suite))).trials(dialect);
        }
        try (InputStream script = Suites.class.getResourceAsStream(suite + ".sql")) {
            if (script == null) {
                throw new IllegalArgumentException("there is no suite named " + suite);
            }
            return new Script(new String(script.readAllBytes(), StandardCharsets.UTF_8)).trials(dialect);
        }
    }
}
