package dev.skep.server.shell;

import dev.skep.metastore.wire.Threads;
import dev.skep.server.render.ScreenText;
import dev.skep.server.render.Sheet;
import java.io.PrintStream;
import java.util.Locale;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleSupplier;
import org.jline.terminal.Terminal;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStyle;
import org.jspecify.annotations.Nullable;

/** Standard error, where all but rows go. At a terminal it has colours, and a line that shows a statement's progress. */
final class Screen {
    private static final long MILLIS_BEFORE_BAR = 400;
    private static final long MILLIS_PER_FRAME = 100;
    private static final int BAR_WIDTH = 30;
    private static final String ERASE_LINE = "\r\u001b[K";

    private final PrintStream out;
    private final @Nullable Terminal terminal;
    private @Nullable ScheduledExecutorService clock;
    private @Nullable ScheduledFuture<?> frames;
    private boolean barShown;

    /** The terminal is absent unless someone is watching. */
    Screen(PrintStream out, @Nullable Terminal terminal) {
        this.out = out;
        this.terminal = terminal == null || terminal.getType().startsWith(Terminal.TYPE_DUMB) ? null : terminal;
    }

    static boolean isPlain() {
        return !System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
    }

    int width() {
        return terminal == null || terminal.getWidth() <= 0 ? Sheet.UNBOUNDED : terminal.getWidth();
    }

    void say(String text) {
        print(text, AttributedStyle.DEFAULT);
    }

    void aside(String text) {
        print(text, AttributedStyle.DEFAULT.faint());
    }

    void alarm(String text) {
        print(text, AttributedStyle.DEFAULT.foreground(AttributedStyle.RED));
    }

    /** Draws a bar, once the statement has proved slow, until {@link #hideProgress}. */
    synchronized void showProgress(DoubleSupplier share) {
        if (terminal != null) {
            clock = clock == null ? Executors.newSingleThreadScheduledExecutor(Threads.named("progress")) : clock;
            long start = System.nanoTime();
            frames = clock.scheduleAtFixedRate(
                    () -> draw(share.getAsDouble(), (System.nanoTime() - start) / 1e9),
                    MILLIS_BEFORE_BAR,
                    MILLIS_PER_FRAME,
                    TimeUnit.MILLISECONDS);
        }
    }

    synchronized void hideProgress() {
        if (frames != null) {
            frames.cancel(false);
            frames = null;
        }
        eraseBar();
    }

    private synchronized void draw(double share, double seconds) {
        if (frames != null) {
            int room = Math.max(0, Math.min(BAR_WIDTH, width() - 20));
            int full = (int) (room * share);
            String bar = "█".repeat(full) + "░".repeat(room - full);
            out.printf(Locale.ROOT, "%s%s %3d%%  %.1f s", ERASE_LINE, bar, (int) (100 * share), seconds);
            out.flush();
            barShown = true;
        }
    }

    private void eraseBar() {
        if (barShown) {
            out.print(ERASE_LINE);
            out.flush();
            barShown = false;
        }
    }

    /** Messages quote users' data, which must not command the terminal. */
    private synchronized void print(String text, AttributedStyle style) {
        eraseBar();
        if (terminal == null) {
            out.println(text);
            return;
        }

        for (String line : ScreenText.lines(text)) {
            out.println(isPlain() ? line : new AttributedString(line, style).toAnsi(terminal));
        }
    }
}
