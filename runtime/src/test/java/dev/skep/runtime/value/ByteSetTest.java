package dev.skep.runtime.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ByteSetTest {
    @Test
    void findsWhatALoopOverTheBytesFinds() {
        Random random = new Random(3);
        int[] values = {0, 1, 2, '\n', ' ', '"', ',', '\\', 'a', 0x7F, 0x80, 0xAC, 0xFF};
        for (int trial = 0; trial < 5_000; trial++) {
            int[] members = random.ints(random.nextInt(7), 0, values.length)
                    .map(i -> values[i])
                    .toArray();
            byte[] data = new byte[random.nextInt(40)];
            for (int i = 0; i < data.length; i++) {
                data[i] = (byte) (random.nextInt(4) == 0 ? values[random.nextInt(values.length)] : random.nextInt());
            }
            int end = random.nextInt(data.length + 1);
            int from = random.nextInt(end + 1);
            int expected = IntStream.range(from, end)
                    .filter(at -> IntStream.of(members).anyMatch(member -> (byte) member == data[at]))
                    .findFirst()
                    .orElse(end);
            assertThat(new ByteSet(members).find(data, from, end)).isEqualTo(expected);
        }
    }
}
