package dev.skep.compiler.session;

import dev.skep.compiler.files.FileEntry;
import dev.skep.compiler.files.WarehouseFiles;
import dev.skep.runtime.code.Library;
import dev.skep.runtime.code.Resource;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A connection's jars, files and archives. Each is copied into a private local folder when it is first needed, and again
 * when its source has changed, so a running statement never sees it change. Closing deletes the copies.
 */
public final class Resources implements AutoCloseable {
    /**
     * A resource as a user names it.
     *
     * @param uri a path, which is local unless it has a scheme, and after {@code #} perhaps another name for it
     */
    public record Source(Resource.Kind kind, String uri) {
        /** The same with a whole URI, which means the same to every server. */
        public Source qualified(WarehouseFiles files) {
            String path = uri.split("#", 2)[0];
            if (path.startsWith("ivy:")) {
                throw SessionError.BAD_RESOURCE.of(uri, "Skep does not download libraries. Name the jars themselves");
            }
            Path qualified =
                    path.matches("(?s)[A-Za-z][A-Za-z0-9+.-]*:/.*") ? files.qualify(path) : files.qualifyLocal(path);
            return new Source(kind, qualified + uri.substring(path.length()));
        }
    }

    private record Version(Source source, List<FileEntry> files) {}

    private static final Pattern ZIP = Pattern.compile("(?i).*\\.(zip|jar)");
    private static final Pattern TAR = Pattern.compile("(?i).*\\.(tar|tar\\.gz|tgz)");

    private final Map<Source, Resource> added = new LinkedHashMap<>();
    private final Map<Version, Resource> copies = new HashMap<>();
    private @Nullable File folder;
    private int attempts;

    /** Adds all of these qualified sources, or none. */
    public synchronized void add(List<Source> sources, WarehouseFiles files) {
        Map<Source, Resource> fetched = new LinkedHashMap<>();
        sources.forEach(source -> fetched.put(source, copy(source, files)));
        added.putAll(fetched);
    }

    public synchronized void remove(Predicate<Source> test) {
        added.keySet().removeIf(test);
    }

    public synchronized List<Source> sources() {
        return List.copyOf(added.keySet());
    }

    synchronized Library library() {
        return new Library(List.copyOf(added.values()));
    }

    /** A copy of what a qualified source holds now. */
    synchronized Resource copy(Source source, WarehouseFiles files) {
        Path path = files.qualify(source.uri.split("#", 2)[0]);
        FileEntry entry =
                files.status(path).orElseThrow(() -> SessionError.BAD_RESOURCE.of(source.uri, "it does not exist"));
        if (entry.folder() && source.kind != Resource.Kind.FILE) {
            throw SessionError.BAD_RESOURCE.of(source.uri, "it is a folder");
        }
        Version version = new Version(source, entry.folder() ? files.filesBelow(path, file -> true) : List.of(entry));
        return copies.computeIfAbsent(version, key -> {
            try {
                return fetch(version, path, files);
            } catch (IOException e) {
                throw SessionError.BAD_RESOURCE.because(source.uri, e);
            }
        });
    }

    @Override
    public synchronized void close() {
        if (folder != null) {
            Library.unload(folder.toPath());
            FileUtil.fullyDelete(folder, true);
        }
    }

    private Resource fetch(Version version, Path path, WarehouseFiles files) throws IOException {
        String uri = version.source.uri;
        String name = uri.contains("#") ? uri.substring(uri.indexOf('#') + 1) : path.getName();
        if (!name.matches("(?!\\.{1,2}$)[^/\\x00]+")) {
            throw new IOException("'" + name + "' cannot be the name of a file");
        }
        if (folder == null) {
            folder = Files.createTempDirectory("skep-resources-").toFile();
        }
        File copy = new File(new File(folder, Integer.toString(attempts++)), path.getName());
        for (FileEntry file : version.files) {
            File target =
                    new File(copy, WarehouseFiles.relative(path, file.path()).orElse(""));
            Files.createDirectories(target.toPath().getParent());
            files.copy(file.path(), new Path(target.toURI()));
            target.setExecutable(true);
        }
        Resource resource = new Resource(version.source.kind, name, copy.getPath());
        if (resource.kind() == Resource.Kind.JAR) {
            new JarFile(copy).close();
        } else if (resource.kind() == Resource.Kind.ARCHIVE) {
            unpack(copy, resource.unpacked().toFile());
        } else if (!copy.exists()) {
            throw new IOException("it holds no files");
        }
        return resource;
    }

    private static void unpack(File archive, File target) throws IOException {
        if (ZIP.matcher(archive.getName()).matches()) {
            FileUtil.unZip(archive, target);
        } else if (TAR.matcher(archive.getName()).matches()) {
            FileUtil.unTar(archive, target);
        } else {
            throw new IOException("an archive's name ends in .zip, .jar, .tar, .tar.gz or .tgz");
        }
    }
}
