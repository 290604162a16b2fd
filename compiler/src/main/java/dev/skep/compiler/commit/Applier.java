package dev.skep.compiler.commit;

import dev.skep.compiler.files.WarehouseFiles;
import dev.skep.compiler.session.Session;
import dev.skep.metastore.catalog.Catalog;
import dev.skep.metastore.catalog.PartitionNames;
import dev.skep.runtime.error.SkepException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries out a committed change: files first, then the catalog. Any number of processes may do so at once, and any may
 * stop at any point and start again.
 */
final class Applier {
    private static final Logger LOG = LoggerFactory.getLogger(Applier.class);

    private final Session session;
    private final WarehouseFiles files;
    private final Catalog catalog;
    private final CommitLog log;
    private final Change change;

    Applier(Session session, CommitLog log, Change change) {
        this.session = session;
        this.files = session.files();
        this.catalog = session.catalog();
        this.log = log;
        this.change = change;
    }

    /** Applies a record that someone else made, after checking that it stays within its table. */
    void recover() {
        Optional<Table> table = table();
        List<Path> owned = new ArrayList<>(List.of(log.root()));
        table.ifPresent(found -> partitionsNamed(found)
                .forEach(partition -> owned.add(files.qualify(partition.getSd().getLocation()))));
        Stream.concat(
                        change.moves().stream().map(Change.Move::target),
                        change.removals().stream().map(Change.Stamp::path))
                .map(log::resolve)
                .filter(path -> owned.stream().noneMatch(folder -> WarehouseFiles.isWithin(folder, path)))
                .filter(path -> files.exists(path)
                        || change.removals().stream()
                                .noneMatch(gone -> log.resolve(gone.path()).equals(path)))
                .findFirst()
                .ifPresent(path -> {
                    throw CommitError.DAMAGED_RECORD.of(
                            "in " + log.folder(), "it names " + path + ", outside its table");
                });
        apply().ifPresent(lost ->
                LOG.warn(CommitError.LOST_FILE.of(lost, log.root()).getMessage()));
    }

    /** Returns a file that should have been moved in but has vanished, in which case none was removed. */
    Optional<Path> apply() {
        Optional<Path> lost = moveFiles();
        if (lost.isEmpty()) {
            removeFiles();
        }
        // Without its staging folder the change is history, and the catalog may have moved on.
        if (files.exists(log.staging(change.statement()))) {
            table().ifPresent(table -> changeCatalog(table, lost.isEmpty()));
            files.delete(log.staging(change.statement()));
        }
        return lost;
    }

    Optional<Path> moveFiles() {
        Set<Path> folders = new LinkedHashSet<>();
        change.folders().forEach(folder -> folders.add(log.resolve(folder)));
        change.moves().forEach(move -> folders.add(log.resolve(move.target()).getParent()));
        folders.forEach(files::makeFolder);
        Optional<Path> lost = Optional.empty();
        for (Change.Move move : change.moves()) {
            if (!move(move.source(), log.resolve(move.target()))) {
                lost = Optional.of(log.resolve(move.source().path()));
            }
        }
        if (!change.moves().isEmpty()) {
            folders.forEach(files::sync);
        }
        return lost;
    }

    private boolean move(Change.Stamp stamp, Path target) {
        Path source = log.resolve(stamp.path());
        boolean staged = WarehouseFiles.isWithin(log.folder(), source);
        if (files.status(source).filter(found -> staged || stamp.matches(found)).isEmpty()) {
            return files.exists(target);
        }
        try {
            if (!files.exists(target)) {
                files.move(source, target);
            } else if (files.status(target)
                    .filter(found -> found.length() == stamp.length())
                    .isPresent()) {
                // Where a move is a copy, it was cut short between its two halves.
                files.delete(source);
            }
        } catch (SkepException failure) {
            if (files.exists(source) || !files.exists(target)) {
                throw failure;
            }
        }
        return true;
    }

    private void removeFiles() {
        for (Change.Stamp removal : change.removals()) {
            Path file = log.resolve(removal.path());
            if (files.status(file).filter(removal::matches).isPresent()) {
                files.discard(file, change.purge());
            }
        }
        Set<Path> kept = change.folders().stream().map(log::resolve).collect(Collectors.toSet());
        for (String vacated : change.vacated()) {
            Path folder = log.resolve(vacated);
            while (!folder.equals(log.root()) && !kept.contains(folder) && files.deleteIfEmpty(folder)) {
                folder = WarehouseFiles.isWithin(log.root(), folder) ? folder.getParent() : log.root();
            }
        }
    }

    private void changeCatalog(Table table, boolean whole) {
        String database = table.getDbName();
        String name = table.getTableName();
        if (whole && !change.droppedPartitions().isEmpty()) {
            catalog.dropPartitions(database, name, change.droppedPartitions());
        }
        List<Partition> partitions = change.decodePartitions();
        Set<String> added = new HashSet<>();
        if (!partitions.isEmpty()) {
            catalog.addPartitions(database, name, partitions, true)
                    .forEach(partition -> added.add(PartitionNames.of(table, partition.getValues())));
            List<Partition> existing = partitions.stream()
                    .filter(partition -> !added.contains(PartitionNames.of(table, partition.getValues())))
                    .toList();
            if (!existing.isEmpty()) {
                catalog.alterPartitions(database, name, existing);
            }
        }
        if (!change.statistics().isEmpty()) {
            Map<String, String> parameters =
                    BasicStatistics.of(change.statistics()).replacing(table.getParameters());
            if (change.replaced().contains("")) {
                parameters.remove(TableEdit.MISBUCKETED);
            }
            if (!parameters.equals(table.getParameters())) {
                parameters.remove(TableEdit.LAST_CHANGED);
                table.setParameters(parameters);
                catalog.alterTable(table);
            }
        }
        change.replaced()
                .forEach(partition ->
                        catalog.dropStatistics(database, name, partition.isEmpty() ? null : partition, List.of()));
    }

    private List<Partition> partitionsNamed(Table table) {
        List<String> names = new ArrayList<>(change.droppedPartitions());
        change.decodePartitions().forEach(partition -> names.add(PartitionNames.of(table, partition.getValues())));
        return names.isEmpty() ? List.of() : catalog.partitions(table.getDbName(), table.getTableName(), names);
    }

    /** The record's table, unless this folder is a copy of that table's, or has outlived it. */
    Optional<Table> table() {
        return change.table().isEmpty()
                ? Optional.empty()
                : catalog.table(change.database(), change.table())
                        .filter(table -> table.getSd().isSetLocation()
                                && session.files()
                                        .qualify(table.getSd().getLocation())
                                        .equals(log.root()));
    }
}
