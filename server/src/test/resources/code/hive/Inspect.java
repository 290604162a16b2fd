package example;

import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.exec.UDFArgumentLengthException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.*;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils.ObjectInspectorCopyOption;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;

/** A struct of its argument's type and a copy of it as Java objects. */
public class Inspect extends GenericUDF {
    private transient ObjectInspector argument;

    @Override
    public ObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
        if (arguments.length != 1) {
            throw new UDFArgumentLengthException("it inspects one value");
        }
        argument = arguments[0];
        return ObjectInspectorFactory.getStandardStructObjectInspector(
                Arrays.asList("type", "copy"),
                Arrays.asList(
                        PrimitiveObjectInspectorFactory.javaStringObjectInspector,
                        ObjectInspectorUtils.getStandardObjectInspector(argument, ObjectInspectorCopyOption.JAVA)));
    }

    @Override
    public Object evaluate(DeferredObject[] arguments) throws HiveException {
        Object copy = ObjectInspectorUtils.copyToStandardJavaObject(arguments[0].get(), argument);
        return new Object[] {argument.getTypeName(), copy};
    }

    @Override
    public String getDisplayString(String[] arguments) {
        return "inspect(" + arguments[0] + ")";
    }
}
