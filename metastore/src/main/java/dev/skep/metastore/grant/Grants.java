package dev.skep.metastore.grant;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The roles and privileges in a catalog. Privileges follow a renamed table, and go with a dropped table, database or
 * role. Granting what is held, or revoking what is not, changes nothing.
 */
public interface Grants {
    /** In order. {@code admin} and {@code public} always exist. */
    List<String> roleNames();

    void createRole(Grantee role);

    void dropRole(Grantee role);

    /** The roles that were granted to a user or role itself. */
    List<Membership> rolesOf(Grantee member);

    List<Membership> membersOf(Grantee role);

    void grantRole(Membership membership);

    /** Takes a role away, or only the right to pass it on. */
    void revokeRole(Grantee role, Grantee member, boolean onlyOption);

    /** What was granted to a user or role itself, on an object itself. Null stands for any. */
    List<Grant> privileges(@Nullable Grantee holder, @Nullable Securable object);

    /** Grants all or none. */
    void grant(List<Grant> grants);

    /** Takes away privileges, whoever granted them, or only the right to pass them on. */
    void revoke(List<Grant> grants, boolean onlyOption);

    /** These roles, and all that they hold in turn. */
    default Set<Grantee> withInherited(Collection<Grantee> roles) {
        Set<Grantee> all = new LinkedHashSet<>();
        for (Deque<Grantee> next = new ArrayDeque<>(roles); !next.isEmpty(); ) {
            Grantee role = next.remove();
            if (all.add(role)) {
                rolesOf(role).forEach(membership -> next.add(membership.role()));
            }
        }
        return all;
    }
}
