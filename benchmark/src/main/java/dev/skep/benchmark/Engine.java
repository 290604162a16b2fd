package dev.skep.benchmark;

import dev.skep.benchmark.Results.Failed;
import dev.skep.benchmark.Results.Outcome;
import dev.skep.benchmark.Results.Timed;
import dev.skep.benchmark.data.DataFolder;
import dev.skep.benchmark.data.Table;
import dev.skep.benchmark.suite.Dialect;
import dev.skep.benchmark.suite.Trial;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** A session with Skep or another engine, in a database that only benchmarks use. */
final class Engine implements AutoCloseable {
    private static final String DATABASE = "skep_benchmark";
    private static final int FETCH_ROWS = 10_000;

    private final Connection connection;
    private final String product;

    Engine(String url, Path drivers) throws IOException, ReflectiveOperationException, SQLException {
        boolean trino = url.startsWith("jdbc:trino:");
        URL jar = drivers.resolve(trino ? "trino-jdbc.jar" : "hive-jdbc.jar")
                .toUri()
                .toURL();
        URL silence = drivers.resolve("slf4j-nop.jar").toUri().toURL();
        Driver driver = new URLClassLoader(new URL[] {jar, silence}, ClassLoader.getPlatformClassLoader())
                .loadClass(trino ? "io.trino.jdbc.TrinoDriver" : "org.apache.hive.jdbc.HiveDriver")
                .asSubclass(Driver.class)
                .getConstructor()
                .newInstance();
        if (!driver.acceptsURL(url)) {
            throw new IllegalArgumentException("a URL must start with jdbc:hive2:// or jdbc:trino://");
        }
        Properties login = new Properties();
        if (!url.contains("user=")) {
            login.setProperty("user", System.getProperty("user.name"));
        }
        connection = driver.connect(url, login);
        product = connection.getMetaData().getDatabaseProductName();
    }

    Dialect dialect() {
        return product.startsWith("Trino") ? Dialect.TRINO : product.startsWith("Spark") ? Dialect.SPARK : Dialect.HIVE;
    }

    /** Runs all the trials in turn, so many times over, and keeps each one's best time. */
    Results run(List<Trial> trials, DataFolder data, int rounds) throws IOException, SQLException {
        execute(List.of("CREATE SCHEMA IF NOT EXISTS " + DATABASE, "USE " + DATABASE));
        for (Table table : trials.stream()
                .flatMap(trial -> Table.namedIn(trial.timed()))
                .distinct()
                .toList()) {
            URI folder = data.folderOf(table).toUri();
            execute(List.of(
                    "DROP TABLE IF EXISTS " + table.name(),
                    dialect().create(table.name(), table.shape(), table.format(), Optional.of(folder))));
        }
        Map<String, Outcome> outcomes = new LinkedHashMap<>();
        for (int round = 0; round < rounds; round++) {
            for (Trial trial : trials) {
                if (!(outcomes.get(trial.name()) instanceof Failed)) {
                    outcomes.merge(trial.name(), attempt(trial), Engine::better);
                }
            }
        }
        return new Results(product, outcomes);
    }

    private static Outcome better(Outcome earlier, Outcome later) {
        if (earlier instanceof Timed first && later instanceof Timed second) {
            if (!first.answer().agreesWith(second.answer())) {
                return new Failed("the answer changed between rounds");
            }
            return first.seconds() < second.seconds() ? first : second;
        }
        return later;
    }

    private Outcome attempt(Trial trial) {
        try {
            execute(trial.before());
            long start = System.nanoTime();
            Answer answer = answer(trial.timed());
            double seconds = (System.nanoTime() - start) / 1e9;
            Timed timed = new Timed(
                    seconds, trial.check().isPresent() ? answer(trial.check().get()) : answer);
            execute(trial.after());
            return timed;
        } catch (SQLException e) {
            return new Failed(reason(e));
        }
    }

    /** A failure's first line, since some servers add their stack. */
    static String reason(SQLException failure) {
        return String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
    }

    private void execute(List<String> statements) throws SQLException {
        for (String sql : statements) {
            answer(sql);
        }
    }

    private Answer answer(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setFetchSize(FETCH_ROWS);
            if (!statement.execute(sql)) {
                return new Answer.Tally(0).answer();
            }
            try (ResultSet rows = statement.getResultSet()) {
                int width = rows.getMetaData().getColumnCount();
                Answer.Tally tally = new Answer.Tally(width);
                while (rows.next()) {
                    List<@Nullable Object> row = new ArrayList<>(width);
                    for (int column = 1; column <= width; column++) {
                        row.add(rows.getObject(column));
                    }
                    tally.add(row);
                }
                return tally.answer();
            }
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
