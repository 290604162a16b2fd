package dev.skep.server.ingest;

import dev.skep.compiler.parse.StringLiterals;
import dev.skep.compiler.session.Session;
import dev.skep.compiler.syntax.Identifier;
import dev.skep.runtime.error.SkepException;
import dev.skep.runtime.type.Column;
import dev.skep.runtime.vector.Batch;
import dev.skep.runtime.vector.LongVector;
import dev.skep.server.session.Failure;
import dev.skep.server.session.Operation;
import dev.skep.server.session.Warehouse;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;

/** A table that is filled under another name, so that it appears whole or not at all. */
final class NewTable {
    private final Warehouse warehouse;
    private final Session session;
    private final String database;
    private final String name;

    /** Fails at once if the table could not be made. */
    NewTable(Warehouse warehouse, Session session, String qualifiedName) {
        if (!qualifiedName.matches("(\\w+\\.)?\\w+")) {
            throw ImportError.BAD_TABLE_NAME.of(qualifiedName);
        }
        this.warehouse = warehouse;
        this.session = session;
        String[] parts = qualifiedName.toLowerCase(Locale.ROOT).split("\\.", -1);
        database = parts.length == 2 ? parts[0] : "default";
        name = parts[parts.length - 1];
        run("USE " + Identifier.quote(database));
        if (session.catalog().tableNames(database).contains(name)) {
            throw ImportError.TABLE_EXISTS.of(qualifiedName);
        }
    }

    /** Copies files or folders of one format in, and returns the number of rows. */
    long fill(InputFile.Form format, Path model, List<Column> keys, Map<Map<String, String>, List<Path>> partitions) {
        String draft = "importing_" + UUID.randomUUID().toString().replace("-", "");
        String partitioning = keys.stream()
                .map(key -> Identifier.quote(key.name()) + " " + key.type())
                .collect(Collectors.joining(", ", " PARTITIONED BY (", ")"));
        run("CREATE TABLE %s LIKE FILE %s %s%s STORED AS %s"
                .formatted(draft, format, literal(model), keys.isEmpty() ? "" : partitioning, format));
        try {
            partitions.forEach((values, paths) -> paths.forEach(
                    path -> run("LOAD DATA LOCAL INPATH " + pattern(path) + " INTO TABLE " + draft + clause(values))));
            long rows =
                    ((LongVector) run("SELECT count(*) FROM " + draft).get(0).flat(0)).values()[0];
            run("ALTER TABLE " + draft + " RENAME TO " + Identifier.quote(name));
            return rows;
        } finally {
            run("DROP TABLE IF EXISTS " + draft + " PURGE");
        }
    }

    private static String clause(Map<String, String> values) {
        return values.isEmpty()
                ? ""
                : values.entrySet().stream()
                        .map(key -> Identifier.quote(key.getKey()) + " = " + text(key.getValue()))
                        .collect(Collectors.joining(", ", " PARTITION (", ")"));
    }

    private static String literal(Path path) {
        return text("file:" + path.toAbsolutePath());
    }

    /** LOAD takes a glob. */
    private static String pattern(Path path) {
        return text("file:" + path.toAbsolutePath().toString().replaceAll("[\\\\*?\\[\\]{}]", "\\\\$0"));
    }

    /** The escape keeps {@code ${…}} from being taken for a variable. */
    private static String text(String value) {
        return StringLiterals.quote(value).replace("$", "\\044");
    }

    private List<Batch> run(String sql) {
        try (Operation operation = warehouse.prepare(session, sql)) {
            Failure failure = operation.run(line -> {}).failure();
            if (failure != null) {
                throw new SkepException(failure.code(), null, failure.text());
            }
            return operation.result().read(1);
        }
    }
}
