package dev.skep.metastore.catalog;

import java.util.Objects;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/**
 * How a table is replaced.
 *
 * @param cascade whether every partition takes the table's new columns
 * @param expectedKey a parameter that the stored table must have, compared and replaced in one atomic step; Hive's metastore
 *     takes two
 * @param expectedValue that parameter's value; any other fails with {@link CatalogException.Kind#CONFLICT}
 */
public record Alteration(
        boolean cascade,
        @Nullable String expectedKey,
        @Nullable String expectedValue) {
    public static final Alteration PLAIN = new Alteration(false, null, null);
    public static final Alteration CASCADE = new Alteration(true, null, null);

    /** Fails unless the table has the expected parameter, if there is one. */
    public void requireExpected(Table table) {
        String actual = expectedKey == null ? null : table.getParameters().get(expectedKey);
        if (expectedKey != null && !Objects.equals(actual, expectedValue)) {
            // Iceberg recognizes a lost race by these words.
            throw CatalogException.Kind.CONFLICT.because(
                    "The table has been modified. The parameter value for key '%s' is '%s'. The expected was value was '%s'"
                            .formatted(expectedKey, actual, expectedValue));
        }
    }
}
