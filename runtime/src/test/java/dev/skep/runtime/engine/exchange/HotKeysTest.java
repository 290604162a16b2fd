package dev.skep.runtime.engine.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.runtime.type.DataType;
import dev.skep.runtime.vector.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class HotKeysTest {
    private static final List<DataType> TYPES = List.of(DataType.BIGINT, DataType.BIGINT);
    private static final List<Integer> KEY = List.of(0);
    private static final int PARTITIONS = 8;

    @Test
    void aRerunThatMeetsTheRowsInAnotherOrderSendsThemToTheSamePartitions() {
        // Half the rows have key 7, and half of those are exact copies.
        List<List<Object>> rows = LongStream.range(0, 4000)
                .mapToObj(i -> List.<Object>of(i % 2 == 0 ? 7 : i, i % 4 == 0 ? 0 : i))
                .collect(Collectors.toCollection(ArrayList::new));
        KeySample sample = new KeySample();
        sample.add(Values.batch(TYPES, rows), KEY);
        long[] spread =
                sample.hotKeys(PARTITIONS).stream().mapToLong(key -> key).toArray();
        HotKeys hot = new HotKeys(spread, sample.frequentRows(), new long[0]);

        Map<Integer, List<String>> first = partitions(hot, rows);
        Collections.shuffle(rows, new Random(1));

        assertThat(partitions(hot, rows)).isEqualTo(first);
        assertThat(first.values()).hasSize(PARTITIONS).allMatch(part -> part.size() < 600);
    }

    private static Map<Integer, List<String>> partitions(HotKeys hot, List<List<Object>> rows) {
        Map<Integer, List<String>> partitions = new TreeMap<>();
        hot.partitioner(KEY, PARTITIONS)
                .scatter(
                        Values.batch(TYPES, rows),
                        (partition, batch, numbers, from, count) -> partitions.put(
                                partition,
                                IntStream.range(from, from + count)
                                        .mapToObj(i -> rows.get(numbers[i]).toString())
                                        .sorted()
                                        .toList()));
        return partitions;
    }
}
