package dev.skep.benchmark;

import dev.skep.benchmark.data.DataFolder;
import dev.skep.benchmark.suite.Suites;
import dev.skep.benchmark.suite.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;

/** The command line of {@code bin/skep-bench}. */
public final class Main {
    private static final String USAGE = """
            skep-bench SUITE ENGINE... [option...]   times a suite on each engine, and checks that their answers agree
            skep-bench kernels [JMH option...]       times the runtime's kernels with JMH; -l lists them

              SUITE         formats, functions, or the path of a .sql file
              ENGINE        a jdbc:hive2: or jdbc:trino: URL, or a file that --save wrote
              --scale 1     how large the generated files are
              --seed 1      what their rows are drawn from
              --data DIR    where they are kept; each engine must see it under the same path
              --rounds 3    how often each trial runs; its best time counts
              --only REGEX  runs just the trials with this in their names
              --save FILE   keeps the first engine's times and answers
            """;

    private final CommandLine line;
    private final Path home = Path.of(System.getProperty("skep.benchmark.home", "."));

    private Main(String[] arguments) throws ParseException {
        Options options = new Options().addOption(null, "help", false, null);
        Stream.of("scale", "seed", "data", "rounds", "only", "save")
                .forEach(name -> options.addOption(null, name, true, null));
        line = new DefaultParser().parse(options, arguments);
    }

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        if (arguments.length > 0 && arguments[0].equals("kernels")) {
            org.openjdk.jmh.Main.main(Arrays.copyOfRange(arguments, 1, arguments.length));
            return;
        }
        try {
            System.exit(new Main(arguments).run());
        } catch (ParseException | IllegalArgumentException e) {
            System.err.println("skep-bench: " + e.getMessage());
        } catch (SQLException e) {
            System.err.println("skep-bench: " + Engine.reason(e));
        } catch (IOException e) {
            System.err.println("skep-bench: " + e);
        }
        System.exit(2);
    }

    private int run() throws IOException, ReflectiveOperationException, SQLException {
        List<String> words = line.getArgList();
        if (line.hasOption("help") || words.size() < 2) {
            System.out.print(USAGE);
            return line.hasOption("help") ? 0 : 2;
        }
        List<Results> results = new ArrayList<>();
        for (String engine : words.subList(1, words.size())) {
            results.add(engine.startsWith("jdbc:") ? time(words.get(0), engine) : Results.load(Path.of(engine)));
        }
        if (line.hasOption("save")) {
            results.get(0).save(Path.of(line.getOptionValue("save")));
        }
        Report report = new Report(results.get(0), results.subList(1, results.size()));
        report.table().forEach(System.out::println);
        report.faults().forEach(System.out::println);
        return report.faults().isEmpty() ? 0 : 1;
    }

    private Results time(String suite, String url) throws IOException, ReflectiveOperationException, SQLException {
        Pattern only = Pattern.compile(line.getOptionValue("only", ""));
        double scale = Double.parseDouble(line.getOptionValue("scale", "1"));
        int rounds = Integer.parseInt(line.getOptionValue("rounds", "3"));
        if (!(scale > 0) || rounds < 1) {
            throw new IllegalArgumentException("--scale and --rounds must be above 0");
        }
        DataFolder data = new DataFolder(
                Path.of(line.getOptionValue("data", home.resolve("data").toString())),
                scale,
                Long.parseLong(line.getOptionValue("seed", "1")));
        try (Engine engine = new Engine(url, home.resolve("drivers"))) {
            List<Trial> trials = Suites.trials(suite, engine.dialect()).stream()
                    .filter(trial -> only.matcher(trial.name()).find())
                    .toList();
            if (trials.isEmpty()) {
                throw new IllegalArgumentException("no trial of " + suite + " is left to run");
            }
            return engine.run(trials, data, rounds);
        }
    }
}
