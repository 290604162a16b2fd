package dev.skep.bridge;

import dev.skep.runtime.function.Kernel;
import dev.skep.runtime.type.DataType;
import dev.skep.runtime.vector.FlatVector;
import dev.skep.runtime.vector.Vector;
import dev.skep.runtime.vector.VectorBuilder;
import java.io.IOException;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.jspecify.annotations.Nullable;

/** Runs a GenericUDF on each row. */
final class HiveScalar implements Kernel {
    private final GenericUDF function;
    private final HiveCall call;
    private final DataType resultType;
    private final FromHive result;
    private final VectorBuilder results;

    HiveScalar(GenericUDF function, HiveCall call) throws HiveException, NoSuchMethodException {
        this.function = function;
        this.call = call;
        call.configure(function, GenericUDF.class, function::configure);
        ObjectInspector returned = function.initialize(call.inspectors());
        resultType = HiveTypes.of(returned);
        result = FromHive.of(returned);
        results = VectorBuilder.of(resultType);
    }

    DataType resultType() {
        return resultType;
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        FlatVector[] columns = Stream.of(arguments).map(Vector::flat).toArray(FlatVector[]::new);
        GenericUDF.DeferredObject[] deferred = new GenericUDF.DeferredObject[columns.length];
        results.clear();
        try {
            for (int row = 0; row < size; row++) {
                @Nullable Object[] values = call.values(columns, row);
                for (int i = 0; i < values.length; i++) {
                    deferred[i] = new GenericUDF.DeferredJavaObject(values[i]);
                }
                result.append(function.evaluate(deferred), results);
            }
        } catch (HiveException e) {
            throw new UndeclaredThrowableException(e);
        }
        return results.build();
    }

    @Override
    public void close() {
        try {
            function.close();
        } catch (IOException e) {
            throw new UndeclaredThrowableException(e);
        }
    }
}
