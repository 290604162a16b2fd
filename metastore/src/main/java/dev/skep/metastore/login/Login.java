package dev.skep.metastore.login;

/**
 * Who has connected.
 *
 * @param user empty if the transport names nobody
 * @param proven whether a password or a ticket backs the name; otherwise the service asks for none
 */
public record Login(String user, boolean proven, String address) {
    /** A connection to a service that asks nobody who they are. */
    public static final Login UNKNOWN = new Login("", false, "");

    /** How the audit log says that this login acts under another name; empty if it does not. */
    public String actingFor(String other) {
        return proven && !user.equals(other) ? "through " + user : "";
    }
}
