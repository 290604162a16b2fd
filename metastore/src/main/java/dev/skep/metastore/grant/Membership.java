package dev.skep.metastore.grant;

import java.util.Objects;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.apache.hadoop.hive.metastore.api.RolePrincipalGrant;

/**
 * A role that a user or another role holds.
 *
 * @param grantable whether the member may give the role and take it away
 * @param time in seconds since the epoch
 */
public record Membership(Grantee role, Grantee member, boolean grantable, String grantor, int time) {
    public static Membership in(RolePrincipalGrant record) {
        return new Membership(
                Grantee.role(record.getRoleName()),
                Grantee.of(record.getPrincipalType(), record.getPrincipalName()),
                record.isGrantOption(),
                Objects.toString(record.getGrantorName(), ""),
                record.getGrantTime());
    }

    public RolePrincipalGrant toRecord() {
        return new RolePrincipalGrant(
                role.name(), member.name(), member.type(), grantable, time, grantor, PrincipalType.USER);
    }
}
