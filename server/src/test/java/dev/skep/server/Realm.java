package dev.skep.server;

import dev.skep.metastore.login.Credentials;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import javax.security.auth.Subject;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.hadoop.security.authentication.util.KerberosName;

/** A KDC on loopback, with a keytab for each principal. Java's Kerberos is set for the whole process, so one runs at a time. */
public final class Realm implements AutoCloseable {
    public static final String NAME = "EXAMPLE.COM";

    private final Path folder;
    private final MiniKdc kdc;

    public Realm(Path folder) throws Exception {
        this.folder = Files.createDirectories(folder);
        Properties settings = MiniKdc.createConf();
        settings.setProperty(MiniKdc.KDC_BIND_ADDRESS, "127.0.0.1");
        kdc = new MiniKdc(settings, folder.toFile());
        kdc.start();
        KerberosName.resetDefaultRealm();
    }

    public Path configuration() {
        return kdc.getKrb5conf().toPath();
    }

    /** Adds principals, and returns the file that holds their keys. */
    public String keytab(String... principals) throws Exception {
        File file = folder.resolve(principals[0].replace('/', '_') + ".keytab").toFile();
        kdc.createPrincipal(file, principals);
        return file.toString();
    }

    /** Adds a user, and logs in as them. */
    public Subject user(String name) throws Exception {
        return Credentials.subject(Credentials.keytab(name + "@" + NAME, keytab(name)));
    }

    @Override
    public void close() {
        kdc.stop();
    }
}
