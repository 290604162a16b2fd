package dev.skep.metastore.login;

import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;

/** The services that people log in to. Hive spells their settings alike, but for the prefix and a few names. */
public enum Service {
    SERVER("hive.server2.", "authentication.kerberos.principal", "authentication.kerberos.keytab"),
    METASTORE("hive.metastore.", "kerberos.principal", "kerberos.keytab.file");

    private final String prefix;
    private final String principal;
    private final String keytab;

    Service(String prefix, String principal, String keytab) {
        this.prefix = prefix;
        this.principal = principal;
        this.keytab = keytab;
    }

    String key(String name) {
        return prefix + name;
    }

    String principalKey() {
        return key(principal);
    }

    String keytabKey() {
        return key(keytab);
    }

    /** The ways to log in that a site has chosen, in upper case. None means that nobody is asked. */
    Set<String> methods(Configuration site) {
        Set<String> methods = new TreeSet<>();
        site.getTrimmedStringCollection(key("authentication"))
                .forEach(method -> methods.add(method.toUpperCase(Locale.ROOT)));
        // Anything but a plain no, so that a misspelt yes does not leave the door open.
        if (this == METASTORE && isOn(site, "sasl.enabled")) {
            methods.add("KERBEROS");
        }
        methods.removeAll(Set.of("NONE", "NOSASL", ""));
        return methods;
    }

    boolean usesTls(Configuration site) {
        return isOn(site, "use.SSL");
    }

    /** SASL's word for what Kerberos does for the messages after the login: nothing, sign them or seal them. */
    public String protection(Configuration site) {
        return this == SERVER
                ? site.getTrimmed(key("thrift.sasl.qop"), "auth")
                : site.getTrimmed("hadoop.rpc.protection", "authentication")
                        .toLowerCase(Locale.ROOT)
                        .replace("authentication", "auth")
                        .replace("integrity", "auth-int")
                        .replace("privacy", "auth-conf");
    }

    private boolean isOn(Configuration site, String name) {
        String value = site.getTrimmed(key(name), "");
        return !value.isEmpty() && !value.equalsIgnoreCase("false");
    }
}
