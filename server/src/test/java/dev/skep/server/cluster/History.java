package dev.skep.server.cluster;

import dev.skep.server.cluster.Edit.Row;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * What several clients did to one table. It is sound if each call can be given a moment between its start and its end, such
 * that in that order every read sees just what the writes before it made.
 */
final class History {
    /** A call's number for each start, and the same again for its end. */
    private final List<Integer> events = new ArrayList<>();

    private final Map<Integer, Call> calls = new HashMap<>();

    /**
     * @param step from the rows before to those after, or to nothing if the call cannot have seen those
     * @param certain false for a write whose client could not learn whether it committed
     */
    private record Call(String text, Function<List<Row>, Optional<List<Row>>> step, boolean certain) {}

    /** One way in which things may have gone: the rows, and the unfinished calls that have had their moment. */
    private record World(List<Row> rows, Set<Integer> done) {}

    /** Notes the start of a call. One that is never ended has failed, and must have had no effect. */
    synchronized int begin() {
        events.add(events.size());
        return events.size() - 1;
    }

    synchronized void wrote(int call, Edit edit, boolean certain) {
        events.add(call);
        calls.put(call, new Call(edit.sql(), rows -> Optional.of(edit.effect().apply(rows)), certain));
    }

    synchronized void read(int call, List<Row> seen) {
        events.add(call);
        calls.put(call, new Call("a read of " + seen, rows -> Optional.of(rows).filter(seen::equals), true));
    }

    /** The first call that no order explains, with those just before it. */
    synchronized Optional<String> flaw() {
        Set<World> worlds = Set.of(new World(List.of(), Set.of()));
        Set<Integer> open = new HashSet<>();
        for (int at = 0; at < events.size(); at++) {
            int call = events.get(at);
            if (calls.containsKey(call) && !open.add(call)) {
                Set<World> next = ending(call, worlds, open);
                if (next.isEmpty()) {
                    return Optional.of(describe(at) + "\nwhen the table held one of " + worlds);
                }
                worlds = next;
                open.remove(call);
            }
        }
        return Optional.empty();
    }

    private Set<World> ending(int call, Set<World> worlds, Set<Integer> open) {
        Set<World> seen = new HashSet<>(worlds);
        Deque<World> unexplored = new ArrayDeque<>(worlds);
        Set<World> after = new HashSet<>();
        while (!unexplored.isEmpty()) {
            World world = unexplored.pop();
            Set<Integer> others = new HashSet<>(world.done());
            boolean happened = others.remove(call);
            if (happened || !calls.get(call).certain()) {
                after.add(new World(world.rows(), others));
            }
            for (int next : happened ? Set.<Integer>of() : open) {
                Set<Integer> done = new HashSet<>(world.done());
                if (done.add(next)) {
                    calls.get(next)
                            .step()
                            .apply(world.rows())
                            .map(rows -> new World(rows, done))
                            .filter(seen::add)
                            .ifPresent(unexplored::push);
                }
            }
        }
        return after;
    }

    private String describe(int end) {
        return java.util.stream.IntStream.rangeClosed(Math.max(0, end - 40), end)
                .filter(at -> calls.containsKey(events.get(at)))
                .mapToObj(at -> (events.get(at) == at ? "start " : "end   ") + events.get(at) + ": "
                        + calls.get(events.get(at)).text())
                .collect(Collectors.joining("\n"));
    }
}
