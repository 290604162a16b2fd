package dev.skep.metastore.store;

import dev.skep.metastore.catalog.CatalogException;
import dev.skep.metastore.catalog.Structs;
import dev.skep.metastore.grant.Securable;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.metastore.api.Database;
import org.jdbi.v3.core.Handle;

/** The stored databases. */
record DatabaseRows(Handle handle) {
    List<String> names() {
        return handle.select("SELECT name FROM skep_databases").map((row, context) -> row.getString(1)).list().stream()
                .sorted()
                .toList();
    }

    Optional<Database> find(String name) {
        return handle.select("SELECT body FROM skep_databases WHERE name = ?", Names.normal(name))
                .map((row, context) -> Structs.fill(new Database(), row.getBytes(1)))
                .findOne();
    }

    Database get(String name) {
        return find(name)
                .orElseThrow(() -> CatalogException.Kind.NOT_FOUND.because("Database " + name + " does not exist"));
    }

    void insert(Database database) {
        if (find(database.getName()).isPresent()) {
            throw CatalogException.Kind.ALREADY_EXISTS.because("Database " + database.getName() + " already exists");
        }
        handle.execute(
                "INSERT INTO skep_databases (name, body) VALUES (?, ?)", database.getName(), Structs.toBytes(database));
    }

    void update(Database database) {
        handle.execute(
                "UPDATE skep_databases SET body = ? WHERE name = ?", Structs.toBytes(database), database.getName());
    }

    void delete(String name) {
        StoredGrants.forget(handle, Securable.database(name));
        handle.execute("DELETE FROM skep_databases WHERE name = ?", name);
    }
}
