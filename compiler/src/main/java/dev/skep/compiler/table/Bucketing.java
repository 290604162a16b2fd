package dev.skep.compiler.table;

import static java.util.Objects.requireNonNullElse;

import dev.skep.runtime.format.DataFile;
import dev.skep.runtime.type.Column;
import dev.skep.runtime.type.DataType;
import dev.skep.runtime.type.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.metastore.api.Order;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;

/**
 * How rows are spread over files.
 *
 * @param columns indexes into the table's columns
 * @param version which of Hive's two hashes is used
 */
public record Bucketing(List<Integer> columns, int count, int version, List<SortColumn> sortedBy) {
    private static final Pattern FILE_NAME =
            Pattern.compile("(?:(\\d{1,6})_\\d+|bucket_(\\d{1,6})|.*_bucket-(\\d{1,6}))(?:[_.].*)?");

    private static final Pattern COMMITTED_FILE = Pattern.compile(".*/\\d{6}_\\d{6,}[^/]*");

    /** A column by which each file is sorted. NULLs come first when it ascends, and last when it descends. */
    public record SortColumn(int column, boolean descending) {}

    /** The bucket that a file's name says it holds. A loaded file's may say nothing, and then it can hold any row. */
    public static OptionalInt bucketOf(DataFile file) {
        Matcher name = FILE_NAME.matcher(file.path().substring(file.path().lastIndexOf('/') + 1));
        return name.matches()
                ? IntStream.rangeClosed(1, 3)
                        .mapToObj(name::group)
                        .filter(Objects::nonNull)
                        .mapToInt(Integer::parseInt)
                        .findFirst()
                : OptionalInt.empty();
    }

    /** A loaded file's name may claim a bucket that its rows are not in, so only the names that commits give are trusted. */
    public static boolean isSurelyBucketed(DataFile file) {
        return COMMITTED_FILE.matcher(file.path()).matches();
    }

    /** Whether values of this type that compare as equal are sure to fall in one bucket. */
    public static boolean hashesEqualValuesAlike(DataType type) {
        return type.kind().isInteger() || type.kind() == Kind.STRING || type.kind() == Kind.DATE;
    }

    static Optional<Bucketing> of(StorageDescriptor descriptor, List<Column> columns, Map<String, String> parameters) {
        List<String> names = columns.stream().map(Column::name).toList();
        List<Integer> bucketed = requireNonNullElse(descriptor.getBucketCols(), List.<String>of()).stream()
                .map(name -> names.indexOf(name.toLowerCase(Locale.ROOT)))
                .toList();
        if (descriptor.getNumBuckets() <= 0
                || bucketed.isEmpty()
                || bucketed.contains(-1)
                || OtherEngines.hasSparkBuckets(parameters)) {
            return Optional.empty();
        }
        List<SortColumn> sorted = requireNonNullElse(descriptor.getSortCols(), List.<Order>of()).stream()
                .map(order ->
                        new SortColumn(names.indexOf(order.getCol().toLowerCase(Locale.ROOT)), order.getOrder() == 0))
                .takeWhile(column -> column.column() >= 0)
                .toList();
        int version = "2".equals(parameters.get("bucketing_version")) ? 2 : 1;
        return Optional.of(new Bucketing(bucketed, descriptor.getNumBuckets(), version, sorted));
    }
}
