package dev.skep.benchmark.data;

import dev.skep.runtime.expression.Expression;
import dev.skep.runtime.expression.ExpressionCompiler;
import dev.skep.runtime.expression.Projector;
import dev.skep.runtime.format.BatchReader;
import dev.skep.runtime.format.BatchWriter;
import dev.skep.runtime.format.DataFile;
import dev.skep.runtime.format.Misfits;
import dev.skep.runtime.format.ReadRequest;
import dev.skep.runtime.format.Storage;
import dev.skep.runtime.format.WriteRequest;
import dev.skep.runtime.format.catalog.FileFormats;
import dev.skep.runtime.settings.Settings;
import dev.skep.runtime.type.Column;
import dev.skep.runtime.type.DataType;
import dev.skep.runtime.vector.Batch;
import dev.skep.runtime.vector.Vector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;

/** Generates files when they are first asked for, and keeps them. The same scale and seed give the same rows. */
public final class DataFolder {
    private final Path root;
    private final double scale;
    private final long seed;
    private final Configuration hadoop = new Configuration(false);

    public DataFolder(Path parent, double scale, long seed) {
        this.root = parent.toAbsolutePath().resolve("scale-" + scale + "-seed-" + seed);
        this.scale = scale;
        this.seed = seed;
    }

    /** A table's folder. Its copies are hard links, which take no room on disk or in the page cache. */
    public Path folderOf(Table table) throws IOException {
        Path file = fileOf(table.shape(), table.format());
        Path folder = Files.createDirectories(root.resolve(table.name()));
        for (int copy = 1; copy <= table.copies(); copy++) {
            Path link = folder.resolve(copy + "-" + file.getFileName());
            if (!Files.exists(link)) {
                Files.createLink(link, file);
            }
        }
        return folder;
    }

    public Path fileOf(Shape shape, Format format) throws IOException {
        if (!format.holds(shape)) {
            throw new IllegalArgumentException(format.word() + " files cannot hold " + shape.word() + " rows");
        }
        Path file = root.resolve(shape.word() + "-" + format.word() + (format == Format.GZIP ? ".gz" : ""));
        if (!Files.exists(file)) {
            Path draft = root.resolve(UUID.randomUUID() + "-" + file.getFileName());
            write(shape, format, draft);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        }
        return file;
    }

    /** Opens a whole file, generating it first if need be. */
    public BatchReader open(Shape shape, Format format, List<Integer> columns) throws IOException {
        Path path = fileOf(shape, format);
        DataFile file = new DataFile(
                "file:" + path,
                Files.size(path),
                Files.getLastModifiedTime(path).toMillis());
        Storage storage = format.storage(shape);
        return FileFormats.of(storage)
                .open(new ReadRequest(
                        file, 0, file.length(), storage, columns, List.of(), Settings.DEFAULTS, hadoop, new Misfits()));
    }

    /** Rows are drawn for the plain file alone. The others copy it, which is far quicker. */
    private void write(Shape shape, Format format, Path file) throws IOException {
        Storage storage = format.writtenAs(shape);
        WriteRequest request =
                new WriteRequest(new org.apache.hadoop.fs.Path(file.toUri()), storage, Settings.DEFAULTS, hadoop);
        try (BatchWriter writer = FileFormats.of(storage).create(request)) {
            if (format == Format.PLAIN) {
                Iterator<Batch> batches = shape.batches((int) Math.ceil(shape.rows() * scale), seed)
                        .iterator();
                while (batches.hasNext()) {
                    writer.write(batches.next());
                }
            } else {
                copy(shape, storage, writer);
            }
        }
    }

    private void copy(Shape shape, Storage storage, BatchWriter writer) throws IOException {
        List<Expression> casts = new ArrayList<>();
        for (Column column : shape.columns()) {
            Expression value = new Expression.Input(casts.size(), column.type());
            DataType stored = storage.columns().get(casts.size()).type();
            casts.add(stored.equals(column.type()) ? value : new Expression.Cast(value, stored));
        }
        Projector asStored = new ExpressionCompiler(Settings.DEFAULTS, seed).projector(casts);
        List<Integer> columns = IntStream.range(0, casts.size()).boxed().toList();
        try (BatchReader reader = open(shape, Format.PLAIN, columns)) {
            for (int size = reader.next(); size > 0; size = reader.next()) {
                List<Vector> vectors = new ArrayList<>();
                for (int column : columns) {
                    vectors.add(reader.read(column, null));
                }
                writer.write(asStored.project(Batch.of(size, vectors)));
            }
        }
    }
}
