package dev.skep.runtime.format.avro;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.runtime.type.DataType;
import dev.skep.runtime.vector.ListVector;
import dev.skep.runtime.vector.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MapOrderTest {
    @Test
    void entriesComeAsAHashMapGivesThem() {
        Random random = new Random(4);
        List<String> keys = Stream.concat(
                        Stream.of("Aa", "BB", "é", ""), random.ints(60).mapToObj(Integer::toHexString))
                .toList();
        List<List<List<Object>>> maps = Stream.generate(() -> IntStream.range(0, random.nextInt(15))
                        .mapToObj(entry -> List.<Object>of(keys.get(random.nextInt(keys.size())), (long) entry))
                        .toList())
                .limit(2000)
                .toList();
        DataType type = DataType.map(DataType.STRING, DataType.BIGINT);

        ListVector ordered = MapOrder.apply((ListVector) Values.vector(type, maps));

        for (int row = 0; row < maps.size(); row++) {
            Map<Object, List<Object>> expected = new HashMap<>();
            maps.get(row).forEach(entry -> expected.put(entry.get(0), entry));
            assertThat(Values.get(type, ordered, row)).isEqualTo(List.copyOf(expected.values()));
        }
    }
}
