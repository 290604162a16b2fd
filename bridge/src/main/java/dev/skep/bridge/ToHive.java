package dev.skep.bridge;

import dev.skep.runtime.type.DataType;
import dev.skep.runtime.vector.BytesVector;
import dev.skep.runtime.vector.DoubleVector;
import dev.skep.runtime.vector.FlatVector;
import dev.skep.runtime.vector.ListVector;
import dev.skep.runtime.vector.LongVector;
import dev.skep.runtime.vector.PairVector;
import dev.skep.runtime.vector.StructVector;
import dev.skep.runtime.vector.Values;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveIntervalDayTime;
import org.apache.hadoop.hive.common.type.HiveIntervalYearMonth;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.common.type.TimestampTZ;
import org.apache.hadoop.hive.serde2.io.ByteWritable;
import org.apache.hadoop.hive.serde2.io.DateWritableV2;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.io.HiveCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.io.HiveIntervalDayTimeWritable;
import org.apache.hadoop.hive.serde2.io.HiveIntervalYearMonthWritable;
import org.apache.hadoop.hive.serde2.io.HiveVarcharWritable;
import org.apache.hadoop.hive.serde2.io.ShortWritable;
import org.apache.hadoop.hive.serde2.io.TimestampLocalTZWritable;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;
import org.apache.hadoop.hive.serde2.objectinspector.StandardUnionObjectInspector;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** Makes the objects that {@link HiveTypes#inspector} describes. Each is new, so users' code may keep it or change it. */
@FunctionalInterface
interface ToHive {
    @Nullable
    Object get(FlatVector values, int row);

    static ToHive of(DataType type, ZoneId zone) {
        ToHive present = type.kind().isNested() ? nested(type, zone) : primitive(type, zone);
        return (values, row) -> values.isNull(row) ? null : present.get(values, row);
    }

    private static ToHive primitive(DataType type, ZoneId zone) {
        return switch (type.kind()) {
            case BOOLEAN -> (values, row) -> new BooleanWritable(integer(values, row) != 0);
            case TINYINT -> (values, row) -> new ByteWritable((byte) integer(values, row));
            case SMALLINT -> (values, row) -> new ShortWritable((short) integer(values, row));
            case INT -> (values, row) -> new IntWritable((int) integer(values, row));
            case BIGINT -> (values, row) -> new LongWritable(integer(values, row));
            case FLOAT -> (values, row) -> new FloatWritable((float) ((DoubleVector) values).values()[row]);
            case DOUBLE -> (values, row) -> new DoubleWritable(((DoubleVector) values).values()[row]);
            case DECIMAL ->
                (values, row) ->
                        new HiveDecimalWritable(HiveDecimal.create((BigDecimal) Values.get(type, values, row)));
            case STRING -> (values, row) -> text((BytesVector) values, row);
            case VARCHAR ->
                (values, row) ->
                        new HiveVarcharWritable(new HiveVarchar(((BytesVector) values).string(row), type.precision()));
            case CHAR ->
                (values, row) ->
                        new HiveCharWritable(new HiveChar(((BytesVector) values).string(row), type.precision()));
            case BINARY ->
                (values, row) ->
                        new BytesWritable(text((BytesVector) values, row).copyBytes());
            case DATE -> (values, row) -> new DateWritableV2((int) integer(values, row));
            case TIMESTAMP ->
                (values, row) ->
                        new TimestampWritableV2(Timestamp.ofEpochSecond(seconds(values, row), nanos(values, row)));
            case TIMESTAMP_LOCAL_TZ ->
                (values, row) ->
                        new TimestampLocalTZWritable(new TimestampTZ(seconds(values, row), nanos(values, row), zone));
            case INTERVAL_YEAR_MONTH ->
                (values, row) ->
                        new HiveIntervalYearMonthWritable(new HiveIntervalYearMonth((int) integer(values, row)));
            case INTERVAL_DAY_TIME ->
                (values, row) -> new HiveIntervalDayTimeWritable(
                        new HiveIntervalDayTime(seconds(values, row), nanos(values, row)));
            default -> (values, row) -> null;
        };
    }

    private static ToHive nested(DataType type, ZoneId zone) {
        List<ToHive> members =
                type.children().stream().map(child -> of(child.type(), zone)).toList();
        return switch (type.kind()) {
            case ARRAY ->
                (values, row) -> {
                    ListVector lists = (ListVector) values;
                    return list(
                            lists.lengths()[row], i -> members.get(0).get(lists.elements(), lists.starts()[row] + i));
                };
            case MAP ->
                (values, row) -> {
                    ListVector maps = (ListVector) values;
                    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
                    for (int entry = maps.starts()[row]; entry < maps.starts()[row] + maps.lengths()[row]; entry++) {
                        map.put(
                                members.get(0).get(field(maps.elements(), 0), entry),
                                members.get(1).get(field(maps.elements(), 1), entry));
                    }
                    return map;
                };
            case UNION ->
                (values, row) -> {
                    int tag = (int) integer(field(values, 0), row);
                    return new StandardUnionObjectInspector.StandardUnion(
                            (byte) tag, members.get(tag).get(field(values, tag + 1), row));
                };
            default -> (values, row) -> list(members.size(), i -> members.get(i).get(field(values, i), row));
        };
    }

    private static List<@Nullable Object> list(int size, IntFunction<@Nullable Object> element) {
        List<@Nullable Object> list = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            list.add(element.apply(i));
        }
        return list;
    }

    private static Text text(BytesVector values, int row) {
        Text text = new Text();
        text.set(values.data(), values.starts()[row], values.lengths()[row]);
        return text;
    }

    private static FlatVector field(FlatVector structs, int index) {
        return ((StructVector) structs).fields().get(index);
    }

    private static long integer(FlatVector values, int row) {
        return ((LongVector) values).values()[row];
    }

    private static long seconds(FlatVector values, int row) {
        return ((PairVector) values).high()[row];
    }

    private static int nanos(FlatVector values, int row) {
        return (int) ((PairVector) values).low()[row];
    }
}
