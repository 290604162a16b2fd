package dev.skep.compiler.view;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.skep.compiler.commit.Records;
import dev.skep.compiler.files.WarehouseFiles;
import dev.skep.compiler.session.Session;
import dev.skep.compiler.table.WarehouseTable;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.fs.Path;

/**
 * The fact that a query over some files of its tables gave some files of a view. It stays true whatever happens next, so it
 * is written after the view's commit and needs no part in it: without it, the view is merely not used.
 *
 * @param meaning a digest of the query
 * @param tables by name, the view and each of its tables
 * @param overflowed the view's columns in which a NULL may stand for a sum that was too large
 */
record Provenance(int format, String meaning, Map<String, Contents> tables, List<Integer> overflowed) {
    private static final String PREFIX = "built-";
    private static final long CACHED_FINGERPRINTS = 500_000;

    /** A file is never changed, nor its name used again. */
    private static final Cache<List<Object>, Provenance> READ = Caffeine.newBuilder()
            .maximumWeight(CACHED_FINGERPRINTS)
            .weigher((List<Object> key, Provenance value) -> value.weight())
            .executor(Runnable::run)
            .build();

    /** What a view was last built from, if that is known. */
    static Optional<Provenance> of(WarehouseTable view, Session session) {
        WarehouseFiles files = session.files();
        return filesOf(view, files).stream()
                .max(Comparator.comparing(Path::getName))
                .map(file -> READ.get(
                        List.of(session.user(), file),
                        key -> Records.read(files, file, Provenance.class).orElse(null)));
    }

    Contents contentsOf(WarehouseTable table) {
        return tables.getOrDefault(table.toString(), new Contents(Map.of()));
    }

    /** Takes the place of the view's earlier one. */
    void write(WarehouseTable view, WarehouseFiles files) {
        filesOf(view, files).forEach(files::delete);
        files.makeFolder(folderOf(view));
        files.createIfAbsent(WarehouseFiles.child(folderOf(view), PREFIX + UUID.randomUUID()), Records.encode(this));
    }

    private int weight() {
        return 10
                + tables.values().stream()
                        .flatMap(contents -> contents.partitions().values().stream())
                        .mapToInt(List::size)
                        .sum();
    }

    private static List<Path> filesOf(WarehouseTable view, WarehouseFiles files) {
        Path folder = folderOf(view);
        return files.names(folder).stream()
                .filter(name -> name.startsWith(PREFIX))
                .map(name -> WarehouseFiles.child(folder, name))
                .toList();
    }

    private static Path folderOf(WarehouseTable view) {
        return WarehouseFiles.child(view.location(), "_skep");
    }
}
