package example;

import java.util.*;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.AbstractGenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.serde2.objectinspector.*;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.*;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** How many texts have each length, such as "3x2 5x1". NULL has the length -1. */
public class Lengths extends AbstractGenericUDAFResolver {
    @Override
    public GenericUDAFEvaluator getEvaluator(TypeInfo[] types) {
        return new Evaluator();
    }

    static class Counts extends GenericUDAFEvaluator.AbstractAggregationBuffer {
        final Map<Integer, Long> byLength = new TreeMap<>();
    }

    public static class Evaluator extends GenericUDAFEvaluator {
        private transient ObjectInspector input;

        @Override
        public ObjectInspector init(Mode mode, ObjectInspector[] arguments) throws HiveException {
            super.init(mode, arguments);
            input = arguments[0];
            return mode == Mode.FINAL || mode == Mode.COMPLETE
                    ? PrimitiveObjectInspectorFactory.javaStringObjectInspector
                    : ObjectInspectorFactory.getStandardMapObjectInspector(
                            PrimitiveObjectInspectorFactory.javaIntObjectInspector,
                            PrimitiveObjectInspectorFactory.javaLongObjectInspector);
        }

        @Override
        public AggregationBuffer getNewAggregationBuffer() {
            return new Counts();
        }

        @Override
        public void reset(AggregationBuffer counts) {
            ((Counts) counts).byLength.clear();
        }

        @Override
        public void iterate(AggregationBuffer counts, Object[] arguments) {
            String text = PrimitiveObjectInspectorUtils.getString(arguments[0], (PrimitiveObjectInspector) input);
            ((Counts) counts).byLength.merge(text == null ? -1 : text.length(), 1L, Long::sum);
        }

        @Override
        public Object terminatePartial(AggregationBuffer counts) {
            return new HashMap<>(((Counts) counts).byLength);
        }

        @Override
        public void merge(AggregationBuffer counts, Object partial) {
            ((Map<?, ?>) ObjectInspectorUtils.copyToStandardJavaObject(partial, input))
                    .forEach((length, count) -> ((Counts) counts).byLength.merge((Integer) length, (Long) count, Long::sum));
        }

        @Override
        public Object terminate(AggregationBuffer counts) {
            StringJoiner text = new StringJoiner(" ").setEmptyValue("none");
            ((Counts) counts).byLength.forEach((length, count) -> text.add(length + "x" + count));
            return text.toString();
        }
    }
}
