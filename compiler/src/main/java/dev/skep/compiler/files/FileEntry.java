package dev.skep.compiler.files;

import dev.skep.runtime.format.DataFile;
import org.apache.hadoop.fs.Path;

/**
 * A file or folder as a listing found it.
 *
 * @param location its path as text, since a {@link Path} takes five times the memory and a listing may have millions
 * @param modified in milliseconds since the epoch
 */
public record FileEntry(String location, boolean folder, long length, long modified) {
    public FileEntry(Path path, boolean folder, long length, long modified) {
        this(path.toString(), folder, length, modified);
    }

    public Path path() {
        return new Path(location);
    }

    public String name() {
        return location.substring(location.lastIndexOf('/') + 1);
    }

    /** Whether this is still the file that was seen so. Some object stores list milliseconds, but tell only seconds of one file. */
    public boolean isStill(long seenLength, long seenModified) {
        boolean inSeconds = modified % 1000 == 0 || seenModified % 1000 == 0;
        return length == seenLength && (inSeconds ? modified / 1000 == seenModified / 1000 : modified == seenModified);
    }

    public DataFile toDataFile() {
        return new DataFile(location, length, modified);
    }

    public static FileEntry of(DataFile file) {
        return new FileEntry(file.path(), false, file.length(), file.modified());
    }

    /** Whether readers pass it over, as Hive does. */
    public boolean isHidden() {
        return name().startsWith("_") || name().startsWith(".");
    }
}
