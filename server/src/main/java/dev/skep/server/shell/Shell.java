package dev.skep.server.shell;

import dev.skep.server.render.Heading;
import dev.skep.server.render.RowFormat;
import dev.skep.server.render.RowPrinter;
import dev.skep.server.session.Failure;
import dev.skep.server.session.Operation;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs statements and the shell's own commands, and reports on them. */
final class Shell {
    static final List<String> COMMANDS = List.of("!columns", "!format", "!help", "!quit", "!run", "!tables");

    private static final String HELP = """
            End a statement with a semicolon. Tab completes, Ctrl-R searches the history, and Ctrl-C stops a statement.
              !tables           List the tables.
              !columns TABLE    List a table's columns.
              !format NAME      Write rows as %s.
              !run FILE         Run a script, as `source FILE;` does.
              !quit             Leave, as Ctrl-D does.""".formatted(RowFormat.names());

    private static final Pattern COMMAND =
            Pattern.compile("(?is)(source(?=\\s)|(?:quit|exit|help)$|!(?:set\\s+)?\\w*)\\s*(.*)");
    private static final int DEEPEST_SCRIPT = 32;

    /** How much is said besides rows, warnings and errors. */
    enum Talk {
        SILENT,
        USUAL,
        ECHOING
    }

    private final Connection connection;
    private final Screen screen;
    private final Talk talk;
    private final boolean goesOnAfterFailure;
    private Output output;
    private int depth;
    private boolean left;

    Shell(Connection connection, Output output, Screen screen, Talk talk, boolean goesOnAfterFailure) {
        this.connection = connection;
        this.output = output;
        this.screen = screen;
        this.talk = talk;
        this.goesOnAfterFailure = goesOnAfterFailure;
    }

    /** Whether the user has asked to leave. */
    boolean isLeft() {
        return left;
    }

    /** Runs a script, and tells whether none of it failed. */
    boolean run(ScriptFile script) throws IOException {
        boolean allWell = true;
        for (Script.Statement statement : Script.split(script.text())) {
            if (left || run(statement.text())) {
                continue;
            }
            if (!script.name().isEmpty()) {
                screen.say((goesOnAfterFailure ? "That was" : "Stopped at") + " the statement on line "
                        + statement.firstLine() + " of " + script.name() + ".");
            }
            if (!goesOnAfterFailure) {
                return false;
            }
            allWell = false;
        }
        return allWell;
    }

    private boolean run(String text) throws IOException {
        if (talk == Talk.ECHOING) {
            screen.say(text);
        }
        Matcher command = COMMAND.matcher(text);
        if (!command.matches()) {
            return execute(text);
        }
        String name = command.group(1).toLowerCase(Locale.ROOT).replaceAll("set\\s+", "");
        String argument = command.group(2);
        return switch (name) {
            case "!tables" -> execute("SHOW TABLES " + argument);
            case "!columns", "!describe" -> execute("DESCRIBE " + argument);
            case "source", "!run" -> source(argument);
            default -> obey(name, argument);
        };
    }

    private boolean obey(String name, String argument) {
        try {
            switch (name) {
                case "quit", "exit", "!q", "!quit", "!exit" -> left = true;
                case "help", "!help" -> screen.say(HELP);
                case "!format", "!outputformat" -> output = output.with(Output.format(argument));
                case "!showheader" -> output = output.withHeader(Boolean.parseBoolean(argument));
                default -> throw new IOException("The shell has no command " + name + ". !help lists those it has.");
            }
            return true;
        } catch (IOException wrong) {
            screen.alarm("Error: " + wrong.getMessage());
            return false;
        }
    }

    private boolean source(String path) throws IOException {
        if (depth == DEEPEST_SCRIPT) {
            screen.alarm("Error: Scripts run each other more than " + DEEPEST_SCRIPT + " deep. Does one run itself?");
            return false;
        }
        // The session knows the variables, and replaces them even in a literal.
        List<String> replaced = path.contains("${")
                ? connection.list("SELECT '" + path.replaceAll("['\\\\]", "\\\\$0") + "'")
                : List.of();
        ScriptFile script;
        try {
            script = ScriptFile.read(replaced.isEmpty() ? path : replaced.get(0));
        } catch (IOException unreadable) {
            screen.alarm("Error: " + unreadable.getMessage());
            return false;
        }
        depth++;
        try {
            return run(script);
        } finally {
            depth--;
        }
    }

    private boolean execute(String sql) throws IOException {
        long start = System.nanoTime();
        if (talk != Talk.SILENT) {
            screen.showProgress(connection::progress);
        }
        Connection.Outcome outcome;
        try {
            outcome = connection.execute(sql, this::open, this::log);
        } finally {
            screen.hideProgress();
        }
        output.out().flush();
        Failure failure = outcome.failure();
        if (failure != null) {
            screen.alarm("Error " + failure);
            Optional.ofNullable(failure.position())
                    .flatMap(position -> Excerpt.of(sql, position))
                    .ifPresent(screen::say);
        } else if (talk != Talk.SILENT) {
            String count = outcome.rows() == 1 ? "1 row" : String.format(Locale.ROOT, "%,d rows", outcome.rows());
            String summary = outcome.returned() ? count : outcome.rows() < 0 ? "OK" : count + " written";
            screen.aside(String.format(Locale.ROOT, "%s (%.3f s)", summary, (System.nanoTime() - start) / 1e9));
        }
        return failure == null;
    }

    private RowPrinter open(List<Heading> headings, boolean headerAsked) throws IOException {
        screen.hideProgress();
        return output.open(headings, headerAsked, screen.width());
    }

    private void log(String line) {
        if (talk != Talk.SILENT || Operation.isWarning(line)) {
            screen.say(line);
        }
    }
}
