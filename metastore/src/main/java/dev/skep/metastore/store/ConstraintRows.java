package dev.skep.metastore.store;

import dev.skep.metastore.catalog.CatalogException;
import dev.skep.metastore.catalog.Structs;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.SQLAllTableConstraints;
import org.apache.hadoop.hive.metastore.api.SQLForeignKey;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jdbi.v3.core.Handle;

/** The stored constraints: a row for each table that has any. They follow renames, and go with what they refer to. */
record ConstraintRows(Handle handle) {
    SQLAllTableConstraints of(TableRow owner) {
        SQLAllTableConstraints all = handle.select("SELECT body FROM skep_constraints WHERE table_id = ?", owner.id())
                .map((row, context) -> Structs.fill(new SQLAllTableConstraints(), row.getBytes(1)))
                .findOne()
                .orElseGet(SQLAllTableConstraints::new);
        ConstraintPart.of(all).forEach(part -> part.belongTo(owner.table()));
        return all;
    }

    void add(TableRow owner, SQLAllTableConstraints given) {
        SQLAllTableConstraints added = given.deepCopy();
        List<ConstraintPart> parts = ConstraintPart.of(added);
        if (parts.isEmpty()) {
            return;
        }
        SQLAllTableConstraints all = of(owner);
        if (!all.getPrimaryKeys().isEmpty() && !added.getPrimaryKeys().isEmpty()) {
            throw CatalogException.Kind.ALREADY_EXISTS.because("Primary key already exists for: " + owner.name());
        }
        Set<String> taken =
                ConstraintPart.of(all).stream().map(ConstraintPart::name).collect(Collectors.toSet());
        String name = "";
        for (ConstraintPart part : parts) {
            if (part.name() != null) {
                name = Names.checked(part.name(), 2 * Names.LONGEST_OBJECT);
            } else if (name.isEmpty() || !part.continuesKey()) {
                name = "constraint_" + UUID.randomUUID().toString().replace("-", "");
            }
            if (taken.contains(name)) {
                throw CatalogException.Kind.ALREADY_EXISTS.because("Constraint name already exists: " + name);
            }
            part.setName().accept(name);
            if (part.column() != null) {
                part.setColumn().accept(part.column().toLowerCase(Locale.ROOT));
            }
        }
        for (SQLForeignKey key : added.getForeignKeys()) {
            Table parent = new TableRows(handle)
                    .get(key.getPktable_db(), key.getPktable_name())
                    .table();
            key.setPktable_db(parent.getDbName());
            key.setPktable_name(parent.getTableName());
            key.setPkcolumn_name(Names.normal(key.getPkcolumn_name()));
        }
        all.getPrimaryKeys().addAll(added.getPrimaryKeys());
        all.getForeignKeys().addAll(added.getForeignKeys());
        all.getUniqueConstraints().addAll(added.getUniqueConstraints());
        all.getNotNullConstraints().addAll(added.getNotNullConstraints());
        all.getDefaultConstraints().addAll(added.getDefaultConstraints());
        all.getCheckConstraints().addAll(added.getCheckConstraints());
        replace(owner.id(), all);
    }

    void drop(TableRow owner, String given) {
        String name = Names.normal(given);
        SQLAllTableConstraints all = of(owner);
        if (!remove(all, Set.of(name))) {
            throw CatalogException.Kind.NOT_FOUND.because(
                    "The constraint: " + name + " does not exist for the associated table: " + owner.name());
        }
        replace(owner.id(), all);
    }

    void dropAll(TableRow owner) {
        replace(owner.id(), new SQLAllTableConstraints());
        editReferences(owner.table(), key -> true, key -> {});
    }

    /** Carries constraints over an alteration. One that has lost a column is dropped. */
    void follow(TableRow old, Table altered, ColumnChanges changes) {
        boolean renamed = !old.name().equals(altered.getDbName() + "." + altered.getTableName());
        if (!renamed && changes.invalidated().isEmpty()) {
            return;
        }
        SQLAllTableConstraints all = of(old);
        Set<String> broken = new HashSet<>();
        for (ConstraintPart part : ConstraintPart.of(all)) {
            Optional.ofNullable(part.column())
                    .ifPresent(column ->
                            changes.successor(column).ifPresentOrElse(part.setColumn(), () -> broken.add(part.name())));
        }
        remove(all, broken);
        replace(old.id(), all);
        editReferences(
                old.table(), key -> changes.successor(key.getPkcolumn_name()).isEmpty(), key -> {
                    key.setPktable_db(altered.getDbName());
                    key.setPktable_name(altered.getTableName());
                    changes.successor(key.getPkcolumn_name()).ifPresent(key::setPkcolumn_name);
                });
    }

    /** Drops some of the foreign keys that refer to a table, and updates the rest. */
    private void editReferences(Table parent, Predicate<SQLForeignKey> doomed, Consumer<SQLForeignKey> update) {
        List<Map.Entry<Long, SQLAllTableConstraints>> children = handle.select(
                        "SELECT table_id, body FROM skep_constraints WHERE foreign_keys > 0")
                .map((row, context) ->
                        Map.entry(row.getLong(1), Structs.fill(new SQLAllTableConstraints(), row.getBytes(2))))
                .list();
        for (Map.Entry<Long, SQLAllTableConstraints> child : children) {
            List<SQLForeignKey> references = child.getValue().getForeignKeys().stream()
                    .filter(key -> key.getPktable_db().equals(parent.getDbName())
                            && key.getPktable_name().equals(parent.getTableName()))
                    .toList();
            if (!references.isEmpty()) {
                remove(
                        child.getValue(),
                        references.stream()
                                .filter(doomed)
                                .map(SQLForeignKey::getFk_name)
                                .collect(Collectors.toSet()));
                references.forEach(update);
                replace(child.getKey(), child.getValue());
            }
        }
    }

    private static boolean remove(SQLAllTableConstraints all, Set<String> names) {
        List<ConstraintPart> doomed = ConstraintPart.of(all).stream()
                .filter(part -> names.contains(part.name()))
                .toList();
        doomed.forEach(part -> part.remove().run());
        return !doomed.isEmpty();
    }

    private void replace(long tableId, SQLAllTableConstraints all) {
        handle.execute("DELETE FROM skep_constraints WHERE table_id = ?", tableId);
        if (!ConstraintPart.of(all).isEmpty()) {
            handle.execute(
                    "INSERT INTO skep_constraints (table_id, foreign_keys, body) VALUES (?, ?, ?)",
                    tableId,
                    all.getForeignKeysSize(),
                    Structs.toBytes(all));
        }
    }
}
