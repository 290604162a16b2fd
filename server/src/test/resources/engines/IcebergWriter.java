import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.GenericAppenderFactory;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.hive.HiveCatalog;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.io.OutputFileFactory;

/**
 * Commits rows to an Iceberg table one at a time, once a second writer is ready too. Its arguments are the metastore, the
 * table, its own name and the number of rows. It leaves in NAME.retries how many attempts lost a race.
 */
public class IcebergWriter {
    public static void main(String[] arguments) throws Exception {
        String name = arguments[2];
        HiveCatalog catalog = new HiveCatalog();
        catalog.setConf(new Configuration());
        catalog.initialize("hive", Map.of("uri", arguments[0]));
        Table table = catalog.loadTable(TableIdentifier.of("default", arguments[1]));
        OutputFileFactory files = OutputFileFactory.builderFor(table, 0, 0).format(FileFormat.AVRO).build();

        Path ready = Files.createDirectories(Path.of(arguments[1] + ".ready"));
        Files.createFile(ready.resolve(name));
        while (ready.toFile().list().length < 2) {
            Thread.sleep(10);
        }

        AtomicLong retries = new AtomicLong();
        int rows = Integer.parseInt(arguments[3]);
        for (int entry = 0; entry < rows; entry++) {
            DataWriter<Record> writer = new GenericAppenderFactory(table.schema()).newDataWriter(files.newOutputFile(), FileFormat.AVRO, null);
            try (writer) {
                writer.write(GenericRecord.create(table.schema()).copy("writer", name, "entry", entry));
            }
            table.newFastAppend()
                    .appendFile(writer.toDataFile())
                    // Each attempt but the last leaves a list of manifests to delete.
                    .deleteWith(file -> {
                        retries.addAndGet(file.contains("/snap-") ? 1 : 0);
                        table.io().deleteFile(file);
                    })
                    .commit();
        }
        Files.writeString(Path.of(name + ".retries"), retries.toString());
        System.exit(0);
    }
}
