package dev.skep.compiler.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement about roles and privileges. */
public sealed interface AccessStatement extends Statement {
    /** A database, a table or view, or with neither the server. */
    record Target(@Nullable Identifier database, @Nullable TableName table) {}

    record CreateRole(Identifier name) implements AccessStatement {}

    record DropRole(Identifier name) implements AccessStatement {}

    /** {@code name} is null for ALL and NONE, which both bring back all of the user's roles. */
    record SetRole(@Nullable Identifier name) implements AccessStatement {}

    /** GRANT or REVOKE. {@code option} is WITH GRANT OPTION in the one, and GRANT OPTION FOR in the other. */
    record ChangePrivileges(
            boolean grant, List<Identifier> privileges, Target target, List<Principal> holders, boolean option)
            implements AccessStatement {}

    /** GRANT or REVOKE. {@code option} is WITH ADMIN OPTION in the one, and ADMIN OPTION FOR in the other. */
    record ChangeRoles(boolean grant, List<Identifier> roles, List<Principal> members, boolean option)
            implements AccessStatement {}

    record ShowRoles(boolean current) implements AccessStatement {}

    record ShowRoleGrants(Principal member) implements AccessStatement {}

    record ShowPrincipals(Identifier role) implements AccessStatement {}

    /** Null stands for any. */
    record ShowGrants(@Nullable Principal holder, @Nullable Target target) implements AccessStatement {}
}
