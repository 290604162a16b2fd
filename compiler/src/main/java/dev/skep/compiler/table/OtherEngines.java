package dev.skep.compiler.table;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Table;

/** Recognizes the catalog's entries that mean something else than they seem to, and only to the engine that made them. */
public final class OtherEngines {
    private static final String SPARK_FORMAT = "spark.sql.sources.provider";

    /** Where Spark looks for a table's folder, whatever the table's location is. */
    private static final String SPARK_FOLDER = "path";

    private OtherEngines() {}

    /** Gives a table another folder, also in the eyes of Spark. */
    public static void setLocation(Table table, String location) {
        table.getSd().setLocation(location);
        if (table.getParameters().containsKey(SPARK_FORMAT)) {
            table.getSd().getSerdeInfo().getParameters().replace(SPARK_FOLDER, location);
        }
    }

    /** Spark's buckets have a hash and file names of their own, so its table can be read as if it had none, but not written. */
    static boolean hasSparkBuckets(Map<String, String> parameters) {
        return parameters.containsKey("spark.sql.sources.schema.numBuckets");
    }

    /** What such an entry is, in words that follow "is". */
    static Optional<String> describe(Table table, boolean view) {
        Map<String, String> parameters = table.getParameters();
        String sparkFormat = parameters.getOrDefault(SPARK_FORMAT, "hive");
        if (parameters.containsKey("storage_handler")) {
            return Optional.of("stored by " + parameters.get("storage_handler"));
        } else if (parameters.containsKey("table_type") && parameters.containsKey("metadata_location")) {
            return Optional.of("stored by " + parameters.get("table_type"));
        } else if (view && parameters.containsKey("presto_view")) {
            return Optional.of("a view of Trino's");
        } else if (view && parameters.keySet().stream().anyMatch(key -> key.startsWith("view.query.out."))) {
            return Optional.of("a view of Spark's");
        } else if (!sparkFormat.matches("(?i)hive|parquet|orc|avro")
                || (parameters.containsKey("spark.sql.create.version")
                        && hasPlaceholder(table.getSd().getCols()))) {
            return Optional.of("stored in Spark's own way, as " + sparkFormat);
        }
        return Optional.empty();
    }

    /** Spark declares this in place of columns that Hive could not read. */
    private static boolean hasPlaceholder(List<FieldSchema> columns) {
        return columns.size() == 1
                && columns.get(0).getName().equals("col")
                && columns.get(0).getType().equals("array<string>");
    }
}
