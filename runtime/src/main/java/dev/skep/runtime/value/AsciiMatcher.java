package dev.skep.runtime.value;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Matches the commonest kind of regular expression on ASCII text, several times faster than Java's general engine: a
 * sequence of characters and classes, each perhaps repeated, among anchors and groups that are not.
 */
final class AsciiMatcher {
    private static final String ESCAPE = "\\\\[dDsSwWtnrf\\p{Punct}]";
    private static final String CLASS = "\\[(?!\\^])(?:[^\\[\\]\\\\]|" + ESCAPE + ")++]";
    private static final Pattern TOKEN = Pattern.compile(
            "\\G(?:(?<mark>\\(\\?:|[()^$])|(?<atom>[^\\\\^$|?*+()\\[\\]{}\\P{ASCII}]|" + ESCAPE + "|" + CLASS + ")"
                    + "(?:(?<repeat>[?*+]|\\{(?<least>\\d{1,4})(?:,(?<most>\\d{0,4}))?})(?<lazy>\\?)?)?)");
    private static final int MOST_STEPS = 200;
    private static final int ASCII = 0x80;
    private static final int UNLIMITED = Integer.MAX_VALUE;

    private enum Action {
        CHARACTERS,
        RECORD,
        AT_START,
        AT_END
    }

    /** Takes from {@code least} to {@code most} of the members, or records the position in the bound at {@code least}. */
    private record Step(Action action, boolean[] members, int least, int most, boolean lazy) {
        static Step of(Action action, int bound) {
            return new Step(action, new boolean[0], bound, 0, false);
        }
    }

    private final Step[] steps;
    private final Steps work;

    /** The first step that takes or tests anything, if it takes characters. */
    private final @Nullable Step first;

    /** Where each group starts and ends. */
    private final int[] bounds;

    private byte[] data = new byte[0];
    private int start;
    private int end;
    private int next;
    private boolean whole;

    private AsciiMatcher(List<Step> steps, int groups, Steps work) {
        this.work = work;
        this.steps = steps.toArray(Step[]::new);
        first = steps.stream()
                .filter(step -> step.action != Action.RECORD)
                .findFirst()
                .filter(step -> step.action == Action.CHARACTERS)
                .orElse(null);
        bounds = new int[2 * groups + 2];
    }

    /** Empty for a pattern of any other kind. Java's engine says what each class holds, so the two cannot disagree. */
    static Optional<AsciiMatcher> of(Pattern pattern, Steps work) {
        List<Step> steps = new ArrayList<>();
        Deque<Integer> open = new ArrayDeque<>();
        int groups = 0;
        int read = 0;
        for (Matcher token = TOKEN.matcher(pattern.pattern());
                steps.size() < MOST_STEPS && token.find();
                read = token.end()) {
            switch (Objects.requireNonNullElse(token.group("mark"), "")) {
                case "" -> steps.add(characters(token, pattern.flags()));
                case "^" -> steps.add(Step.of(Action.AT_START, 0));
                case "$" -> steps.add(Step.of(Action.AT_END, 0));
                case "(" -> {
                    open.push(++groups);
                    steps.add(Step.of(Action.RECORD, 2 * groups));
                }
                case ")" -> {
                    int group = open.pop();
                    if (group > 0) {
                        steps.add(Step.of(Action.RECORD, 2 * group + 1));
                    }
                }
                default -> open.push(0);
            }
        }
        return read == pattern.pattern().length()
                ? Optional.of(new AsciiMatcher(steps, groups, work))
                : Optional.empty();
    }

    private static Step characters(Matcher token, int flags) {
        Matcher atom = Pattern.compile(token.group("atom"), flags).matcher("");
        boolean[] members = new boolean[ASCII];
        for (int character = 0; character < ASCII; character++) {
            members[character] = atom.reset(Character.toString(character)).matches();
        }
        String repeat = Objects.requireNonNullElse(token.group("repeat"), "");
        int least = repeat.startsWith("{")
                ? Integer.parseInt(token.group("least"))
                : repeat.isEmpty() || repeat.equals("+") ? 1 : 0;
        String most = token.group("most");
        boolean unlimited = repeat.equals("*") || repeat.equals("+") || "".equals(most);
        int limit = unlimited ? UNLIMITED : most != null ? Integer.parseInt(most) : repeat.equals("?") ? 1 : least;
        return new Step(Action.CHARACTERS, members, least, limit, token.group("lazy") != null);
    }

    /** Takes ASCII text, unless it ends in a line break, before which Java's {@code $} matches too. */
    boolean reset(byte[] text, int from, int length) {
        data = text;
        start = from;
        next = from;
        end = from + length;
        return length == 0 || text[end - 1] != '\n' && text[end - 1] != '\r';
    }

    boolean matches() {
        whole = true;
        bounds[0] = start;
        return match(0, start);
    }

    boolean find() {
        whole = false;
        for (int at = next; at <= end; at++) {
            if (first != null && first.least > 0 && (at == end || !first.members[data[at]])) {
                continue;
            }
            if (match(0, at)) {
                bounds[0] = at;
                next = Math.max(bounds[1], at + 1);
                return true;
            }
            // A later start within the same run would only try the same continuations again.
            if (first != null && first.most == UNLIMITED) {
                at += run(first.members, at, end - at);
            }
        }
        next = end + 1;
        return false;
    }

    int start(int group) {
        return bounds[2 * group];
    }

    int end(int group) {
        return bounds[2 * group + 1];
    }

    private boolean match(int from, int position) {
        int at = position;
        for (int index = from; index < steps.length; index++) {
            Step step = steps[index];
            if (step.action == Action.RECORD) {
                bounds[step.least] = at;
            } else if (step.action != Action.CHARACTERS) {
                if (at != (step.action == Action.AT_START ? start : end)) {
                    return false;
                }
            } else if (step.least < step.most) {
                return repeat(index, at);
            } else if (run(step.members, at, step.most) < step.least) {
                return false;
            } else {
                at += step.least;
            }
        }
        bounds[1] = at;
        return !whole || at == end;
    }

    private boolean repeat(int index, int at) {
        Step step = steps[index];
        int after = index + 1;
        while (after < steps.length && steps[after].action == Action.RECORD) {
            after++;
        }
        boolean[] follows = after < steps.length && steps[after].least > 0 ? steps[after].members : null;
        int count = run(step.members, at, step.lazy ? step.least : step.most);
        work.take(count + 1);
        for (; count >= step.least; count += step.lazy ? 1 : -1) {
            int stop = at + count;
            if ((follows == null || stop < end && follows[data[stop]]) && match(index + 1, stop)) {
                return true;
            }
            if (step.lazy && (count == step.most || run(step.members, stop, 1) == 0)) {
                break;
            }
            work.take(1);
        }
        return false;
    }

    /** How many members stand in a row from a position, up to a limit. */
    private int run(boolean[] members, int from, int most) {
        int stop = from + Math.min(most, end - from);
        int at = from;
        while (at < stop && members[data[at]]) {
            at++;
        }
        return at - from;
    }
}
