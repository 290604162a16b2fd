package dev.skep.compiler.commit;

import dev.skep.compiler.files.WarehouseFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/**
 * A table's {@code _skep} folder: its numbered commit records, and a staging folder for each write under way.
 *
 * <p>Creating record n + 1 is the commit point, and nobody does that before record n is applied. Applying a record ends
 * by removing its staging folder, so only the latest record can be pending, and one listing tells whether it may be.
 */
final class CommitLog {
    static final String FOLDER = "_skep";

    private static final String STAGING = "staging-";
    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

    /** A reader needs the records made while it lists files, to leave their files out. */
    private static final int KEPT_RECORDS = 100;

    private final WarehouseFiles files;
    private final Path root;
    private final Path folder;

    /**
     * What one listing found.
     *
     * @param latest 0 if there is no record
     * @param staged the statements that have a staging folder
     */
    record State(long latest, List<String> staged, List<String> names) {}

    CommitLog(WarehouseFiles files, Path root) {
        this.files = files;
        this.root = root;
        this.folder = WarehouseFiles.child(root, FOLDER);
    }

    /** The staging folder that a folder is or lies in. */
    static Optional<Path> stagingAround(Path folder) {
        return Stream.iterate(folder, path -> path.getParent() != null, Path::getParent)
                .filter(path -> path.getName().startsWith(STAGING)
                        && path.getParent().getName().equals(FOLDER))
                .findFirst();
    }

    Path root() {
        return root;
    }

    Path folder() {
        return folder;
    }

    Path staging(String statement) {
        return WarehouseFiles.child(folder, STAGING + statement);
    }

    State state() {
        List<String> names = files.names(folder);
        long latest = 0;
        List<String> staged = new ArrayList<>();
        for (String name : names) {
            if (name.startsWith(STAGING)) {
                staged.add(name.substring(STAGING.length()));
            } else if (NUMBER.matcher(name).matches()) {
                latest = Math.max(latest, Long.parseLong(name));
            }
        }
        return new State(latest, staged, names);
    }

    /** The latest record, if it has yet to be applied. */
    Optional<Change> pending(State state) {
        if (state.staged().isEmpty() || state.latest() == 0) {
            return Optional.empty();
        }
        // A listing is no snapshot: it may show a record but miss the staging folder that was made just before it.
        return read(state.latest()).filter(change -> files.exists(staging(change.statement())));
    }

    Optional<Change> read(long number) {
        Optional<Change> change = Records.read(files, record(number), Change.class);
        if (change.isPresent() && !change.get().statement().matches("[\\w-]+")) {
            throw CommitError.DAMAGED_RECORD.of(record(number), "it names no statement");
        }
        return change;
    }

    boolean append(long number, Change change) {
        return files.createIfAbsent(record(number), Records.encode(change));
    }

    void remove(long number) {
        files.delete(record(number));
    }

    /** Forgets records that no reader can still need. */
    void prune(State state) {
        for (String name : state.names()) {
            if (NUMBER.matcher(name).matches() && Long.parseLong(name) <= state.latest() - KEPT_RECORDS) {
                remove(Long.parseLong(name));
            }
        }
    }

    /** A path as a record holds it, so that a table's folder can move with a change pending. */
    String spell(Path path) {
        return WarehouseFiles.relative(root, path).map("./"::concat).orElse(path.toString());
    }

    Path resolve(String spelling) {
        return spelling.startsWith("./") ? WarehouseFiles.child(root, spelling.substring(2)) : files.qualify(spelling);
    }

    private Path record(long number) {
        return WarehouseFiles.child(folder, Long.toString(number));
    }
}
