package dev.skep.bridge;

import dev.skep.runtime.type.Column;
import dev.skep.runtime.type.DataType;
import dev.skep.runtime.type.TypeText;
import java.time.ZoneId;
import java.util.List;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.UnionObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TimestampLocalTZTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/** Translates between Skep's types and Hive's object inspectors. */
final class HiveTypes {
    private HiveTypes() {}

    /** The inspector of what {@link ToHive} makes: Writables, in lists and maps. */
    static ObjectInspector inspector(DataType type, ZoneId zone) {
        List<ObjectInspector> members = type.children().stream()
                .map(child -> inspector(child.type(), zone))
                .toList();
        return switch (type.kind()) {
            case ARRAY -> ObjectInspectorFactory.getStandardListObjectInspector(members.get(0));
            case MAP -> ObjectInspectorFactory.getStandardMapObjectInspector(members.get(0), members.get(1));
            case UNION -> ObjectInspectorFactory.getStandardUnionObjectInspector(members);
            case STRUCT ->
                ObjectInspectorFactory.getStandardStructObjectInspector(
                        type.children().stream().map(Column::name).toList(), members);
            case TIMESTAMP_LOCAL_TZ ->
                PrimitiveObjectInspectorFactory.getPrimitiveWritableObjectInspector(
                        new TimestampLocalTZTypeInfo(zone.getId()));
            default ->
                PrimitiveObjectInspectorFactory.getPrimitiveWritableObjectInspector(
                        TypeInfoFactory.getPrimitiveTypeInfo(type.toString()));
        };
    }

    static DataType of(ObjectInspector inspector) {
        if (inspector instanceof ListObjectInspector list) {
            return DataType.array(of(list.getListElementObjectInspector()));
        }
        if (inspector instanceof MapObjectInspector map) {
            return DataType.map(of(map.getMapKeyObjectInspector()), of(map.getMapValueObjectInspector()));
        }
        if (inspector instanceof UnionObjectInspector union) {
            return DataType.union(
                    union.getObjectInspectors().stream().map(HiveTypes::of).toList());
        }
        if (inspector instanceof StructObjectInspector struct) {
            return DataType.struct(struct.getAllStructFieldRefs().stream()
                    .map(field -> new Column(field.getFieldName(), of(field.getFieldObjectInspector())))
                    .toList());
        }
        return switch (((PrimitiveObjectInspector) inspector).getPrimitiveCategory()) {
            case VOID -> DataType.VOID;
            case TIMESTAMPLOCALTZ -> DataType.TIMESTAMP_LOCAL_TZ;
            case INTERVAL_DAY_TIME -> DataType.INTERVAL_DAY_TIME;
            case INTERVAL_YEAR_MONTH -> DataType.INTERVAL_YEAR_MONTH;
            default -> TypeText.parse(inspector.getTypeName());
        };
    }
}
