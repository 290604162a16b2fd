import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.*;

/**
 * Takes whichever of Hive's metastore clients is on the class path through its calls, and fails at the first wrong answer.
 * Its arguments are the metastore and the name of a database to make.
 */
public class ClientTour {
    private static final short ALL = -1;

    private static HiveMetaStoreClient client;
    private static String db;

    public static void main(String[] arguments) throws Exception {
        client = connect(arguments[0]);
        db = arguments[1];
        client.createDatabase(new Database(db, "toured", null, new HashMap<>()));
        expect(List.of(db), client.getDatabases(db + "*"));
        tables();
        partitions();
        statistics();
        data();
        functions();
        locks();
        fails("get_open_txns", () -> client.getValidTxns());
        Path folder = folder(client.getDatabase(db).getLocationUri());
        client.dropDatabase(db, true, false, true);
        expect(false, client.getAllDatabases().contains(db));
        expect(false, Files.exists(folder));
        client.close();
        System.exit(0);
    }

    private static void tables() throws Exception {
        client.createTable(table("frames"));
        client.createTable(table("spare"));
        fails("AlreadyExistsException", () -> {
            client.createTable(table("frames"));
            return null;
        });
        Table table = client.getTable(db, "frames");
        table.setTableName("combs");
        table.putToParameters("comment", "renamed");
        client.alter_table(db, "frames", table);
        fails("NoSuchObjectException", () -> client.getTable(db, "frames"));
        expect(List.of("combs", "spare"), client.getAllTables(db));
        expect(List.of("combs"), client.getTables(db, "c*"));
        expect(2, client.getTableObjectsByName(db, List.of("combs", "spare", "absent")).size());
        expect("renamed", client.getTableMeta(db, "combs", List.of()).get(0).getComments());
        expect(List.of("combs"), client.listTableNamesByFilter(db, "hive_filter_field_params__comment = \"renamed\"", ALL));
        expect(1, client.getFields(db, "combs").size());
        expect(3, client.getSchema(db, "combs").size());
    }

    private static void partitions() throws Exception {
        List<Partition> added = new ArrayList<>();
        for (List<String> values : List.of(List.of("9", "heather"), List.of("10", "heather"), List.of("10", "a/b"))) {
            StorageDescriptor storage = table("combs").getSd();
            added.add(new Partition(values, db, "combs", 0, 0, storage, new HashMap<>()));
        }
        expect(3, client.add_partitions(added, false, true).size());
        expect(0, client.add_partitions(added, true, true).size());
        client.appendPartition(db, "combs", List.of("11", "lime"));
        expect(List.of("yr=10/crop=a%2Fb", "yr=10/crop=heather"), client.listPartitionNames(db, "combs", List.of("10"), ALL));
        expect(4, client.listPartitions(db, "combs", ALL).size());
        expect(3, client.listPartitionsByFilter(db, "combs", "yr > 9", ALL).size());
        expect(2, client.getNumPartitionsByFilter(db, "combs", "crop = \"heather\" and yr between 9 and 10"));
        expect(List.of("10", "a/b"), client.getPartitionsByNames(db, "combs", List.of("yr=10/crop=a%2Fb")).get(0).getValues());
        Partition lime = client.getPartition(db, "combs", List.of("11", "lime"));
        lime.putToParameters("note", "late");
        client.alter_partition(db, "combs", lime);
        lime.setValues(List.of("12", "lime"));
        client.renamePartition(db, "combs", List.of("11", "lime"), lime);
        expect("late", client.getPartition(db, "combs", "yr=12/crop=lime").getParameters().get("note"));
        expect(true, client.dropPartition(db, "combs", List.of("12", "lime"), true));
        expect(3, client.listPartitionNames(db, "combs", ALL).size());
    }

    private static void statistics() throws Exception {
        List<String> names = List.of("yr=9/crop=heather", "yr=10/crop=heather");
        for (int at = 0; at < names.size(); at++) {
            ColumnStatisticsDesc of = new ColumnStatisticsDesc(false, db, "combs");
            of.setPartName(names.get(at));
            LongColumnStatsData figures = new LongColumnStatsData(2, 5);
            figures.setLowValue(at);
            figures.setHighValue(10 + at);
            ColumnStatistics statistics = new ColumnStatistics();
            statistics.setStatsDesc(of);
            statistics.addToStatsObj(new ColumnStatisticsObj("kilos", "int", ColumnStatisticsData.longStats(figures)));
            client.updatePartitionColumnStatistics(statistics);
        }
        Map<?, ?> each = (Map<?, ?>) withEngine("getPartitionColumnStatistics", db, "combs", names, List.of("kilos"));
        expect(2, each.size());
        AggrStats all = (AggrStats) withEngine("getAggrColStatsFor", db, "combs", List.of("kilos"), names);
        LongColumnStatsData merged = all.getColStats().get(0).getStatsData().getLongStats();
        expect(List.of(2L, 4L, 0L, 11L), List.of(all.getPartsFound(), merged.getNumNulls(), merged.getLowValue(), merged.getHighValue()));
        withEngine("deletePartitionColumnStatistics", db, "combs", names.get(0), "kilos");
        expect(1L, ((AggrStats) withEngine("getAggrColStatsFor", db, "combs", List.of("kilos"), names)).getPartsFound());
    }

    private static void data() throws Exception {
        Path from = folder(client.getPartition(db, "combs", List.of("9", "heather")).getSd().getLocation());
        Files.writeString(from.resolve("000000_0"), "7\n");
        List<Partition> moved = client.exchange_partitions(Map.of("yr", "9"), db, "combs", db, "spare");
        Path file = folder(moved.get(0).getSd().getLocation()).resolve("000000_0");
        expect("7\n", Files.readString(file));
        expect(false, Files.exists(from));
        expect(List.of("yr=9/crop=heather"), client.listPartitionNames(db, "spare", ALL));
        if (hasMethod("truncateTable")) {
            HiveMetaStoreClient.class.getMethod("truncateTable", String.class, String.class, List.class).invoke(client, db, "spare", null);
            expect(false, Files.exists(file));
        }
    }

    private static void functions() throws Exception {
        client.createFunction(new Function("weigh", db, "org.example.Weigh", "tester", PrincipalType.USER, 0, FunctionType.JAVA, List.of()));
        expect("org.example.Weigh", client.getFunction(db, "weigh").getClassName());
        expect(List.of("weigh"), client.getFunctions(db, "w*"));
        client.dropFunction(db, "weigh");
        fails("does not exist", () -> client.getFunction(db, "weigh"));
    }

    private static void locks() throws Exception {
        LockComponent component = new LockComponent(LockType.EXCLUSIVE, LockLevel.TABLE, db);
        component.setTablename("combs");
        LockRequest request = new LockRequest(List.of(component), "tester", "localhost");
        LockResponse first = client.lock(request);
        LockResponse second = client.lock(request);
        expect(List.of(LockState.ACQUIRED, LockState.WAITING), List.of(first.getState(), second.getState()));
        ShowLocksRequest shown = new ShowLocksRequest();
        shown.setDbname(db);
        expect(2, client.showLocks(shown).getLocksSize());
        client.heartbeat(0, first.getLockid());
        client.unlock(first.getLockid());
        expect(LockState.ACQUIRED, client.checkLock(second.getLockid()).getState());
        client.unlock(second.getLockid());
    }

    private static Table table(String name) {
        Table table = new Table();
        table.setDbName(db);
        table.setTableName(name);
        table.setTableType("MANAGED_TABLE");
        table.setSd(new StorageDescriptor());
        table.getSd().addToCols(new FieldSchema("kilos", "int", null));
        table.setPartitionKeys(List.of(new FieldSchema("yr", "int", null), new FieldSchema("crop", "string", null)));
        return table;
    }

    /** Hive 2.3's client takes a HiveConf, and later ones any configuration. */
    private static HiveMetaStoreClient connect(String uri) throws Exception {
        Class<?> type = hasMethod("truncateTable") ? Configuration.class : Class.forName("org.apache.hadoop.hive.conf.HiveConf");
        Configuration settings = (Configuration) type.getConstructor().newInstance();
        settings.set("hive.metastore.uris", uri);
        // On this Java, Hive 3.1 cannot shuffle its addresses.
        settings.set("metastore.thrift.uri.selection", "SEQUENTIAL");
        return HiveMetaStoreClient.class.getConstructor(type).newInstance(settings);
    }

    /** Since Hive 4 the calls on statistics take the engine's name as well. */
    private static Object withEngine(String name, Object... arguments) throws Exception {
        List<Object> all = new ArrayList<>(List.of(arguments));
        if (hasMethod("getAllTableConstraints")) {
            all.add("hive");
        }
        return new java.beans.Expression(client, name, all.toArray()).getValue();
    }

    private static boolean hasMethod(String name) {
        return List.of(HiveMetaStoreClient.class.getMethods()).stream().anyMatch(method -> method.getName().equals(name));
    }

    private static Path folder(String location) {
        return Path.of(location.replaceFirst("^file:", ""));
    }

    private static void expect(Object expected, Object actual) {
        if (!Objects.equals(expected, actual)) {
            throw new AssertionError("expected " + expected + " but got " + actual);
        }
    }

    private static void fails(String words, Callable<?> call) {
        try {
            throw new AssertionError("expected a failure with '" + words + "' but got " + call.call());
        } catch (Exception failure) {
            if (!failure.toString().contains(words)) {
                throw new AssertionError("expected a failure with '" + words + "'", failure);
            }
        }
    }
}
