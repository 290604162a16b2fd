package dev.skep.compiler.access;

import dev.skep.runtime.error.ErrorKind;

/** What a user may not do. */
public final class AccessError {
    public static final ErrorKind DENIED = ErrorKind.mistake("%s");
    public static final ErrorKind NO_CODE = ErrorKind.mistake(
            "%s runs code on the server, which no one may do while it listens beyond loopback with no authentication.");
    public static final ErrorKind NO_RULE = ErrorKind.mistake("Permission denied: no rule says who may run %s.");
    public static final ErrorKind HIDDEN_BY_TEMPORARY =
            ErrorKind.mistake("Permission denied: a view cannot read the temporary table %s in place of the real one.");
    public static final ErrorKind FIXED_SETTING =
            ErrorKind.mistake(1, "Cannot modify %s in a session. Set it in hive-site.xml and restart the server.");

    private AccessError() {}
}
