package dev.skep.benchmark.data;

import dev.skep.runtime.type.Column;
import dev.skep.runtime.type.DataType;
import dev.skep.runtime.vector.Batch;
import dev.skep.runtime.vector.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The kinds of rows that benchmarks run on. Each holds the same {@link Facts}, laid out its own way. */
public enum Shape {
    /** Eight columns. */
    NARROW(250_000, 1),
    /** Twelve sets of those eight. */
    WIDE(20_000, 12),
    /** A struct, a map, an array of strings and an array of structs. */
    NESTED(125_000, 1),
    /** The eight columns, with about 1 KB in each note. */
    LONG(16_000, 1);

    private static final int SHORT_NOTE_WORDS = 6;
    private static final int LONG_NOTE_WORDS = 150;
    private static final int MOST_PARTS = 4;

    private final int rows;
    private final int sets;

    Shape(int rows, int sets) {
        this.rows = rows;
        this.sets = sets;
    }

    /** The name in SQL and in reports. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** How many rows a file has at scale 1. */
    public int rows() {
        return rows;
    }

    public List<Column> columns() {
        if (this == NESTED) {
            return List.of(
                    Facts.ID,
                    new Column("item", DataType.struct(Facts.MEASURES)),
                    new Column("labels", DataType.map(DataType.STRING, DataType.STRING)),
                    new Column("words", DataType.array(DataType.STRING)),
                    new Column("parts", DataType.array(DataType.struct(List.of(Facts.QUANTITY, Facts.PRICE)))));
        }
        return IntStream.range(0, sets)
                .boxed()
                .flatMap(set -> Facts.COLUMNS.stream().map(fact -> new Column(nameIn(set, fact), fact.type())))
                .toList();
    }

    /** The SQL for each fact by its name, and for the note's {@code words}. A wide row has several such sets. */
    public List<Map<String, String>> operands() {
        return IntStream.range(0, sets).mapToObj(this::operands).toList();
    }

    private Map<String, String> operands(int set) {
        Map<String, String> operands = new HashMap<>();
        Facts.COLUMNS.forEach(fact -> operands.put(fact.name(), nameIn(set, fact)));
        operands.put("words", "split(" + operands.get("note") + ", ' ')");
        if (this == NESTED) {
            Facts.MEASURES.forEach(fact -> operands.put(fact.name(), "item." + fact.name()));
            operands.putAll(Map.of("tag", "labels['tag']", "note", "labels['note']", "words", "words"));
        }
        return operands;
    }

    private String nameIn(int set, Column fact) {
        return sets == 1 ? fact.name() : fact.name() + (set + 1);
    }

    /** Rows that depend on nothing but the seed, in batches of about the size that a scan gives. */
    public Stream<Batch> batches(int count, long seed) {
        List<DataType> types = Column.types(columns());
        Facts facts = new Facts(seed, this == LONG ? LONG_NOTE_WORDS : SHORT_NOTE_WORDS);
        int size = this == NARROW || this == NESTED ? Batch.MAX_ROWS : Batch.MAX_ROWS / 4;
        return IntStream.iterate(count, left -> left > 0, left -> left - size)
                .mapToObj(left -> Values.batch(
                        types,
                        IntStream.range(0, Math.min(left, size))
                                .mapToObj(unused -> row(facts))
                                .toList()));
    }

    private List<@Nullable Object> row(Facts facts) {
        List<@Nullable Object> row = new ArrayList<>();
        if (this == NESTED) {
            String note = facts.note();
            row.add(facts.id());
            row.add(facts.measures());
            row.add(List.of(List.of("tag", facts.tag()), List.of("note", note)));
            row.add(List.of(note.split(" ")));
            row.add(IntStream.range(0, facts.upTo(MOST_PARTS))
                    .mapToObj(unused -> Arrays.<@Nullable Object>asList(facts.quantity(), facts.price()))
                    .toList());
            return row;
        }
        for (int set = 0; set < sets; set++) {
            row.add(facts.id());
            row.addAll(facts.measures());
            row.add(facts.tag());
            row.add(facts.note());
        }
        return row;
    }
}
