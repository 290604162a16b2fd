package dev.skep.compiler.statement.access;

import dev.skep.compiler.access.Access;
import dev.skep.compiler.command.Context;
import dev.skep.compiler.syntax.Identifier;
import dev.skep.compiler.syntax.Principal;
import dev.skep.compiler.syntax.RowFormat;
import dev.skep.compiler.syntax.TableClauses;
import dev.skep.compiler.syntax.TableName;
import dev.skep.metastore.access.Rights;
import dev.skep.metastore.grant.Privilege;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/** The words in which {@link StatementRules} are written. A table that does not exist is left for its handler to report. */
record Needs(Context context) {
    Access access() {
        return context.session().access();
    }

    Rights rights() {
        return access().rights();
    }

    void privileges(TableName name, Privilege... all) {
        find(name).ifPresent(table -> Stream.of(all).forEach(privilege -> rights().require(privilege, table)));
    }

    void sight(@Nullable TableName name) {
        Optional.ofNullable(name).flatMap(this::find).ifPresent(rights()::requireSight);
    }

    void ownership(TableName name) {
        find(name).ifPresent(rights()::requireOwner);
    }

    void authorship(TableName name) {
        find(name).ifPresent(rights()::requireAuthor);
    }

    void ownership(Identifier database) {
        if (context.catalog().database(database.name()).isPresent()) {
            rights().requireDatabaseOwner(database.name());
        }
    }

    void creation(TableName name) {
        rights().requireCreate(context.database(name.database()).getName());
    }

    void newOwner(@Nullable Principal owner) {
        if (owner != null) {
            rights().requireToGiveTo(AccessHandlers.grantee(owner));
        }
    }

    void path(String what, @Nullable String path) {
        if (path != null) {
            access().requireFiles(what, path);
        }
    }

    void path(String what, String path, boolean local) {
        if (local) {
            access().requireFiles(what);
        } else {
            path(what, path);
        }
    }

    void storage(TableClauses clauses) {
        path("LOCATION", clauses.location());
        access().requireFilesFor(clauses.properties());
        rowFormat(clauses.rowFormat());
    }

    void rowFormat(@Nullable RowFormat format) {
        if (format instanceof RowFormat.Serde serde) {
            access().requireFilesFor(serde.properties());
        }
    }

    String databaseOf(TableName name) {
        return name.databaseOr(context.session().database());
    }

    /** The very table that the statement's handler will find. */
    Optional<Table> find(TableName name) {
        return context.tables().peek(databaseOf(name), name.table().name());
    }
}
