package dev.skep.compiler.table;

import dev.skep.compiler.files.FileEntry;
import dev.skep.compiler.files.WarehouseFiles;
import dev.skep.compiler.session.Session;
import dev.skep.metastore.catalog.Transactions;
import dev.skep.runtime.format.DataFile;
import dev.skep.runtime.format.Storage;
import dev.skep.runtime.format.acid.Changes;
import dev.skep.runtime.format.acid.ValidIds;
import dev.skep.runtime.format.acid.WriteFolder;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** Chooses the files of a table that Hive's transactions manage, as of the moment at which it was made. */
final class TransactionalFiles {
    /** A stream's file is whole only up to the last length that was noted in a file beside it. */
    private static final String FLUSHED_LENGTHS = "_flush_length";

    private static final String FOLDER_METADATA = "_metadata_acid";

    /** A partition's files of rows, and the storage that reads them without the deleted ones. */
    record Listing(Storage storage, List<DataFile> files) {}

    private final WarehouseFiles files;
    private final Supplier<Optional<Transactions>> present;
    private final ValidIds transactions;
    private final ValidIds writes;
    private final boolean insertOnly;

    TransactionalFiles(Session session, String database, String table, Map<String, String> parameters) {
        this.present = () -> session.catalog().transactions(database, table);
        Optional<Transactions> state = present.get();
        this.files = session.files();
        this.transactions = state.map(Transactions::transactions)
                .map(TransactionalFiles::valid)
                .orElse(ValidIds.ALL);
        this.writes =
                state.map(Transactions::writes).map(TransactionalFiles::valid).orElse(ValidIds.ALL);
        this.insertOnly = "insert_only".equalsIgnoreCase(parameters.get("transactional_properties"));
    }

    static boolean manage(Map<String, String> parameters) {
        return "true".equalsIgnoreCase(parameters.get("transactional"));
    }

    Listing list(Path partition, Storage storage) {
        List<WriteFolder> folders = new ArrayList<>();
        List<FileEntry> originals = new ArrayList<>();
        for (FileEntry entry : files.list(partition)) {
            WriteFolder.named(entry.name())
                    .filter(folder -> entry.folder())
                    .ifPresentOrElse(folders::add, () -> originals.add(entry));
        }
        requireNoCompactionSince(partition, folders);
        List<WriteFolder> current = WriteFolder.current(
                        folders, transactions, writes, base -> isCompacted(partition, base))
                .orElseThrow(() -> TableError.COMPACTED_SINCE.of(partition));
        List<DataFile> rows = new ArrayList<>();
        List<DataFile> deletions = new ArrayList<>();
        if (current.isEmpty() || current.get(0).role() != WriteFolder.Role.BASE) {
            originals.stream()
                    .filter(entry -> !entry.isHidden())
                    .flatMap(entry -> entry.folder() ? files.dataFiles(entry.path()).stream() : Stream.of(entry))
                    .forEach(file -> rows.add(file.toDataFile()));
        }
        for (WriteFolder folder : current) {
            (folder.role() == WriteFolder.Role.DELETE_DELTA ? deletions : rows)
                    .addAll(flushed(WarehouseFiles.child(partition, folder.name())));
        }
        return new Listing(
                insertOnly
                        ? storage
                        : new Changes(writes, deletions.isEmpty() ? List.of() : rows, deletions).addTo(storage),
                rows);
    }

    /** Once a compaction has committed, Hive's cleaner may remove the folders that it replaces, which this snapshot needs. */
    private void requireNoCompactionSince(Path partition, List<WriteFolder> folders) {
        List<Long> unseen = folders.stream()
                .map(WriteFolder::transaction)
                .filter(id ->
                        !transactions.isValid(id) && !transactions.aborted().contains(id))
                .toList();
        if (!unseen.isEmpty()
                && present.get()
                        .map(now -> valid(now.transactions()))
                        .filter(now -> unseen.stream().anyMatch(now::isValid))
                        .isPresent()) {
            throw TableError.COMPACTED_SINCE.of(partition);
        }
    }

    private boolean isCompacted(Path partition, WriteFolder base) {
        return base.transaction() > 0
                || files.read(WarehouseFiles.child(partition, base.name() + "/" + FOLDER_METADATA))
                        .filter(json -> new String(json, StandardCharsets.UTF_8).contains("\"compacted\""))
                        .isPresent();
    }

    private List<DataFile> flushed(Path folder) {
        List<FileEntry> listed = files.dataFiles(folder);
        Set<String> names = listed.stream().map(FileEntry::name).collect(Collectors.toSet());
        return listed.stream()
                .filter(file -> !file.name().endsWith(FLUSHED_LENGTHS))
                .map(file -> names.contains(file.name() + FLUSHED_LENGTHS) ? asFlushed(file) : file.toDataFile())
                .toList();
    }

    private DataFile asFlushed(FileEntry file) {
        // The side file is deleted when the stream closes its file, which is then longer than it was listed.
        long length = files.read(file.path().suffix(FLUSHED_LENGTHS))
                .map(lengths -> lengths.length < Long.BYTES
                        ? 0
                        : ByteBuffer.wrap(lengths).getLong((lengths.length / Long.BYTES - 1) * Long.BYTES))
                .orElseGet(() -> files.status(file.path()).orElse(file).length());
        return new DataFile(file.path().toString(), length, file.modified());
    }

    private static ValidIds valid(Transactions.Ids ids) {
        return new ValidIds(ids.highest(), new TreeSet<>(ids.open()), new TreeSet<>(ids.aborted()));
    }
}
