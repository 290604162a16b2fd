package dev.skep.server.shell;

import dev.skep.compiler.parse.Keywords;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultHighlighter;
import org.jline.reader.impl.DefaultParser;
import org.jline.reader.impl.history.DefaultHistory;
import org.jline.terminal.Terminal;

/** The shell at a terminal: a statement is edited as a whole, over as many lines as it takes. */
final class Prompt {
    private static final Pattern NEEDS_NO_SEMICOLON = Pattern.compile("(?i)\\s*(quit|exit|help)\\s*");
    private static final Pattern SECRET = Pattern.compile("(?i)password|secret|credential|token|\\.key\\b");

    private final Shell shell;
    private final Connection connection;
    private final Screen screen;
    private final LineReader reader;

    Prompt(Shell shell, Connection connection, Screen screen, Terminal terminal) {
        this.shell = shell;
        this.connection = connection;
        this.screen = screen;
        terminal.handle(Terminal.Signal.INT, signal -> connection.cancel());
        Set<String> keywords = Keywords.all();
        reader = LineReaderBuilder.builder()
                .terminal(terminal)
                .parser(new WholeStatements())
                .completer(new Completion(connection, keywords))
                .highlighter(Screen.isPlain() ? new DefaultHighlighter() : new Highlighting(keywords))
                .history(new DiscreetHistory())
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P > ")
                // HiveQL's backslashes and exclamation marks are its own.
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.CASE_INSENSITIVE, true)
                .option(LineReader.Option.INSERT_TAB, true)
                .build();
        historyFile().ifPresent(file -> reader.setVariable(LineReader.HISTORY_FILE, file));
    }

    void run() throws IOException {
        screen.aside("End a statement with a semicolon. Tab completes, !help helps, and Ctrl-D leaves.");
        while (!shell.isLeft()) {
            String database = String.join("", connection.list("SELECT current_database()"));
            try {
                String name = database.equals("default") ? "" : ":" + database.replaceAll("\\W", "");
                shell.run(new ScriptFile("", reader.readLine("skep" + name + "> ")));
            } catch (UserInterruptException abandoned) {
                // Ctrl-C drops what was typed, and no more.
            } catch (EndOfFileException left) {
                return;
            }
        }
    }

    private Optional<Path> historyFile() {
        Path file = Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home")), ".skep_history");
        try {
            return Optional.of(Files.createFile(
                    file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))));
        } catch (FileAlreadyExistsException kept) {
            return Optional.of(file);
        } catch (IOException unwritable) {
            screen.aside("History will not be kept, since " + file + " cannot be written.");
            return Optional.empty();
        }
    }

    /** Makes Enter start a new line until the statement has ended, and finds the word to complete. */
    private static final class WholeStatements extends DefaultParser {
        WholeStatements() {
            setEscapeChars((char[]) null);
            setQuoteChars(new char[0]);
        }

        @Override
        public ParsedLine parse(String typed, int cursor, ParseContext context) {
            if (context == ParseContext.ACCEPT_LINE
                    && !NEEDS_NO_SEMICOLON.matcher(typed).matches()) {
                Script script = new Script();
                typed.lines().forEach(script::add);
                if (script.isOpen()) {
                    throw new EOFError(-1, -1, "The statement has not ended", "");
                }
            }
            return super.parse(typed, cursor, context);
        }

        @Override
        public boolean isDelimiterChar(CharSequence typed, int at) {
            return !Character.isLetterOrDigit(typed.charAt(at)) && "_.!`".indexOf(typed.charAt(at)) < 0;
        }
    }

    /** Keeps no statement that may hold a secret. */
    private static final class DiscreetHistory extends DefaultHistory {
        @Override
        public void add(Instant time, String statement) {
            if (!SECRET.matcher(statement).find()) {
                super.add(time, statement);
            }
        }
    }
}
