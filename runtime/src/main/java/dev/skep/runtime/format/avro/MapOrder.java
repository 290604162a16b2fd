package dev.skep.runtime.format.avro;

import dev.skep.runtime.vector.BytesVector;
import dev.skep.runtime.vector.ListVector;
import dev.skep.runtime.vector.Selection;
import dev.skep.runtime.vector.StructVector;
import java.util.HashMap;
import java.util.Map;

/** Puts the entries of maps in a {@link HashMap}'s order, which is how Hive gives those of Avro. Of equal keys the last counts. */
final class MapOrder {
    /** A HashMap of so few entries has its first size, and a plain list in each bucket. */
    private static final int FEW = 8;

    private static final int FIRST_BUCKETS = 16;

    private final BytesVector keys;
    private final int[] rows;
    private final int[] hashes = new int[FEW];
    private int kept;

    private MapOrder(BytesVector keys) {
        this.keys = keys;
        this.rows = new int[keys.size()];
    }

    static ListVector apply(ListVector maps) {
        StructVector entries = (StructVector) maps.elements();
        MapOrder order = new MapOrder((BytesVector) entries.fields().get(0));
        int[] starts = new int[maps.size()];
        int[] lengths = new int[maps.size()];
        for (int row = 0; row < maps.size(); row++) {
            starts[row] = order.kept;
            int start = maps.starts()[row];
            int count = maps.lengths()[row];
            if (count > FEW || !order.addFew(start, count)) {
                order.addAny(start, count);
            }
            lengths[row] = order.kept - starts[row];
        }
        return new ListVector(
                maps.size(), maps.nulls(), starts, lengths, entries.take(Selection.of(order.rows, order.kept)));
    }

    /** Sorts entries by their buckets, unless a key is not ASCII or two have one hash. */
    private boolean addFew(int start, int count) {
        for (int i = 0; i < count; i++) {
            int hash = 0;
            for (int at = keys.starts()[start + i], end = at + keys.lengths()[start + i]; at < end; at++) {
                if (keys.data()[at] < 0) {
                    return false;
                }
                hash = 31 * hash + keys.data()[at];
            }
            for (int earlier = 0; earlier < i; earlier++) {
                if (hashes[earlier] == hash) {
                    return false;
                }
            }
            int place = i;
            for (; place > 0 && bucket(hashes[place - 1]) > bucket(hash); place--) {
                hashes[place] = hashes[place - 1];
                rows[kept + place] = rows[kept + place - 1];
            }
            hashes[place] = hash;
            rows[kept + place] = start + i;
        }
        kept += count;
        return true;
    }

    private static int bucket(int hash) {
        return (hash ^ hash >>> 16) & FIRST_BUCKETS - 1;
    }

    private void addAny(int start, int count) {
        Map<String, Integer> entries = new HashMap<>();
        for (int entry = start; entry < start + count; entry++) {
            entries.put(keys.string(entry), entry);
        }
        entries.values().forEach(entry -> rows[kept++] = entry);
    }
}
