package dev.skep.bridge;

import dev.skep.runtime.type.DataType;
import dev.skep.runtime.type.Kind;
import dev.skep.runtime.vector.Binary;
import dev.skep.runtime.vector.BytesBuilder;
import dev.skep.runtime.vector.ListBuilder;
import dev.skep.runtime.vector.LongBuilder;
import dev.skep.runtime.vector.StructBuilder;
import dev.skep.runtime.vector.Values;
import dev.skep.runtime.vector.VectorBuilder;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveIntervalDayTime;
import org.apache.hadoop.hive.common.type.HiveIntervalYearMonth;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.common.type.TimestampTZ;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.UnionObjectInspector;
import org.apache.hadoop.io.BinaryComparable;
import org.jspecify.annotations.Nullable;

/** Copies objects that an inspector describes into vectors of its {@link HiveTypes#of type}. */
@FunctionalInterface
interface FromHive {
    /** Appends exactly one value. */
    void append(@Nullable Object value, VectorBuilder out);

    static FromHive of(ObjectInspector inspector) {
        FromHive present =
                inspector instanceof PrimitiveObjectInspector primitive ? primitive(primitive) : nested(inspector);
        return (value, out) -> {
            if (value == null) {
                out.appendNull();
            } else {
                present.append(value, out);
            }
        };
    }

    /** For each field, what takes it from a whole struct. */
    static List<FromHive> ofFields(StructObjectInspector struct) {
        return struct.getAllStructFieldRefs().stream()
                .<FromHive>map(field -> {
                    FromHive own = of(field.getFieldObjectInspector());
                    return (row, out) -> own.append(struct.getStructFieldData(row, field), out);
                })
                .toList();
    }

    private static FromHive primitive(PrimitiveObjectInspector inspector) {
        DataType type = HiveTypes.of(inspector);
        if (type.kind() == Kind.STRING && inspector.preferWritable()) {
            // Text need not be valid UTF-8, so it does not pass through a String.
            return (value, out) -> {
                if (inspector.getPrimitiveWritableObject(value) instanceof BinaryComparable text) {
                    ((BytesBuilder) out).add(text.getBytes(), 0, text.getLength());
                } else {
                    out.appendNull();
                }
            };
        }
        return (value, out) -> Values.append(
                type, type.kind() == Kind.VOID ? null : boxed(inspector.getPrimitiveJavaObject(value), type), out);
    }

    /** One of Hive's Java objects as {@link Values} boxes it. A decimal that is too large is NULL. */
    private static @Nullable Object boxed(@Nullable Object value, DataType type) {
        if (value == null) {
            return null;
        }
        return switch (type.kind()) {
            case DECIMAL -> {
                HiveDecimal fitted =
                        HiveDecimal.enforcePrecisionScale((HiveDecimal) value, type.precision(), type.scale());
                yield fitted == null ? null : fitted.bigDecimalValue();
            }
            case VARCHAR -> ((HiveVarchar) value).getValue();
            case CHAR -> ((HiveChar) value).getStrippedValue();
            case BINARY -> new Binary((byte[]) value);
            case DATE -> LocalDate.ofEpochDay(((Date) value).toEpochDay());
            case TIMESTAMP ->
                LocalDateTime.ofEpochSecond(
                        ((Timestamp) value).toEpochSecond(), ((Timestamp) value).getNanos(), ZoneOffset.UTC);
            case TIMESTAMP_LOCAL_TZ -> ((TimestampTZ) value).getZonedDateTime().toInstant();
            case INTERVAL_YEAR_MONTH -> Period.ofMonths(((HiveIntervalYearMonth) value).getTotalMonths());
            case INTERVAL_DAY_TIME ->
                Duration.ofSeconds(
                        ((HiveIntervalDayTime) value).getTotalSeconds(), ((HiveIntervalDayTime) value).getNanos());
            default -> value;
        };
    }

    private static FromHive nested(ObjectInspector inspector) {
        if (inspector instanceof ListObjectInspector list) {
            FromHive element = of(list.getListElementObjectInspector());
            return (value, out) -> appendAll(list.getList(value), element::append, (ListBuilder) out);
        }
        if (inspector instanceof MapObjectInspector map) {
            FromHive keys = of(map.getMapKeyObjectInspector());
            FromHive values = of(map.getMapValueObjectInspector());
            return (value, out) -> {
                Map<?, ?> entries = map.getMap(value);
                appendAll(
                        entries == null ? null : entries.entrySet(),
                        (entry, pairs) -> {
                            keys.append(entry.getKey(), ((StructBuilder) pairs).field(0));
                            values.append(entry.getValue(), ((StructBuilder) pairs).field(1));
                            ((StructBuilder) pairs).end();
                        },
                        (ListBuilder) out);
            };
        }
        if (inspector instanceof UnionObjectInspector union) {
            List<FromHive> alternatives =
                    union.getObjectInspectors().stream().map(FromHive::of).toList();
            return (value, out) -> {
                StructBuilder unions = (StructBuilder) out;
                int tag = union.getTag(value);
                ((LongBuilder) unions.field(0)).add(tag);
                alternatives.get(tag).append(union.getField(value), unions.field(tag + 1));
                unions.end();
            };
        }
        List<FromHive> fields = ofFields((StructObjectInspector) inspector);
        return (value, out) -> {
            StructBuilder structs = (StructBuilder) out;
            for (int field = 0; field < fields.size(); field++) {
                fields.get(field).append(value, structs.field(field));
            }
            structs.end();
        };
    }

    private static <T> void appendAll(
            @Nullable Collection<T> elements, BiConsumer<T, VectorBuilder> append, ListBuilder out) {
        if (elements == null) {
            out.appendNull();
        } else {
            elements.forEach(element -> append.accept(element, out.elements()));
            out.end();
        }
    }
}
