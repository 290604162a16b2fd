package dev.skep.metastore.grant;

/** Something that can be granted. What is granted on a database holds for all its tables and views. */
public enum Privilege {
    SELECT,
    INSERT,
    UPDATE,
    DELETE,
    /** On a database, making tables, views and functions in it. On the server, making databases. */
    CREATE,
    /** On the server: naming any file or folder that the server can reach. */
    FILES,
    /** On the server: having it run jars, scripts and classes. */
    CODE
}
