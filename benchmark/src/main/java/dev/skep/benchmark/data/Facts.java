package dev.skep.benchmark.data;

import dev.skep.runtime.type.Column;
import dev.skep.runtime.type.DataType;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Draws the values that rows are made of, boxed. */
final class Facts {
    static final Column ID = new Column("id", DataType.BIGINT);
    static final Column QUANTITY = new Column("quantity", DataType.INT);
    static final Column PRICE = new Column("price", DataType.decimal(12, 2));
    static final List<Column> MEASURES = List.of(
            QUANTITY,
            new Column("ratio", DataType.DOUBLE),
            PRICE,
            new Column("shipped", DataType.DATE),
            new Column("seen", DataType.TIMESTAMP));
    static final List<Column> COLUMNS = Stream.of(
                    List.of(ID),
                    MEASURES,
                    List.of(new Column("tag", DataType.STRING), new Column("note", DataType.STRING)))
            .flatMap(List::stream)
            .toList();

    private static final int VOCABULARY = 5000;
    private static final int TAGS = 50;
    private static final int ACCENTED_EVERY = 500;
    private static final int NULL_EVERY = 50;
    private static final int DAYS = 3650;
    private static final LocalDate FIRST_DAY = LocalDate.of(2015, 1, 1);

    private final SplittableRandom random;
    private final int noteWords;
    private final String[] vocabulary = new String[VOCABULARY];

    /** Notes have about {@code noteWords} words each. */
    Facts(long seed, int noteWords) {
        this.random = new SplittableRandom(seed);
        this.noteWords = noteWords;
        Arrays.setAll(vocabulary, this::newWord);
    }

    long id() {
        return random.nextLong(1_000_000_000);
    }

    @Nullable
    Integer quantity() {
        return random.nextInt(NULL_EVERY) == 0 ? null : upTo(1000);
    }

    BigDecimal price() {
        return BigDecimal.valueOf(upTo(10_000_000), 2);
    }

    /** A value for each of {@link #MEASURES}. */
    List<@Nullable Object> measures() {
        return Arrays.<@Nullable Object>asList(
                quantity(),
                upTo(1_000_000_000) / 1e6,
                price(),
                FIRST_DAY.plusDays(random.nextInt(DAYS)),
                FIRST_DAY.atStartOfDay().plus(Duration.ofMillis(random.nextLong(DAYS * 86_400_000L))));
    }

    String tag() {
        return vocabulary[random.nextInt(TAGS)];
    }

    /** Words parted by spaces. As in prose, some are far commoner than others. */
    String note() {
        StringJoiner note = new StringJoiner(" ");
        for (int words = noteWords / 2 + random.nextInt(noteWords + 1); words > 0; words--) {
            note.add(vocabulary[random.nextInt(upTo(VOCABULARY))]);
        }
        return note.toString();
    }

    /** A number from 1 to this one. */
    int upTo(int most) {
        return 1 + random.nextInt(most);
    }

    private String newWord(int rank) {
        StringBuilder word = new StringBuilder();
        for (int letters = 2 + upTo(7); letters > 0; letters--) {
            String choices = letters % 2 == 0 ? "aeiou" : "bcdfghklmnprstvw";
            word.append(choices.charAt(random.nextInt(choices.length())));
        }
        return word + (rank % ACCENTED_EVERY == ACCENTED_EVERY - 1 ? "é" : "");
    }
}
