package dev.skep.bridge;

import dev.skep.runtime.code.RowGenerator;
import dev.skep.runtime.type.Column;
import dev.skep.runtime.vector.FlatVector;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.jspecify.annotations.Nullable;

/** Runs a GenericUDTF. */
final class HiveGenerator implements RowGenerator {
    private final GenericUDTF function;
    private final HiveCall call;
    private final List<Column> columns;
    private final List<FromHive> fields;
    private @Nullable Output output;

    HiveGenerator(GenericUDTF function, HiveCall call) throws HiveException, NoSuchMethodException {
        this.function = function;
        this.call = call;
        call.configure(function, GenericUDTF.class, function::configure);
        function.setCollector(this::collect);
        List<ObjectInspector> arguments = List.of(call.inspectors());
        List<String> names =
                IntStream.range(0, arguments.size()).mapToObj(i -> "_col" + i).toList();
        StructObjectInspector made =
                function.initialize(ObjectInspectorFactory.getStandardStructObjectInspector(names, arguments));
        columns = HiveTypes.of(made).children();
        fields = FromHive.ofFields(made);
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public void generate(FlatVector[] arguments, int row, Output rows) throws HiveException {
        output = rows;
        function.process(call.values(arguments, row));
    }

    @Override
    public void finish(Output rows) throws HiveException {
        output = rows;
        function.close();
    }

    private void collect(Object row) {
        Output rows = Objects.requireNonNull(output, "A row was forwarded before any was processed");
        for (int column = 0; column < fields.size(); column++) {
            fields.get(column).append(row, rows.column(column));
        }
        rows.endRow();
    }
}
