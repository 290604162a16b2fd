package dev.skep.benchmark.data;

import dev.skep.runtime.expression.Expression;
import dev.skep.runtime.expression.ExpressionCompiler;
import dev.skep.runtime.expression.Projector;
import dev.skep.runtime.format.BatchWriter;
import dev.skep.runtime.format.Storage;
import dev.skep.runtime.format.WriteRequest;
import dev.skep.runtime.format.catalog.FileFormats;
import dev.skep.runtime.settings.Settings;
import dev.skep.runtime.type.Column;
import dev.skep.runtime.type.DataType;
import dev.skep.runtime.vector.Batch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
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
            write(shape, format.writtenAs(shape), draft);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        }
        return file;
    }

    private void write(Shape shape, Storage storage, Path file) throws IOException {
        List<Expression> casts = new ArrayList<>();
        for (Column column : shape.columns()) {
            Expression value = new Expression.Input(casts.size(), column.type());
            DataType stored = storage.columns().get(casts.size()).type();
            casts.add(stored.equals(column.type()) ? value : new Expression.Cast(value, stored));
        }
        Projector asStored = new ExpressionCompiler(Settings.DEFAULTS, seed).projector(casts);
        Iterator<Batch> batches =
                shape.batches((int) Math.ceil(shape.rows() * scale), seed).iterator();
        WriteRequest request =
                new WriteRequest(new org.apache.hadoop.fs.Path(file.toUri()), storage, Settings.DEFAULTS, hadoop);
        try (BatchWriter writer = FileFormats.of(storage).create(request)) {
            while (batches.hasNext()) {
                writer.write(asStored.project(batches.next()));
            }
        }
    }
}
