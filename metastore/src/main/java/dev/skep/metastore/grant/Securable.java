package dev.skep.metastore.grant;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import org.apache.hadoop.hive.metastore.api.HiveObjectType;
import org.apache.hadoop.hive.metastore.api.Table;

/**
 * What a privilege is held on: a table or view, a database, or the server.
 *
 * @param database empty for the server
 * @param table empty for a database or the server
 */
public record Securable(String database, String table) {
    public static final Securable SERVER = new Securable("", "");

    public Securable {
        database = database.trim().toLowerCase(Locale.ROOT);
        table = table.trim().toLowerCase(Locale.ROOT);
    }

    public static Securable database(String name) {
        return new Securable(name, "");
    }

    public static Securable of(Table table) {
        return new Securable(table.getDbName(), table.getTableName());
    }

    public HiveObjectType type() {
        return !table.isEmpty()
                ? HiveObjectType.TABLE
                : database.isEmpty() ? HiveObjectType.GLOBAL : HiveObjectType.DATABASE;
    }

    /** What can be granted on it, which is what ALL stands for. */
    public Set<Privilege> privileges() {
        return switch (type()) {
            case TABLE -> EnumSet.range(Privilege.SELECT, Privilege.DELETE);
            case DATABASE -> EnumSet.range(Privilege.SELECT, Privilege.CREATE);
            default -> EnumSet.range(Privilege.CREATE, Privilege.CODE);
        };
    }

    @Override
    public String toString() {
        return switch (type()) {
            case TABLE -> "table " + database + "." + table;
            case DATABASE -> "database " + database;
            default -> "the server";
        };
    }
}
