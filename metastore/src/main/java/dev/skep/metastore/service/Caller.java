package dev.skep.metastore.service;

import static java.util.Objects.requireNonNull;

import dev.skep.metastore.access.CallGuard;
import dev.skep.metastore.catalog.Catalog;
import dev.skep.metastore.catalog.CatalogException;
import java.util.function.Supplier;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TBase;
import org.jspecify.annotations.Nullable;

/** One connection to the service, and what it has said about itself. */
final class Caller {
    private final CallGuard guard;
    private String claimedUser = "";
    private @Nullable Catalog catalog;
    private boolean skep;

    Caller(CallGuard guard) {
        this.guard = guard;
    }

    /** Runs a call's handler, if its caller may make it. */
    @Nullable
    Object serve(String name, TBase<?, ?> arguments, Supplier<@Nullable Object> handler) {
        catalog = guard.admit(name, arguments, claimedUser);
        try {
            return handler.get();
        } catch (CatalogException failure) {
            throw guard.recorded(name, failure);
        }
    }

    /** The catalog as the present call may use it. */
    Catalog catalog() {
        return requireNonNull(catalog);
    }

    /** Whether it speaks {@link dev.skep.metastore.wire.SkepDialect}, and so does its own file work. */
    boolean isSkep() {
        return skep;
    }

    void become(String user) {
        claimedUser = user;
    }

    void speakSkep() {
        skep = true;
    }

    Database database(String name) {
        return catalog()
                .database(name)
                .orElseThrow(() -> CatalogException.Kind.NOT_FOUND.because("There is no database named " + name));
    }

    Table table(String database, String name) {
        return catalog().table(database, name).orElseThrow(() -> CatalogException.noTable(database, name));
    }
}
