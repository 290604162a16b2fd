package dev.skep.runtime.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.runtime.format.io.FormatError;
import dev.skep.runtime.format.record.SerDe;
import dev.skep.runtime.format.record.Spellings;
import dev.skep.runtime.format.record.ValueWriter;
import dev.skep.runtime.type.Column;
import dev.skep.runtime.type.DataType;
import dev.skep.runtime.type.Kind;
import dev.skep.runtime.value.JsonString;
import dev.skep.runtime.vector.BytesBuilder;
import dev.skep.runtime.vector.BytesVector;
import dev.skep.runtime.vector.DoubleVector;
import dev.skep.runtime.vector.FlatVector;
import dev.skep.runtime.vector.ListVector;
import dev.skep.runtime.vector.LongVector;
import dev.skep.runtime.vector.StructVector;
import java.util.Arrays;
import java.util.List;

/** Makes writers of SQL values as JSON. */
record JsonWriters(Spellings spellings) {
    private static final byte[] NULL = "null".getBytes(UTF_8);

    SerDe.Encoder object(List<Column> fields) {
        ValueWriter[] members = members(fields);
        return (columns, row, out) -> {
            out.write('{');
            for (int field = 0; field < members.length; field++) {
                members[field].write(columns[field], row, out);
            }
            out.write('}');
        };
    }

    /** Each writes the comma before it, its key and its value. */
    private ValueWriter[] members(List<Column> fields) {
        ValueWriter[] members = new ValueWriter[fields.size()];
        Arrays.setAll(
                members,
                field -> member(
                        field > 0, fields.get(field).name(), fields.get(field).type()));
        return members;
    }

    private ValueWriter member(boolean afterComma, String name, DataType type) {
        BytesBuilder key = new BytesBuilder();
        if (afterComma) {
            key.write(',');
        }
        byte[] text = name.getBytes(UTF_8);
        JsonString.write(text, 0, text.length, key);
        key.write(':');
        ValueWriter value = of(type);
        return (values, row, out) -> {
            out.write(key.room(0), 0, key.position());
            value.write(values, row, out);
        };
    }

    private ValueWriter of(DataType type) {
        ValueWriter present = switch (type.kind()) {
            case ARRAY -> list('[', of(type.element()), ']');
            case MAP -> list('{', entry(type), '}');
            case STRUCT -> struct(type);
            case UNION -> union(type);
            case BOOLEAN, TINYINT, SMALLINT, INT, BIGINT, DECIMAL -> spellings.writer(type);
            case FLOAT, DOUBLE -> floating(type);
            default -> quoted(type);
        };
        return (values, row, out) -> {
            if (values.isNull(row)) {
                out.write(NULL, 0, NULL.length);
            } else {
                present.write(values, row, out);
            }
        };
    }

    private static ValueWriter list(char open, ValueWriter element, char close) {
        return (values, row, out) -> {
            ListVector lists = (ListVector) values;
            out.write(open);
            for (int i = 0; i < lists.lengths()[row]; i++) {
                if (i > 0) {
                    out.write(',');
                }
                element.write(lists.elements(), lists.starts()[row] + i, out);
            }
            out.write(close);
        };
    }

    private ValueWriter entry(DataType map) {
        ValueWriter key = quoted(map.child(0));
        ValueWriter value = of(map.child(1));
        return (entries, row, out) -> {
            List<FlatVector> fields = ((StructVector) entries).fields();
            if (fields.get(0).isNull(row)) {
                throw FormatError.UNSUPPORTED_VALUE.of("JSON", "a map with a NULL key");
            }
            key.write(fields.get(0), row, out);
            out.write(':');
            value.write(fields.get(1), row, out);
        };
    }

    private ValueWriter struct(DataType type) {
        ValueWriter[] members = members(type.children());
        return (values, row, out) -> {
            out.write('{');
            for (int field = 0; field < members.length; field++) {
                members[field].write(((StructVector) values).fields().get(field), row, out);
            }
            out.write('}');
        };
    }

    private ValueWriter union(DataType type) {
        ValueWriter[] members = new ValueWriter[type.children().size()];
        Arrays.setAll(members, tag -> member(false, Integer.toString(tag), type.child(tag)));
        return (values, row, out) -> {
            List<FlatVector> fields = ((StructVector) values).fields();
            int tag = (int) ((LongVector) fields.get(0)).values()[row];
            out.write('{');
            members[tag].write(fields.get(tag + 1), row, out);
            out.write('}');
        };
    }

    /** JSON has no numbers for NaN and the infinities, so they are strings. */
    private ValueWriter floating(DataType type) {
        ValueWriter number = spellings.writer(type);
        ValueWriter word = quoted(type);
        return (values, row, out) ->
                (Double.isFinite(((DoubleVector) values).values()[row]) ? number : word).write(values, row, out);
    }

    private ValueWriter quoted(DataType type) {
        if (type.kind() == Kind.STRING) {
            return (values, row, out) -> {
                BytesVector texts = (BytesVector) values;
                JsonString.write(texts.data(), texts.starts()[row], texts.lengths()[row], out);
            };
        }
        ValueWriter plain = spellings.writer(type);
        BytesBuilder text = new BytesBuilder();
        return (values, row, out) -> {
            text.clear();
            plain.write(values, row, text);
            JsonString.write(text.room(0), 0, text.position(), out);
        };
    }
}
