package example;

import java.util.*;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.*;
import org.apache.hadoop.hive.serde2.objectinspector.*;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;

/** Records such as "name=ada town=oslo", in any order. It is set up as SerDes were before Hive 4. */
public class OldPairsSerDe extends AbstractSerDe {
    private List<String> names;

    public void initialize(Configuration job, Properties table) throws SerDeException {
        names = Arrays.asList(table.getProperty("pairs.keys", table.getProperty("columns")).split(","));
    }

    @Override
    public ObjectInspector getObjectInspector() {
        return ObjectInspectorFactory.getStandardStructObjectInspector(
                names, new ArrayList<ObjectInspector>(Collections.nCopies(names.size(), PrimitiveObjectInspectorFactory.javaStringObjectInspector)));
    }

    @Override
    public Object deserialize(Writable record) throws SerDeException {
        Object[] row = new Object[names.size()];
        for (String pair : record.toString().trim().split("\\s+")) {
            String[] parts = pair.split("=");
            if (parts.length != 2) {
                throw new SerDeException("'" + pair + "' is no pair");
            }
            if (names.contains(parts[0])) {
                row[names.indexOf(parts[0])] = parts[1];
            }
        }
        return row;
    }

    @Override
    public Writable serialize(Object row, ObjectInspector inspector) {
        List<?> values = (List<?>) ObjectInspectorUtils.copyToStandardJavaObject(row, inspector);
        StringJoiner pairs = new StringJoiner(" ");
        for (int i = 0; i < names.size(); i++) {
            if (values.get(i) != null) {
                pairs.add(names.get(i) + "=" + values.get(i));
            }
        }
        return new Text(pairs.toString());
    }

    @Override
    public Class<? extends Writable> getSerializedClass() {
        return Text.class;
    }

    @Override
    public SerDeStats getSerDeStats() {
        return null;
    }
}
