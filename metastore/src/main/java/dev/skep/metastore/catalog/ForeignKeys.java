package dev.skep.metastore.catalog;

import java.util.List;
import org.apache.hadoop.hive.metastore.api.SQLForeignKey;
import org.jspecify.annotations.Nullable;

/** Finds foreign keys from either end. */
public final class ForeignKeys {
    private ForeignKeys() {}

    /** The keys that lead from child tables to parent tables. A name that is null or empty matches any. */
    public static List<SQLForeignKey> between(
            Catalog catalog,
            @Nullable String parentDatabase,
            @Nullable String parentTable,
            @Nullable String childDatabase,
            @Nullable String childTable) {
        return catalog.databaseNames().stream()
                .filter(database -> matches(childDatabase, database))
                .flatMap(database -> catalog
                        .tables(
                                database,
                                catalog.tableNames(database).stream()
                                        .filter(table -> matches(childTable, table))
                                        .toList())
                        .stream()
                        .flatMap(
                                table -> catalog.constraints(database, table.getTableName()).getForeignKeys().stream()))
                .filter(key ->
                        matches(parentDatabase, key.getPktable_db()) && matches(parentTable, key.getPktable_name()))
                .toList();
    }

    private static boolean matches(@Nullable String wanted, String name) {
        return wanted == null || wanted.isEmpty() || wanted.equalsIgnoreCase(name);
    }
}
