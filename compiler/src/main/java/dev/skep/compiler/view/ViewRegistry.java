package dev.skep.compiler.view;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.skep.compiler.commit.Records;
import dev.skep.compiler.files.WarehouseFiles;
import dev.skep.compiler.session.Session;
import dev.skep.compiler.table.WarehouseTable;
import dev.skep.runtime.error.SkepException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Table;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells which views may answer a query, at no cost to one that has none. Each view has a file in the warehouse's own
 * folder, named for one of its tables and for itself. These are only hints: a missing one costs time, and never an answer.
 */
public final class ViewRegistry {
    private static final Logger LOG = LoggerFactory.getLogger(ViewRegistry.class);
    private static final String SEPARATOR = "_";

    /** By user and folder, the files for each table. Another process's new view goes unnoticed for this long. */
    private static final Cache<List<Object>, Map<String, List<String>>> LISTINGS = Caffeine.newBuilder()
            .expireAfterWrite(Duration.ofSeconds(10))
            .executor(Runnable::run)
            .build();

    private final Session session;
    private final Path folder;

    record Entry(int format, String database, String name) {}

    public ViewRegistry(Session session) {
        this.session = session;
        this.folder = WarehouseFiles.child(session.warehouse(), "_skep/views");
    }

    /** Removes the file of a table that is a materialized view, if it can. */
    public void forget(WarehouseTable table) {
        try {
            if (table.isMaterializedView()) {
                keepOnly(table, "");
            }
        } catch (SkepException failure) {
            LOG.debug("Left the hint that names {}", table, failure);
        }
    }

    /** A query that the view can answer reads all of its tables, so it is enough to file it under one. */
    void register(WarehouseTable view, WarehouseTable table) {
        String name = Digest.of(table) + SEPARATOR + Digest.of(view);
        Path file = WarehouseFiles.child(folder, name);
        WarehouseFiles files = session.files();
        if (!files.exists(file)) {
            files.makeFolder(folder);
            files.createIfAbsent(file, Records.encode(new Entry(Records.FORMAT, view.database(), view.name())));
        }
        keepOnly(view, name);
    }

    /** The files of the views that may read only some of these tables. */
    List<Path> filedUnder(List<WarehouseTable> tables) {
        Map<String, List<String>> listing = LISTINGS.get(List.of(session.user(), folder), key -> list());
        return listing.isEmpty()
                ? List.of()
                : tables.stream()
                        .flatMap(table -> listing.getOrDefault(Digest.of(table), List.of()).stream())
                        .map(name -> WarehouseFiles.child(folder, name))
                        .toList();
    }

    /** The view that a file stands for, if it is still one. */
    Optional<Table> view(Path file) {
        return Records.read(session.files(), file, Entry.class)
                .flatMap(entry -> session.sharedCatalog().table(entry.database(), entry.name()))
                .filter(table -> "MATERIALIZED_VIEW".equals(table.getTableType()));
    }

    private Map<String, List<String>> list() {
        try {
            return session.files().names(folder).stream()
                    .sorted()
                    .collect(Collectors.groupingBy(name -> name.split(SEPARATOR, 2)[0]));
        } catch (SkepException failure) {
            LOG.debug("No materialized view is used while {} cannot be listed", folder, failure);
            return Map.of();
        }
    }

    private void keepOnly(WarehouseTable view, String kept) {
        WarehouseFiles files = session.files();
        String ending = SEPARATOR + Digest.of(view);
        files.names(folder).stream()
                .filter(name -> name.endsWith(ending) && !name.equals(kept))
                .forEach(name -> files.delete(WarehouseFiles.child(folder, name)));
        LISTINGS.invalidateAll();
    }
}
