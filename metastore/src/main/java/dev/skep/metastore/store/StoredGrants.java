package dev.skep.metastore.store;

import dev.skep.metastore.catalog.CatalogException;
import dev.skep.metastore.grant.Grant;
import dev.skep.metastore.grant.Grantee;
import dev.skep.metastore.grant.Grants;
import dev.skep.metastore.grant.Membership;
import dev.skep.metastore.grant.Privilege;
import dev.skep.metastore.grant.Securable;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The stored roles and privileges. */
record StoredGrants(CatalogDatabase store) implements Grants {
    private static final int LONGEST_NAME = 128;
    private static final String HOLDER = "holder_type = ? AND holder = ?";
    private static final String OBJECT = "database_name = ? AND table_name = ?";

    /** Has a table's privileges follow its new name. */
    static void follow(Handle handle, Securable from, Securable to) {
        handle.execute(
                "UPDATE skep_grants SET database_name = ?, table_name = ? WHERE " + OBJECT,
                to.database(),
                to.table(),
                from.database(),
                from.table());
    }

    /** Whatever takes a dropped object's name must not take its privileges. */
    static void forget(Handle handle, Securable object) {
        handle.execute("DELETE FROM skep_grants WHERE " + OBJECT, object.database(), object.table());
    }

    @Override
    public List<String> roleNames() {
        return store.read(StoredGrants::roleNames);
    }

    @Override
    public void createRole(Grantee role) {
        if (!role.name().matches("\\w{1," + LONGEST_NAME + "}") || role.name().matches("all|none|default")) {
            throw CatalogException.Kind.INVALID.because("'" + role.name() + "' is not a valid name for a role");
        }
        store.change(handle -> {
            if (roleNames(handle).contains(role.name())) {
                throw CatalogException.Kind.ALREADY_EXISTS.because("Role " + role.name() + " already exists");
            }
            handle.execute("INSERT INTO skep_roles (name) VALUES (?)", role.name());
        });
    }

    @Override
    public void dropRole(Grantee role) {
        if (role.equals(Grantee.ADMIN) || role.equals(Grantee.PUBLIC)) {
            throw CatalogException.Kind.INVALID.because("The " + role + " cannot be dropped");
        }
        store.change(handle -> {
            require(handle, role);
            handle.execute("DELETE FROM skep_roles WHERE name = ?", role.name());
            handle.execute("DELETE FROM skep_members WHERE role_name = ?", role.name());
            for (String held : List.of("skep_members", "skep_grants")) {
                handle.execute(
                        "DELETE FROM " + held + " WHERE " + HOLDER, role.type().name(), role.name());
            }
        });
    }

    @Override
    public List<Membership> rolesOf(Grantee member) {
        return store.recall(
                List.of("roles", member),
                handle -> memberships(handle, HOLDER, member.type().name(), member.name()));
    }

    @Override
    public List<Membership> membersOf(Grantee role) {
        return store.read(handle -> {
            require(handle, role);
            return memberships(handle, "role_name = ?", role.name());
        });
    }

    @Override
    public void grantRole(Membership membership) {
        Grantee role = membership.role();
        Grantee member = membership.member();
        if (role.equals(Grantee.PUBLIC) || withInherited(List.of(role)).contains(member)) {
            throw CatalogException.Kind.INVALID.because(
                    role.equals(Grantee.PUBLIC)
                            ? "Everyone has the role public"
                            : "Cannot grant " + role + " to " + member + ", which it includes");
        }
        store.change(handle -> {
            require(handle, role);
            require(handle, member);
            put(handle, "skep_members", key(role, member), membership.grantable(), membership.grantor());
        });
    }

    @Override
    public void revokeRole(Grantee role, Grantee member, boolean onlyOption) {
        store.change(handle -> {
            require(handle, role);
            remove(handle, "skep_members", key(role, member), onlyOption);
        });
    }

    @Override
    public List<Grant> privileges(@Nullable Grantee holder, @Nullable Securable object) {
        List<Grant> all = object == null
                ? store.read(handle -> grants(handle, "1 = 1"))
                : store.recall(
                        List.of("grants", object), handle -> grants(handle, OBJECT, object.database(), object.table()));
        return all.stream()
                .filter(grant -> holder == null || grant.holder().equals(holder))
                .toList();
    }

    @Override
    public void grant(List<Grant> grants) {
        store.change(handle -> grants.forEach(grant -> {
            require(handle, grant);
            require(handle, grant.holder());
            put(handle, "skep_grants", key(grant), grant.grantable(), grant.grantor());
        }));
    }

    @Override
    public void revoke(List<Grant> grants, boolean onlyOption) {
        store.change(handle -> grants.forEach(grant -> {
            require(handle, grant);
            remove(handle, "skep_grants", key(grant), onlyOption);
        }));
    }

    private static List<String> roleNames(Handle handle) {
        return handle.select("SELECT name FROM skep_roles ORDER BY name")
                .map((row, context) -> row.getString(1))
                .list();
    }

    private static List<Membership> memberships(Handle handle, String condition, Object... arguments) {
        return List.copyOf(handle.select(
                        "SELECT * FROM skep_members WHERE " + condition + " ORDER BY role_name, holder", arguments)
                .map((row, context) -> new Membership(
                        Grantee.role(row.getString("role_name")),
                        holder(row),
                        row.getInt("grantable") != 0,
                        row.getString("grantor"),
                        row.getInt("granted_at")))
                .list());
    }

    private static List<Grant> grants(Handle handle, String condition, Object... arguments) {
        return handle.select("SELECT * FROM skep_grants WHERE " + condition, arguments)
                .map((row, context) -> new Grant(
                        holder(row),
                        Privilege.valueOf(row.getString("privilege")),
                        new Securable(row.getString("database_name"), row.getString("table_name")),
                        row.getInt("grantable") != 0,
                        row.getString("grantor"),
                        row.getInt("granted_at")))
                .list();
    }

    private static Grantee holder(ResultSet row) throws SQLException {
        return new Grantee(PrincipalType.valueOf(row.getString("holder_type")), row.getString("holder"));
    }

    private static void require(Handle handle, Grantee holder) {
        if (holder.type() == PrincipalType.GROUP) {
            throw CatalogException.Kind.INVALID.because("Skep knows no groups. Grant to a role instead.");
        }
        if (!holder.name().matches("\\S{1," + LONGEST_NAME + "}")) {
            throw CatalogException.Kind.INVALID.because(
                    "'" + holder.name() + "' is not a valid name for a user or role");
        }
        if (holder.isRole() && !roleNames(handle).contains(holder.name())) {
            throw CatalogException.Kind.NOT_FOUND.because("Role " + holder.name() + " does not exist");
        }
    }

    private static void require(Handle handle, Grant grant) {
        Securable object = grant.object();
        if (!object.privileges().contains(grant.privilege())) {
            throw CatalogException.Kind.INVALID.because("There is no privilege " + grant.privilege() + " on " + object
                    + ", which has " + object.privileges());
        }
        if (!object.table().isEmpty()) {
            new TableRows(handle).get(object.database(), object.table());
        } else if (!object.database().isEmpty()) {
            new DatabaseRows(handle).get(object.database());
        }
    }

    private static Map<String, Object> key(Grantee role, Grantee member) {
        return Map.of("role_name", role.name(), "holder_type", member.type().name(), "holder", member.name());
    }

    private static Map<String, Object> key(Grant grant) {
        return Map.of(
                "database_name", grant.object().database(),
                "table_name", grant.object().table(),
                "holder_type", grant.holder().type().name(),
                "holder", grant.holder().name(),
                "privilege", grant.privilege().name());
    }

    /** A second grant can add the right to pass it on, but never takes that away. */
    private static void put(Handle handle, String table, Map<String, Object> key, boolean grantable, String grantor) {
        boolean held = handle.createQuery("SELECT grantable FROM " + table + where(key))
                .bindMap(key)
                .map((row, context) -> true)
                .findOne()
                .isPresent();
        if (!held) {
            Map<String, Object> row = new TreeMap<>(key);
            row.putAll(Map.of("grantable", grantable ? 1 : 0, "grantor", grantor, "granted_at", Stamps.now()));
            handle.createUpdate("INSERT INTO %s (%s) VALUES (:%s)"
                            .formatted(table, String.join(", ", row.keySet()), String.join(", :", row.keySet())))
                    .bindMap(row)
                    .execute();
        } else if (grantable) {
            handle.createUpdate("UPDATE " + table + " SET grantable = 1" + where(key))
                    .bindMap(key)
                    .execute();
        }
    }

    private static void remove(Handle handle, String table, Map<String, Object> key, boolean onlyOption) {
        handle.createUpdate(
                        (onlyOption ? "UPDATE " + table + " SET grantable = 0" : "DELETE FROM " + table) + where(key))
                .bindMap(key)
                .execute();
    }

    private static String where(Map<String, Object> key) {
        return key.keySet().stream()
                .sorted()
                .map(column -> column + " = :" + column)
                .collect(Collectors.joining(" AND ", " WHERE ", ""));
    }
}
