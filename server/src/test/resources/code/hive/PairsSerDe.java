package example;

import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.SerDeException;

/** The same, set up as Hive 4 does it. */
public class PairsSerDe extends OldPairsSerDe {
    @Override
    public void initialize(Configuration job, Properties table, Properties partition) throws SerDeException {
        initialize(job, table);
    }
}
