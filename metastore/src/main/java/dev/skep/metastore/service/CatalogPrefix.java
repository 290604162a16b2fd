package dev.skep.metastore.service;

import dev.skep.metastore.catalog.Catalog;
import dev.skep.metastore.catalog.CatalogException;
import java.util.Set;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.thrift.TBase;
import org.apache.thrift.TFieldIdEnum;

/** Since Hive 3 a database argument may be {@code @catalog#database}. Skep has the one catalog that Hive starts with. */
final class CatalogPrefix {

    private static final Set<String> DATABASE_FIELDS = Set.of(
            "db_name", "dbname", "dbName", "oldDbName", "name", "pattern", "db_patterns", "source_db", "dest_db");
    private static final Set<String> CATALOG_FIELDS = Set.of("catName", "catalogName", "cat_name");
    private static final int MOST_FIELDS = 20;

    private CatalogPrefix() {}

    /** Leaves plain database names in a call's arguments, and refuses a call for any other catalog. */
    static <F extends TFieldIdEnum> void strip(TBase<?, F> arguments) {
        for (int id = 1; id <= MOST_FIELDS; id++) {
            F field = arguments.fieldForId(id);
            Object value = field == null || !arguments.isSet(field) ? null : arguments.getFieldValue(field);
            if (field == null || value instanceof org.apache.thrift.TUnion) {
                continue;
            }
            if (value instanceof TBase<?, ?> inner && !(inner instanceof StorageDescriptor)) {
                strip(inner);
            } else if (value instanceof String text && CATALOG_FIELDS.contains(field.getFieldName())) {
                check(text);
            } else if (value instanceof String text
                    && text.startsWith("@")
                    && text.contains("#")
                    && DATABASE_FIELDS.contains(field.getFieldName())) {
                check(text.substring(1, text.indexOf('#')));
                String name = text.substring(text.indexOf('#') + 1);
                arguments.setFieldValue(field, name.isEmpty() ? null : name.equals("!") ? "" : name);
            }
        }
    }

    static void check(String catalog) {
        if (!catalog.isEmpty() && !catalog.equalsIgnoreCase(Catalog.NAME)) {
            throw CatalogException.Kind.NOT_FOUND.because(
                    "No catalog " + catalog + ": the only one is " + Catalog.NAME);
        }
    }
}
