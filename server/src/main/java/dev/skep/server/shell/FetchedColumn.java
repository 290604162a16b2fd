package dev.skep.server.shell;

import dev.skep.runtime.vector.BytesBuilder;
import dev.skep.runtime.vector.BytesVector;
import dev.skep.server.render.Heading;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import org.apache.hive.service.rpc.thrift.TColumn;
import org.apache.hive.service.rpc.thrift.TColumnDesc;
import org.apache.hive.service.rpc.thrift.TStringColumn;
import org.apache.hive.service.rpc.thrift.TTypeId;
import org.apache.thrift.TBase;
import org.apache.thrift.TFieldIdEnum;

/** Makes text of what a server sends for one column of a result. */
record FetchedColumn(TColumnDesc description) {
    Heading heading() {
        Heading.Holds holds = switch (type()) {
            case TINYINT_TYPE, SMALLINT_TYPE, INT_TYPE, BIGINT_TYPE, FLOAT_TYPE, DOUBLE_TYPE, DECIMAL_TYPE ->
                Heading.Holds.NUMBERS;
            case BOOLEAN_TYPE -> Heading.Holds.BOOLEANS;
            case ARRAY_TYPE, MAP_TYPE, STRUCT_TYPE, UNION_TYPE -> Heading.Holds.NESTED_VALUES;
            default -> Heading.Holds.TEXT;
        };
        return new Heading(description.getColumnName(), holds);
    }

    BytesVector text(TColumn column) {
        TBase<?, ?> member = (TBase<?, ?>) column.getFieldValue();
        BitSet nulls = BitSet.valueOf((byte[]) field(member, TStringColumn._Fields.NULLS));
        boolean floats = type() == TTypeId.FLOAT_TYPE;
        BytesBuilder text = new BytesBuilder();
        for (Object value : (List<?>) field(member, TStringColumn._Fields.VALUES)) {
            if (nulls.get(text.size())) {
                text.appendNull();
            } else if (value instanceof ByteBuffer bytes) {
                text.add(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
            } else {
                text.add(floats && value instanceof Double wide ? Float.toString(wide.floatValue()) : value.toString());
            }
        }
        return text.build();
    }

    private TTypeId type() {
        return description.getTypeDesc().getTypes().get(0).getPrimitiveEntry().getType();
    }

    /** The union's members have no common type, but the same field numbers. */
    private static <F extends TFieldIdEnum> Object field(TBase<?, F> member, TFieldIdEnum like) {
        return member.getFieldValue(member.fieldForId(like.getThriftFieldId()));
    }
}
