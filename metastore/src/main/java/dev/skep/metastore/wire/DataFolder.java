package dev.skep.metastore.wire;

import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;

/** The local folder of the embedded catalog, the local warehouse and the audit log. */
public final class DataFolder {
    private DataFolder() {}

    public static Path of(Configuration site) {
        String named = site.getTrimmed("skep.data.dir", "");
        return (named.isEmpty() ? Path.of(System.getProperty("user.home"), ".skep") : Path.of(named))
                .toAbsolutePath()
                .normalize();
    }
}
