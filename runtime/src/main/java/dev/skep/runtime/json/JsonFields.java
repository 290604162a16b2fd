package dev.skep.runtime.json;

import dev.skep.runtime.type.Column;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Finds the fields of a struct, or the columns of a table, among the members of JSON objects. */
public final class JsonFields {
    private static final String BY_POSITION = "_col";

    private final Map<String, Integer> indexes = new HashMap<>();
    private final int[] starts;
    private final int[] ends;

    /** The keys of the last object and their fields, since the next object mostly has the same. */
    private byte[][] lastKeys = new byte[0][];

    private int[] lastLengths = new int[0];
    private int[] lastFields = new int[0];

    public JsonFields(List<Column> fields) {
        for (int field = 0; field < fields.size(); field++) {
            indexes.putIfAbsent(BY_POSITION + field, field);
            indexes.put(fields.get(field).name().toLowerCase(Locale.ROOT), field);
        }
        starts = new int[fields.size()];
        ends = new int[fields.size()];
    }

    /** Steps over the object that comes next. Keys match in any case, and of two that do, the last counts. */
    public void scan(JsonCursor json) {
        Arrays.fill(starts, -1);
        int member = 0;
        for (boolean more = json.enter(); more; more = json.next('}')) {
            json.key();
            int field = field(json, member++);
            json.peek();
            int start = json.position();
            json.skipValue();
            if (field >= 0) {
                starts[field] = start;
                ends[field] = json.position();
            }
        }
    }

    /** Where a field's value starts in that object, or -1 if it has none. */
    public int start(int field) {
        return starts[field];
    }

    public int end(int field) {
        return ends[field];
    }

    private int field(JsonCursor json, int member) {
        if (member == lastKeys.length) {
            lastKeys = Arrays.copyOf(lastKeys, 2 * member + 1);
            lastLengths = Arrays.copyOf(lastLengths, lastKeys.length);
            lastFields = Arrays.copyOf(lastFields, lastKeys.length);
        }
        if (lastKeys[member] == null || !json.textIs(lastKeys[member], lastLengths[member])) {
            lastLengths[member] = json.textLength();
            lastKeys[member] = Arrays.copyOfRange(
                    json.text(), json.textStart(), json.textStart() + json.textLength() + Long.BYTES);
            lastFields[member] = indexes.getOrDefault(json.textAsString().toLowerCase(Locale.ROOT), -1);
        }
        return lastFields[member];
    }
}
