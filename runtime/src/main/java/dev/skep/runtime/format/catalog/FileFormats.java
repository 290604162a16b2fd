package dev.skep.runtime.format.catalog;

import dev.skep.runtime.code.Library;
import dev.skep.runtime.format.FileFormat;
import dev.skep.runtime.format.Storage;
import dev.skep.runtime.format.avro.AvroFormat;
import dev.skep.runtime.format.binary.BinarySerDe;
import dev.skep.runtime.format.csv.CsvSerDe;
import dev.skep.runtime.format.delimited.DelimitedSerDe;
import dev.skep.runtime.format.io.FormatError;
import dev.skep.runtime.format.json.JsonSerDe;
import dev.skep.runtime.format.orc.OrcFormat;
import dev.skep.runtime.format.parquet.ParquetFormat;
import dev.skep.runtime.format.record.Container;
import dev.skep.runtime.format.record.RecordFormat;
import dev.skep.runtime.format.record.SerDe;
import dev.skep.runtime.format.regex.RegexSerDe;
import dev.skep.runtime.format.sequence.RcFileFormat;
import dev.skep.runtime.format.sequence.SequenceFiles;
import dev.skep.runtime.format.text.TextFiles;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Every file format that Skep reads or writes. */
public final class FileFormats {
    private static final List<Container> CONTAINERS = List.of(new TextFiles(), new SequenceFiles());
    private static final List<SerDe> SERDES = List.of(
            DelimitedSerDe.SIMPLE,
            DelimitedSerDe.OLDEST,
            DelimitedSerDe.MULTIPLE,
            new JsonSerDe(),
            new CsvSerDe(),
            new RegexSerDe(),
            new BinarySerDe());

    /** The formats that have a layout of their own, and then every SerDe in every container. */
    private static final List<FileFormat> ALL = Stream.<FileFormat>concat(
                    Stream.of(new OrcFormat(), new ParquetFormat(), new AvroFormat(), new RcFileFormat()),
                    CONTAINERS.stream()
                            .flatMap(container -> SERDES.stream().map(serde -> new RecordFormat(container, serde))))
            .toList();

    /** Any other input format may choose among a folder's files, as Hudi's does, or decode them in a way of its own. */
    private static final Pattern PLAIN_INPUT =
            Pattern.compile("|.*\\.((Combine|Lzo|DeprecatedLzo)?Text|SequenceFile|RCFile|(Vectorized)?Orc"
                    + "|(Mapred|Deprecated|Vectorized)Parquet|AvroContainer)InputFormat");

    private FileFormats() {}

    /** The format of tables declared so, or an error that names the classes. */
    public static FileFormat of(Storage storage) {
        return find(storage).orElseThrow(() -> FormatError.UNKNOWN_FORMAT.of(storage.serde(), storage.inputFormat()));
    }

    /** Nothing if neither Skep's formats nor the classes of a {@link Library#serving library} serve it. */
    public static Optional<FileFormat> find(Storage storage) {
        Optional<Library> library = Library.of(storage);
        if (library.isPresent()) {
            return Optional.of(library.get().bridge().format(library.get()));
        }
        return PLAIN_INPUT.matcher(storage.inputFormat()).matches()
                ? ALL.stream().filter(format -> format.serves(storage)).findFirst()
                : Optional.empty();
    }
}
