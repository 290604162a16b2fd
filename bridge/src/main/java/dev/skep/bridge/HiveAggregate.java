package dev.skep.bridge;

import dev.skep.runtime.code.UserAggregate;
import dev.skep.runtime.type.DataType;
import dev.skep.runtime.vector.FlatVector;
import dev.skep.runtime.vector.VectorBuilder;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFResolver2;
import org.apache.hadoop.hive.ql.udf.generic.SimpleGenericUDAFParameterInfo;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.jspecify.annotations.Nullable;

/** Runs a GenericUDAFEvaluator in the two modes of Hive's usual plan: one instance makes partial results, and another merges them. */
@SuppressWarnings("deprecation")
final class HiveAggregate implements UserAggregate {
    private final HiveCall call;
    private final GenericUDAFEvaluator first;
    private final GenericUDAFEvaluator last;
    private final DataType partialType;
    private final DataType resultType;
    private final FromHive partialOut;
    private final ToHive partialIn;
    private final FromHive resultOut;

    HiveAggregate(GenericUDAFResolver resolver, HiveCall call) throws HiveException, NoSuchMethodException {
        this.call = call;
        first = evaluator(resolver, call);
        last = evaluator(resolver, call);
        ObjectInspector partial = first.init(GenericUDAFEvaluator.Mode.PARTIAL1, call.inspectors());
        partialType = HiveTypes.of(partial);
        partialOut = FromHive.of(partial);
        partialIn = ToHive.of(partialType, call.zone());
        ObjectInspector result = last.init(
                GenericUDAFEvaluator.Mode.FINAL, new ObjectInspector[] {HiveTypes.inspector(partialType, call.zone())});
        resultType = HiveTypes.of(result);
        resultOut = FromHive.of(result);
    }

    @Override
    public DataType partialType() {
        return partialType;
    }

    @Override
    public DataType resultType() {
        return resultType;
    }

    @Override
    public Object begin() throws HiveException {
        return first.getNewAggregationBuffer();
    }

    @Override
    public void add(Object run, FlatVector[] arguments, int row) throws HiveException {
        first.aggregate((GenericUDAFEvaluator.AggregationBuffer) run, call.values(arguments, row));
    }

    @Override
    public void end(Object run, VectorBuilder partials) throws HiveException {
        partialOut.append(first.evaluate((GenericUDAFEvaluator.AggregationBuffer) run), partials);
    }

    @Override
    public void finish(FlatVector partials, VectorBuilder results) throws HiveException {
        GenericUDAFEvaluator.AggregationBuffer merged = last.getNewAggregationBuffer();
        for (int row = 0; row < partials.size(); row++) {
            last.aggregate(merged, new @Nullable Object[] {partialIn.get(partials, row)});
        }
        resultOut.append(last.evaluate(merged), results);
    }

    private static GenericUDAFEvaluator evaluator(GenericUDAFResolver resolver, HiveCall call)
            throws HiveException, NoSuchMethodException {
        SimpleGenericUDAFParameterInfo parameters =
                new SimpleGenericUDAFParameterInfo(call.inspectors(), false, false, false);
        GenericUDAFEvaluator evaluator = resolver instanceof GenericUDAFResolver2 newer
                ? newer.getEvaluator(parameters)
                : resolver.getEvaluator(parameters.getParameters());
        call.configure(evaluator, GenericUDAFEvaluator.class, evaluator::configure);
        return evaluator;
    }
}
