package dev.skep.metastore.service;

import static java.util.Objects.requireNonNullElse;

import dev.skep.metastore.catalog.CatalogException;
import dev.skep.metastore.grant.Grant;
import dev.skep.metastore.grant.Grantee;
import dev.skep.metastore.grant.Grants;
import dev.skep.metastore.grant.Membership;
import dev.skep.metastore.grant.Securable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.GetPrincipalsInRoleResponse;
import org.apache.hadoop.hive.metastore.api.GetRoleGrantsForPrincipalResponse;
import org.apache.hadoop.hive.metastore.api.GrantRevokePrivilegeRequest;
import org.apache.hadoop.hive.metastore.api.GrantRevokePrivilegeResponse;
import org.apache.hadoop.hive.metastore.api.GrantRevokeRoleRequest;
import org.apache.hadoop.hive.metastore.api.GrantRevokeRoleResponse;
import org.apache.hadoop.hive.metastore.api.GrantRevokeType;
import org.apache.hadoop.hive.metastore.api.HiveObjectPrivilege;
import org.apache.hadoop.hive.metastore.api.HiveObjectRef;
import org.apache.hadoop.hive.metastore.api.PrivilegeBag;
import org.apache.hadoop.hive.metastore.api.Role;
import org.apache.hadoop.hive.metastore.api.RolePrincipalGrant;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.create_role_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.drop_role_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_principals_in_role_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_role_grants_for_principal_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_role_names_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.grant_privileges_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.grant_revoke_privileges_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.grant_revoke_role_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.list_privileges_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.list_roles_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.revoke_privileges_args;

/** The calls on roles and privileges. */
final class GrantCalls {
    private GrantCalls() {}

    static void register(Calls calls) {
        registerRoles(calls);
        calls.answer(list_privileges_args.class, (call, caller) -> {
            Grantee holder =
                    call.isSetPrincipal_name() ? Grantee.of(call.getPrincipal_type(), call.getPrincipal_name()) : null;
            HiveObjectRef on = requireNonNullElse(call.getHiveObject(), new HiveObjectRef());
            Optional<Securable> object = Grant.object(on);
            // A reference that lacks its names stands for all objects of its type.
            return caller.catalog().grants().privileges(holder, object.orElse(null)).stream()
                    .filter(grant -> !on.isSetObjectType() || grant.object().type() == on.getObjectType())
                    .map(Grant::toRecord)
                    .toList();
        });
        calls.answer(
                grant_privileges_args.class,
                (call, caller) -> change(caller, GrantRevokeType.GRANT, call.getPrivileges(), false));
        calls.answer(
                revoke_privileges_args.class,
                (call, caller) -> change(caller, GrantRevokeType.REVOKE, call.getPrivileges(), false));
        calls.answer(grant_revoke_privileges_args.class, (call, caller) -> {
            GrantRevokePrivilegeRequest request = call.getRequest();
            GrantRevokePrivilegeResponse response = new GrantRevokePrivilegeResponse();
            response.setSuccess(
                    change(caller, request.getRequestType(), request.getPrivileges(), request.isRevokeGrantOption()));
            return response;
        });
    }

    private static void registerRoles(Calls calls) {
        calls.answer(
                get_role_names_args.class,
                (call, caller) -> caller.catalog().grants().roleNames());
        calls.answer(create_role_args.class, (call, caller) -> {
            caller.catalog().grants().createRole(Grantee.role(call.getRole().getRoleName()));
            return true;
        });
        calls.answer(drop_role_args.class, (call, caller) -> {
            caller.catalog().grants().dropRole(Grantee.role(call.getRole_name()));
            return true;
        });
        calls.answer(
                list_roles_args.class,
                (call, caller) -> Stream.concat(
                                caller
                                        .catalog()
                                        .grants()
                                        .rolesOf(Grantee.of(call.getPrincipal_type(), call.getPrincipal_name()))
                                        .stream()
                                        .map(Membership::role),
                                Stream.of(Grantee.PUBLIC))
                        .map(role -> new Role(role.name(), 0, null))
                        .toList());
        calls.answer(
                get_role_grants_for_principal_args.class,
                (call, caller) -> new GetRoleGrantsForPrincipalResponse(records(caller.catalog()
                        .grants()
                        .rolesOf(Grantee.of(
                                call.getRequest().getPrincipal_type(),
                                call.getRequest().getPrincipal_name())))));
        calls.answer(
                get_principals_in_role_args.class,
                (call, caller) -> new GetPrincipalsInRoleResponse(records(caller.catalog()
                        .grants()
                        .membersOf(Grantee.role(call.getRequest().getRoleName())))));
        calls.answer(grant_revoke_role_args.class, (call, caller) -> {
            GrantRevokeRoleRequest request = call.getRequest();
            Grantee role = Grantee.role(request.getRoleName());
            Grantee member = Grantee.of(request.getPrincipalType(), request.getPrincipalName());
            Grants grants = caller.catalog().grants();
            if (request.getRequestType() == GrantRevokeType.GRANT) {
                grants.grantRole(new Membership(
                        role, member, request.isGrantOption(), Objects.toString(request.getGrantor(), ""), 0));
            } else {
                grants.revokeRole(role, member, request.isGrantOption());
            }
            GrantRevokeRoleResponse response = new GrantRevokeRoleResponse();
            response.setSuccess(true);
            return response;
        });
    }

    private static List<RolePrincipalGrant> records(List<Membership> memberships) {
        return memberships.stream().map(Membership::toRecord).toList();
    }

    private static boolean change(Caller caller, GrantRevokeType type, PrivilegeBag bag, boolean onlyOption) {
        List<Grant> grants = new ArrayList<>();
        for (HiveObjectPrivilege record : Arguments.orEmpty(bag.getPrivileges())) {
            if (!grants.addAll(Grant.in(record))) {
                throw CatalogException.Kind.INVALID.because(
                        "There is no privilege " + record.getGrantInfo().getPrivilege() + " on an object of type "
                                + record.getHiveObject().getObjectType());
            }
        }
        if (type == GrantRevokeType.GRANT) {
            caller.catalog().grants().grant(grants);
        } else {
            caller.catalog().grants().revoke(grants, onlyOption);
        }
        return true;
    }
}
