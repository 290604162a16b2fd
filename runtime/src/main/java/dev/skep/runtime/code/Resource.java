package dev.skep.runtime.code;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/**
 * A file or folder that users' code needs, and that does not change while a statement may use it.
 *
 * @param name what scripts and classes call it
 * @param file where it lies on the server
 */
public record Resource(Kind kind, String name, String file) implements Serializable {
    /** What a resource is for. */
    public enum Kind {
        JAR,
        FILE,
        ARCHIVE,
        /** One of the jars of the {@link Bridge}. */
        BRIDGE
    }

    /** Its name in a container's working folder. It must not end in ".jar", or Hadoop would put it on Skep's class path. */
    public String link() {
        return "skep-" + UUID.nameUUIDFromBytes(file.getBytes(UTF_8));
    }

    /** Where the server keeps the contents of an archive. */
    public Path unpacked() {
        return Path.of(file + ".unpacked");
    }

    /** Where this process finds it, be it the server or a container. An archive is found unpacked. */
    public Path locate() {
        Path localized = Path.of(link()).toAbsolutePath();
        return Files.exists(localized) ? localized : kind == Kind.ARCHIVE ? unpacked() : Path.of(file);
    }
}
