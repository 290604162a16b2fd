package dev.skep.metastore.grant;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.hive.metastore.api.HiveObjectPrivilege;
import org.apache.hadoop.hive.metastore.api.HiveObjectRef;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.apache.hadoop.hive.metastore.api.PrivilegeGrantInfo;

/**
 * A privilege that someone holds.
 *
 * @param grantable whether they may pass it on
 * @param time in seconds since the epoch
 */
public record Grant(
        Grantee holder, Privilege privilege, Securable object, boolean grantable, String grantor, int time) {
    /** What one of the protocol's records holds. It may say ALL, or name a privilege that Skep does not have. */
    public static List<Grant> in(HiveObjectPrivilege record) {
        PrivilegeGrantInfo info = record.getGrantInfo();
        return object(record.getHiveObject()).stream()
                .flatMap(object -> object.privileges().stream()
                        .filter(privilege -> "ALL".equalsIgnoreCase(info.getPrivilege())
                                || privilege.name().equalsIgnoreCase(info.getPrivilege()))
                        .map(privilege -> new Grant(
                                Grantee.of(record.getPrincipalType(), record.getPrincipalName()),
                                privilege,
                                object,
                                info.isGrantOption(),
                                Objects.toString(info.getGrantor(), ""),
                                info.getCreateTime())))
                .toList();
    }

    /** The object that the protocol refers to, unless it is a column, a partition or a connector. */
    public static Optional<Securable> object(HiveObjectRef reference) {
        Securable object = new Securable(
                Objects.toString(reference.getDbName(), ""), Objects.toString(reference.getObjectName(), ""));
        return object.type() == reference.getObjectType() ? Optional.of(object) : Optional.empty();
    }

    public static HiveObjectRef reference(Securable object) {
        return new HiveObjectRef(
                object.type(),
                object.database().isEmpty() ? null : object.database(),
                object.table().isEmpty() ? null : object.table(),
                null,
                null);
    }

    public HiveObjectPrivilege toRecord() {
        return new HiveObjectPrivilege(
                reference(object),
                holder.name(),
                holder.type(),
                new PrivilegeGrantInfo(privilege.name(), time, grantor, PrincipalType.USER, grantable),
                "SQL");
    }
}
