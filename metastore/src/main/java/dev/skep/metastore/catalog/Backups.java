package dev.skep.metastore.catalog;

/** Copies a whole catalog and puts it back, while others go on using it. */
public interface Backups {
    /** The catalog as it is at one moment. */
    byte[] take();

    /**
     * Replaces the catalog with a backup, wholly or not at all.
     *
     * @param replace whether a catalog that has tables may be replaced
     */
    void restore(byte[] backup, boolean replace);
}
