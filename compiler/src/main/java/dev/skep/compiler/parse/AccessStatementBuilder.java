package dev.skep.compiler.parse;

import dev.skep.compiler.grammar.HiveQlParser.ChangePrivilegesContext;
import dev.skep.compiler.grammar.HiveQlParser.ChangeRolesContext;
import dev.skep.compiler.grammar.HiveQlParser.CreateRoleContext;
import dev.skep.compiler.grammar.HiveQlParser.DropRoleContext;
import dev.skep.compiler.grammar.HiveQlParser.PrincipalsContext;
import dev.skep.compiler.grammar.HiveQlParser.PrivilegeContext;
import dev.skep.compiler.grammar.HiveQlParser.SecurableContext;
import dev.skep.compiler.grammar.HiveQlParser.SetRoleContext;
import dev.skep.compiler.grammar.HiveQlParser.ShowGrantsContext;
import dev.skep.compiler.grammar.HiveQlParser.ShowPrincipalsContext;
import dev.skep.compiler.grammar.HiveQlParser.ShowRoleGrantsContext;
import dev.skep.compiler.grammar.HiveQlParser.ShowRolesContext;
import dev.skep.compiler.syntax.AccessStatement;
import dev.skep.compiler.syntax.Identifier;
import dev.skep.compiler.syntax.Principal;
import dev.skep.compiler.syntax.Statement;
import java.util.List;

/** Builds the statements on roles and privileges. */
final class AccessStatementBuilder extends DefinitionBuilder {
    AccessStatementBuilder(Builders builders) {
        super(builders);
    }

    @Override
    public Statement visitCreateRole(CreateRoleContext it) {
        return new AccessStatement.CreateRole(name(it.identifier()));
    }

    @Override
    public Statement visitDropRole(DropRoleContext it) {
        return new AccessStatement.DropRole(name(it.identifier()));
    }

    @Override
    public Statement visitSetRole(SetRoleContext it) {
        boolean all = it.identifier() == null || name(it.identifier()).name().equals("none");
        return new AccessStatement.SetRole(all ? null : name(it.identifier()));
    }

    @Override
    public Statement visitChangePrivileges(ChangePrivilegesContext it) {
        return new AccessStatement.ChangePrivileges(
                it.REVOKE() == null,
                Builders.each(it.privilege(), this::privilege),
                target(it.securable()),
                principals(it.principals()),
                it.OPTION() != null);
    }

    @Override
    public Statement visitChangeRoles(ChangeRolesContext it) {
        return new AccessStatement.ChangeRoles(
                it.REVOKE() == null,
                Builders.each(it.identifier(), this::name),
                principals(it.principals()),
                it.OPTION() != null);
    }

    @Override
    public Statement visitShowRoles(ShowRolesContext it) {
        return new AccessStatement.ShowRoles(it.CURRENT() != null);
    }

    @Override
    public Statement visitShowRoleGrants(ShowRoleGrantsContext it) {
        return new AccessStatement.ShowRoleGrants(clauses.principal(it.principal()));
    }

    @Override
    public Statement visitShowPrincipals(ShowPrincipalsContext it) {
        return new AccessStatement.ShowPrincipals(name(it.identifier()));
    }

    @Override
    public Statement visitShowGrants(ShowGrantsContext it) {
        return new AccessStatement.ShowGrants(
                it.principal() == null ? null : clauses.principal(it.principal()),
                it.securable() == null ? null : target(it.securable()));
    }

    private Identifier privilege(PrivilegeContext it) {
        return new Identifier(it.getStart().getText(), false, builders.span(it));
    }

    private AccessStatement.Target target(SecurableContext it) {
        return new AccessStatement.Target(
                it.identifier() == null ? null : name(it.identifier()),
                it.tableName() == null ? null : table(it.tableName()));
    }

    private List<Principal> principals(PrincipalsContext it) {
        return Builders.each(it.principal(), clauses::principal);
    }
}
