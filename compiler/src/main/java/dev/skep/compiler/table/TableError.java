package dev.skep.compiler.table;

import dev.skep.runtime.error.ErrorCode;
import dev.skep.runtime.error.ErrorKind;

/** Mistakes in naming or reading a table. */
public final class TableError {
    public static final ErrorKind NO_SUCH_TABLE = new ErrorKind(new ErrorCode(10001, "42S02"), "Table not found %s%s");
    public static final ErrorKind FOREIGN_TABLE =
            ErrorKind.mistake("Table %s is %s, so Skep can neither read nor change it.");
    public static final ErrorKind UNKNOWN_FORMAT = ErrorKind.mistake(
            "Table %s has the SerDe %s and the input format %s, so Skep can neither read nor change it. Other classes need ADD JAR, and the bridge that `bin/skep install-bridge` installs.");
    public static final ErrorKind SPARK_BUCKETS =
            ErrorKind.mistake("Table %s has Spark's own buckets, so Skep can read it but not %s it.");
    public static final ErrorKind HIVE_TRANSACTIONAL = ErrorKind.mistake(
            "Table %s is managed by Hive's transactions, so Skep can read it but not %s it. ALTER TABLE %1$s SET TBLPROPERTIES ('transactional' = 'false') converts it to a table that Skep can change.");
    public static final ErrorKind COMPACTED_SINCE = ErrorKind.mistake(
            "Hive has compacted %s since this statement began, and the older files may be gone. Run it again.");

    private TableError() {}
}
