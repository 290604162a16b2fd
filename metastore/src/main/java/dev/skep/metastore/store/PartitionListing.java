package dev.skep.metastore.store;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.skep.metastore.catalog.CatalogException;
import dev.skep.metastore.catalog.PartitionNames;
import java.util.List;
import java.util.function.Predicate;

/** Lists partition names. A table's whole list is kept for as long as its stamp stays the same. */
final class PartitionListing {
    private record Key(long tableId, long partitionsStamp) {}

    private record Parsed(String name, List<String> values) {}

    private final CatalogDatabase store;
    private final Cache<Key, List<String>> lists = cache();
    private final Cache<Key, List<Parsed>> parsed = cache();

    PartitionListing(CatalogDatabase store) {
        this.store = store;
    }

    List<String> names(TableRow owner, List<String> partialValues) {
        List<String> keys = PartitionNames.keys(owner.table());
        if (partialValues.size() > keys.size()) {
            throw CatalogException.Kind.INVALID.because(
                    "The values " + partialValues + " are more than the partition keys of " + owner.name());
        }
        int given = (int)
                partialValues.stream().takeWhile(value -> !value.isEmpty()).count();
        String levels = PartitionNames.of(keys.subList(0, given), partialValues.subList(0, given));
        if (levels.length() > PartitionNames.LONGEST) {
            return List.of();
        }
        List<String> names = given == 0 ? all(owner) : read(owner, levels);
        return partialValues.stream().skip(given).allMatch(String::isEmpty)
                ? names
                : names.stream()
                        .filter(name -> PartitionNames.hasValues(PartitionNames.values(name), partialValues))
                        .toList();
    }

    /** The names of the partitions whose values pass a test. */
    List<String> passing(TableRow owner, Predicate<List<String>> test) {
        return parsed
                .get(
                        new Key(owner.id(), owner.partitionsStamp()),
                        key -> all(owner).stream()
                                .map(name -> new Parsed(name, List.copyOf(PartitionNames.values(name))))
                                .toList())
                .stream()
                .filter(partition -> test.test(partition.values()))
                .map(Parsed::name)
                .toList();
    }

    private static <T> Cache<Key, List<T>> cache() {
        return Caffeine.newBuilder()
                .maximumWeight(1_000_000)
                .<Key, List<T>>weigher((key, names) -> names.size() + 10)
                .executor(Runnable::run)
                .build();
    }

    private List<String> all(TableRow owner) {
        return lists.get(new Key(owner.id(), owner.partitionsStamp()), key -> read(owner, ""));
    }

    private List<String> read(TableRow owner, String levels) {
        return store.read(handle -> new PartitionRows(handle, owner).names(levels));
    }
}
