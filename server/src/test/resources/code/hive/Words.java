package example;

import java.util.Arrays;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.*;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.*;

/** A row for each word. With a second argument, which is a constant, a last row has that and the count of words. */
public class Words extends GenericUDTF {
    private transient PrimitiveObjectInspector text;
    private transient String total;
    private transient int count;

    @Override
    public StructObjectInspector initialize(ObjectInspector[] arguments) {
        text = (PrimitiveObjectInspector) arguments[0];
        total = arguments.length < 2 ? null : ((ConstantObjectInspector) arguments[1]).getWritableConstantValue().toString();
        return ObjectInspectorFactory.getStandardStructObjectInspector(
                Arrays.asList("word", "place"),
                Arrays.<ObjectInspector>asList(
                        PrimitiveObjectInspectorFactory.javaStringObjectInspector,
                        PrimitiveObjectInspectorFactory.javaIntObjectInspector));
    }

    @Override
    public void process(Object[] arguments) throws HiveException {
        String sentence = PrimitiveObjectInspectorUtils.getString(arguments[0], text);
        int place = 0;
        for (String word : sentence == null ? new String[0] : sentence.split(" ")) {
            count++;
            forward(new Object[] {word, ++place});
        }
    }

    @Override
    public void close() throws HiveException {
        if (total != null) {
            forward(new Object[] {total, count});
        }
    }
}
