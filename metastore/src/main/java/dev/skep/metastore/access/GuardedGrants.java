package dev.skep.metastore.access;

import dev.skep.metastore.grant.Grant;
import dev.skep.metastore.grant.Grantee;
import dev.skep.metastore.grant.Grants;
import dev.skep.metastore.grant.Membership;
import dev.skep.metastore.grant.Securable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Roles and privileges as one user may see and change them. What the user grants is recorded under the user's own name. */
public record GuardedGrants(Grants all, Rights rights) implements Grants {
    @Override
    public List<String> roleNames() {
        rights.requireToBe(Grantee.ADMIN, "list the roles");
        return all.roleNames();
    }

    @Override
    public void createRole(Grantee role) {
        rights.requireToBe(Grantee.ADMIN, "create roles");
        all.createRole(role);
    }

    @Override
    public void dropRole(Grantee role) {
        rights.requireToBe(Grantee.ADMIN, "drop roles");
        all.dropRole(role);
    }

    @Override
    public List<Membership> rolesOf(Grantee member) {
        rights.requireToBe(member, "see the roles of " + member);
        return all.rolesOf(member);
    }

    @Override
    public List<Membership> membersOf(Grantee role) {
        requireAdminOption(role);
        return all.membersOf(role);
    }

    @Override
    public void grantRole(Membership given) {
        requireAdminOption(given.role());
        all.grantRole(new Membership(
                given.role(),
                given.member(),
                given.grantable(),
                rights.subject().name(),
                0));
    }

    @Override
    public void revokeRole(Grantee role, Grantee member, boolean onlyOption) {
        requireAdminOption(role);
        all.revokeRole(role, member, onlyOption);
    }

    /** One sees what one holds, what one has granted, and all that is granted on what one owns. */
    @Override
    public List<Grant> privileges(@Nullable Grantee holder, @Nullable Securable object) {
        return all.privileges(holder, object).stream()
                .filter(grant -> rights.is(grant.holder()) || isOwnWork(grant) || rights.owns(grant.object()))
                .toList();
    }

    @Override
    public void grant(List<Grant> grants) {
        grants.forEach(given -> rights.requireToGrant(given.privilege(), given.object()));
        all.grant(grants.stream()
                .map(given -> new Grant(
                        given.holder(),
                        given.privilege(),
                        given.object(),
                        given.grantable(),
                        rights.subject().name(),
                        0))
                .toList());
    }

    @Override
    public void revoke(List<Grant> grants, boolean onlyOption) {
        for (Grant revoked : grants) {
            rights.requireToGrant(revoked.privilege(), revoked.object());
            rights.check(
                    rights.owns(revoked.object())
                            || all.privileges(revoked.holder(), revoked.object()).stream()
                                    .filter(held -> held.privilege() == revoked.privilege())
                                    .allMatch(this::isOwnWork),
                    "did not grant " + revoked.privilege() + " on " + revoked.object() + " to " + revoked.holder());
        }
        all.revoke(grants, onlyOption);
    }

    private boolean isOwnWork(Grant grant) {
        return grant.grantor().equals(rights.subject().name());
    }

    private void requireAdminOption(Grantee role) {
        rights.check(
                rights.isAdministrator()
                        || Stream.concat(Stream.of(rights.subject()), rights.roles().stream())
                                .flatMap(member -> all.rolesOf(member).stream())
                                .anyMatch(held -> held.role().equals(role) && held.grantable()),
                "lacks " + role + " WITH ADMIN OPTION");
    }
}
