package dev.skep.compiler.statement.show;

import static java.util.Objects.requireNonNullElse;

import dev.skep.compiler.parse.StringLiterals;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.SQLAllTableConstraints;
import org.apache.hadoop.hive.metastore.api.SQLCheckConstraint;
import org.apache.hadoop.hive.metastore.api.SQLDefaultConstraint;
import org.apache.hadoop.hive.metastore.api.SQLForeignKey;
import org.apache.hadoop.hive.metastore.api.SQLNotNullConstraint;
import org.apache.hadoop.hive.metastore.api.SQLPrimaryKey;
import org.apache.hadoop.hive.metastore.api.SQLUniqueConstraint;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/** The rows of DESCRIBE, section by section. */
final class Description {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern(
                    "EEE MMM dd HH:mm:ss 'UTC' yyyy", Locale.US)
            .withZone(ZoneOffset.UTC);

    private final List<List<@Nullable String>> rows = new ArrayList<>();

    List<List<@Nullable String>> rows() {
        return rows;
    }

    void row(String first, @Nullable String second, @Nullable String third) {
        rows.add(Arrays.<@Nullable String>asList(first, second, third));
    }

    void blank() {
        row("", null, null);
    }

    void columns(List<FieldSchema> fields) {
        fields.forEach(field -> row(field.getName(), field.getType(), requireNonNullElse(field.getComment(), "")));
    }

    void partitionKeys(List<FieldSchema> keys) {
        section("# Partition Information");
        row("# col_name", "data_type", "comment");
        columns(keys);
    }

    void details(Table table, @Nullable Partition partition) {
        StorageDescriptor storage = partition == null ? table.getSd() : partition.getSd();
        if (partition == null) {
            section("# Detailed Table Information");
            field("Database:", table.getDbName());
            field("OwnerType:", table.getOwnerType());
            field("Owner:", table.getOwner());
            times(table.getCreateTime(), table.getLastAccessTime());
            field("Retention:", table.getRetention());
            location(storage);
            field("Table Type:", table.getTableType());
            parameters("Table Parameters:", table.getParameters());
        } else {
            section("# Detailed Partition Information");
            field("Partition Value:", partition.getValues());
            field("Database:", table.getDbName());
            field("Table:", table.getTableName());
            times(partition.getCreateTime(), partition.getLastAccessTime());
            location(storage);
            parameters("Partition Parameters:", partition.getParameters());
        }
        storage(storage);
        if (table.isSetViewExpandedText()) {
            section(
                    table.getTableType().equals("MATERIALIZED_VIEW")
                            ? "# Materialized View Information"
                            : "# View Information");
            text("Original Query:", table.getViewOriginalText());
            text("Expanded Query:", table.getViewExpandedText());
        }
    }

    void rewriting(boolean enabled, boolean fresh) {
        field("Rewrite Enabled:", enabled ? "Yes" : "No");
        field("Outdated for Rewriting:", fresh ? "No" : "Yes");
    }

    void constraints(String table, SQLAllTableConstraints all) {
        if (Arrays.stream(SQLAllTableConstraints._Fields.values())
                .allMatch(kind -> ((List<?>) all.getFieldValue(kind)).isEmpty())) {
            return;
        }
        section("# Constraints");
        constraints(
                "# Primary Key",
                table,
                all.getPrimaryKeys(),
                SQLPrimaryKey::getPk_name,
                key -> field("Column Name:", key.getColumn_name()));
        constraints(
                "# Foreign Keys",
                table,
                all.getForeignKeys(),
                SQLForeignKey::getFk_name,
                key -> row(
                        "Parent Column Name:" + key.getPktable_db() + "." + key.getPktable_name() + "."
                                + key.getPkcolumn_name(),
                        "Column Name:" + key.getFkcolumn_name(),
                        "Key Sequence:" + key.getKey_seq()));
        constraints(
                "# Unique Constraints",
                table,
                all.getUniqueConstraints(),
                SQLUniqueConstraint::getUk_name,
                key -> row("Column Name:" + key.getColumn_name(), "Key Sequence:" + key.getKey_seq(), null));
        constraints(
                "# Not Null Constraints",
                table,
                all.getNotNullConstraints(),
                SQLNotNullConstraint::getNn_name,
                notNull -> field("Column Name:", notNull.getColumn_name()));
        constraints(
                "# Default Constraints",
                table,
                all.getDefaultConstraints(),
                SQLDefaultConstraint::getDc_name,
                value -> row(
                        "Column Name:" + value.getColumn_name(), "Default Value:" + value.getDefault_value(), null));
        constraints(
                "# Check Constraints",
                table,
                all.getCheckConstraints(),
                SQLCheckConstraint::getDc_name,
                check -> row(
                        "Column Name:" + check.getColumn_name(), "Check Value:" + check.getCheck_expression(), null));
    }

    private <T> void constraints(
            String title, String table, List<T> parts, Function<T, String> name, Consumer<T> describe) {
        if (!parts.isEmpty()) {
            section(title);
            field("Table:", table);
        }
        parts.stream()
                .collect(Collectors.groupingBy(name, TreeMap::new, Collectors.toList()))
                .forEach((constraint, columns) -> {
                    field("Constraint Name:", constraint);
                    columns.forEach(describe);
                });
    }

    private void storage(StorageDescriptor storage) {
        section("# Storage Information");
        field("SerDe Library:", storage.getSerdeInfo().getSerializationLib());
        field("InputFormat:", storage.getInputFormat());
        field("OutputFormat:", storage.getOutputFormat());
        field("Compressed:", storage.isCompressed() ? "Yes" : "No");
        field("Num Buckets:", storage.getNumBuckets());
        field("Bucket Columns:", storage.getBucketCols());
        field("Sort Columns:", storage.getSortCols());
        if (storage.isStoredAsSubDirectories()) {
            field("Stored As SubDirectories:", "Yes");
        }
        if (storage.isSetSkewedInfo() && storage.getSkewedInfo().getSkewedColNamesSize() > 0) {
            field("Skewed Columns:", storage.getSkewedInfo().getSkewedColNames());
            field("Skewed Values:", storage.getSkewedInfo().getSkewedColValues());
        }
        parameters("Storage Desc Params:", storage.getSerdeInfo().getParameters());
    }

    private void section(String title) {
        blank();
        row(title, null, null);
    }

    private void times(int created, int accessed) {
        field("CreateTime:", created == 0 ? "UNKNOWN" : TIME.format(Instant.ofEpochSecond(created)));
        field("LastAccessTime:", accessed == 0 ? "UNKNOWN" : TIME.format(Instant.ofEpochSecond(accessed)));
    }

    private void location(StorageDescriptor storage) {
        if (storage.isSetLocation()) {
            field("Location:", storage.getLocation());
        }
    }

    private void text(String label, @Nullable String text) {
        List<String> lines = String.valueOf(text).lines().toList();
        lines.stream().limit(1).forEach(line -> field(label, line));
        lines.stream().skip(1).forEach(line -> row("", padded(""), padded(line)));
    }

    private void parameters(String title, Map<String, String> parameters) {
        if (!parameters.isEmpty()) {
            row(title, null, null);
        }
        new TreeMap<>(parameters).forEach((key, value) -> {
            String literal = StringLiterals.quote(value);
            row(
                    "",
                    padded(key),
                    padded(literal.substring(1, literal.length() - 1).replace("\\'", "'")));
        });
    }

    private void field(String label, @Nullable Object value) {
        row(padded(label), padded(String.valueOf(value)), null);
    }

    private static String padded(String text) {
        return "%-20s".formatted(text);
    }
}
