package dev.skep.compiler.files;

import dev.skep.runtime.format.DataFile;
import org.apache.hadoop.fs.Path;

/** A file or folder as a listing found it. {@code modified} is in milliseconds since the epoch. */
public record FileEntry(Path path, boolean folder, long length, long modified) {
    public String name() {
        return path.getName();
    }

    /** Whether this is still the file that was seen so. Some object stores list milliseconds, but tell only seconds of one file. */
    public boolean isStill(long seenLength, long seenModified) {
        boolean inSeconds = modified % 1000 == 0 || seenModified % 1000 == 0;
        return length == seenLength && (inSeconds ? modified / 1000 == seenModified / 1000 : modified == seenModified);
    }

    public DataFile toDataFile() {
        return new DataFile(path.toString(), length, modified);
    }

    public static FileEntry of(DataFile file) {
        return new FileEntry(file.location(), false, file.length(), file.modified());
    }

    /** Whether readers pass it over, as Hive does. */
    public boolean isHidden() {
        return name().startsWith("_") || name().startsWith(".");
    }
}
