package dev.skep.metastore;

import dev.skep.metastore.catalog.Backups;
import dev.skep.metastore.catalog.CatalogException;
import dev.skep.metastore.store.CatalogBackup;
import dev.skep.metastore.store.CatalogDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;

/** The backups of the catalog that {@code skep metastore} would serve with these settings. */
public record SiteBackups(Configuration configuration) implements Backups {
    @Override
    public byte[] take() {
        MetastoreSettings settings = new MetastoreSettings(configuration);
        Path embedded = settings.dataFolder().resolve(EmbeddedMetastore.DATABASE);
        if (settings.databaseUrl().isEmpty() && !Files.exists(embedded)) {
            throw CatalogException.Kind.INVALID.because("There is no catalog in " + embedded
                    + ". A backup needs the settings of the metastore itself, and for an embedded one its machine.");
        }
        return with(Backups::take);
    }

    @Override
    public void restore(byte[] backup, boolean replace) {
        var unused = with(backups -> {
            backups.restore(backup, replace);
            return true;
        });
    }

    private <T> T with(Function<Backups, T> work) {
        MetastoreSettings settings = new MetastoreSettings(configuration);
        if (settings.databaseUrl().isEmpty()) {
            return new EmbeddedMetastore(settings).withBackups(work);
        }
        try (CatalogDatabase database =
                new CatalogDatabase(settings.databaseUrl().get(), settings.credentials())) {
            return work.apply(new CatalogBackup(database));
        }
    }
}
