package dev.skep.metastore.grant;

import static java.util.Objects.requireNonNullElse;

import java.util.Locale;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/** A user or a role, which can hold privileges and own things. A role's name is in lower case; a user's is exact. */
public record Grantee(PrincipalType type, String name) {
    /** The role that may do anything. */
    public static final Grantee ADMIN = role("admin");

    /** The role that every user has. */
    public static final Grantee PUBLIC = role("public");

    public Grantee {
        name = type == PrincipalType.ROLE ? name.toLowerCase(Locale.ROOT) : name;
    }

    public static Grantee user(String name) {
        return new Grantee(PrincipalType.USER, name);
    }

    public static Grantee role(String name) {
        return new Grantee(PrincipalType.ROLE, name);
    }

    public static Grantee ownerOf(Table table) {
        return of(table.getOwnerType(), table.getOwner());
    }

    public static Grantee ownerOf(Database database) {
        return of(database.getOwnerType(), database.getOwnerName());
    }

    /** As the protocol's optional fields give one. No user has the empty name. */
    public static Grantee of(@Nullable PrincipalType type, @Nullable String name) {
        return new Grantee(requireNonNullElse(type, PrincipalType.USER), requireNonNullElse(name, ""));
    }

    public boolean isRole() {
        return type == PrincipalType.ROLE;
    }

    @Override
    public String toString() {
        return type.name().toLowerCase(Locale.ROOT) + " " + name;
    }
}
