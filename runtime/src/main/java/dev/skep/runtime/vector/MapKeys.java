package dev.skep.runtime.vector;

import dev.skep.runtime.type.DataType;
import dev.skep.runtime.type.Kind;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Makes maps of entries whose keys may repeat. A key keeps its first place. */
public enum MapKeys {
    /** As Hive reads delimited text, which also drops NULL keys. */
    FIRST_WINS,
    LAST_WINS;

    /** The same values, with distinct keys in every map at any depth. */
    public FlatVector distinct(DataType type, FlatVector values) {
        return changeMaps(type, values, this::distinct);
    }

    /** The same values, with a change made to the maps at any depth, the innermost first. */
    public static FlatVector changeMaps(DataType type, FlatVector values, UnaryOperator<ListVector> change) {
        if (values instanceof StructVector structs) {
            List<DataType> types = type.fieldTypes();
            List<FlatVector> fields = IntStream.range(0, types.size())
                    .mapToObj(field ->
                            changeMaps(types.get(field), structs.fields().get(field), change))
                    .toList();
            return new StructVector(structs.size(), structs.nulls(), fields);
        }
        if (values instanceof ListVector lists) {
            FlatVector elements = changeMaps(type.element(), lists.elements(), change);
            ListVector inner = new ListVector(lists.size(), lists.nulls(), lists.starts(), lists.lengths(), elements);
            return type.kind() == Kind.MAP ? change.apply(inner) : inner;
        }
        return values;
    }

    /** The same maps, each with distinct keys. No two of them may share entries. */
    public ListVector distinct(ListVector maps) {
        List<FlatVector> entries = ((StructVector) maps.elements()).fields();
        FlatVector keys = entries.get(0);
        ElementSorter sorter = new ElementSorter();
        int[] starts = new int[maps.size()];
        int[] lengths = new int[maps.size()];
        int[] keyRows = new int[keys.size()];
        int[] valueRows = new int[keys.size()];
        int[] places = new int[keys.size()];
        int kept = 0;
        for (int row = 0; row < maps.size(); row++) {
            starts[row] = kept;
            int start = maps.starts()[row];
            int count = maps.isNull(row) ? 0 : maps.lengths()[row];
            int[] firsts = sorter.firstEquals(keys, start, count);
            for (int entry = start; entry < start + count; entry++) {
                if (this == FIRST_WINS && keys.isNull(entry)) {
                    continue;
                }
                if (firsts[entry - start] == entry) {
                    places[entry] = kept;
                    keyRows[kept] = entry;
                    valueRows[kept++] = entry;
                } else if (this == LAST_WINS) {
                    valueRows[places[firsts[entry - start]]] = entry;
                }
            }
            lengths[row] = kept - starts[row];
        }
        if (kept == keys.size()) {
            return maps;
        }
        List<FlatVector> fields =
                List.of(keys.take(Selection.of(keyRows, kept)), entries.get(1).take(Selection.of(valueRows, kept)));
        return new ListVector(maps.size(), maps.nulls(), starts, lengths, new StructVector(kept, null, fields));
    }
}
