import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;

/**
 * Times a metastore service on a table of 20 columns and 10,000 partitions, which it makes unless it is there. Each call
 * runs for some seconds to warm up and as many to be measured, and the median is printed.
 *
 * <pre>java -cp 'server/target/lib/*' .ci/engines/MetastoreTiming.java thrift://HOST:PORT SECONDS</pre>
 */
public class MetastoreTiming {
    private static final String TABLE = "timed_partitions";

    public static void main(String[] arguments) throws Exception {
        URI address = URI.create(arguments[0]);
        long nanos = (long) (Double.parseDouble(arguments[1]) * 1e9);
        try (TSocket socket = new TSocket(address.getHost(), address.getPort())) {
            socket.open();
            ThriftHiveMetastore.Client client = new ThriftHiveMetastore.Client(new TBinaryProtocol(socket));
            if (!client.get_all_tables("default").contains(TABLE)) {
                create(client);
            }
            time(
                    "get_table",
                    "columns",
                    nanos,
                    () -> client.get_table_req(new GetTableRequest("default", TABLE))
                            .getTable()
                            .getSd()
                            .getColsSize());
            for (String filter : List.of(
                    "night = 500 and yard = \"y3\"", "night >= 100 and night < 110", "yard = \"y3\"", "night >= 0")) {
                time(
                        filter,
                        "partitions",
                        nanos,
                        () -> client.get_partitions_by_filter("default", TABLE, filter, (short) -1)
                                .size());
            }
        }
    }

    private static void time(String name, String unit, long nanos, Callable<Integer> call) throws Exception {
        for (long end = System.nanoTime() + nanos; System.nanoTime() < end; ) {
            call.call();
        }
        List<Long> times = new ArrayList<>();
        int size = 0;
        for (long end = System.nanoTime() + nanos; System.nanoTime() < end || times.size() < 3; ) {
            long start = System.nanoTime();
            size = call.call();
            times.add(System.nanoTime() - start);
        }
        times.sort(null);
        System.out.printf(
                "%-32s %6d %-10s %9.3f ms (%d calls)%n",
                name, size, unit, times.get(times.size() / 2) / 1e6, times.size());
    }

    private static void create(ThriftHiveMetastore.Client client) throws Exception {
        StorageDescriptor storage = new StorageDescriptor();
        IntStream.range(0, 20).forEach(column -> storage.addToCols(new FieldSchema("c" + column, "string", null)));
        storage.setInputFormat("org.apache.hadoop.hive.ql.io.orc.OrcInputFormat");
        storage.setOutputFormat("org.apache.hadoop.hive.ql.io.orc.OrcOutputFormat");
        storage.setSerdeInfo(new SerDeInfo(null, "org.apache.hadoop.hive.ql.io.orc.OrcSerde", new HashMap<>()));
        List<FieldSchema> keys =
                List.of(new FieldSchema("night", "int", null), new FieldSchema("yard", "string", null));
        client.create_table(new Table(
                TABLE, "default", "timer", 0, 0, 0, storage, keys, new HashMap<>(), null, null, "MANAGED_TABLE"));
        for (int first = 0; first < 10_000; first += 500) {
            client.add_partitions(IntStream.range(first, first + 500)
                    .mapToObj(at -> new Partition(
                            List.of("" + at / 10, "y" + at % 10), "default", TABLE, 0, 0, storage, new HashMap<>()))
                    .toList());
        }
    }
}
