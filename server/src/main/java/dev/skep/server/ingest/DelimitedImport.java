package dev.skep.server.ingest;

import dev.skep.runtime.error.RunError;
import dev.skep.runtime.vector.VectorBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns CSV and the like into Parquet. It reads every cell twice: to choose types that fit them all, and to convert. */
final class DelimitedImport {
    private static final long HEAP_PER_THREAD = 5L * Chunks.MOST_BYTES;

    private final Hints hints;
    private final Consumer<String> remarks;

    private final List<Layout> layouts = new ArrayList<>();
    private final List<String> names;
    private final List<Chunks.Chunk> buffers;

    private interface ChunkWork {
        void run(Chunks chunks, Chunks.Chunk chunk) throws IOException;
    }

    /** The rows that were not plain rows, in all the files. */
    private record Oddities(LongAdder empty, LongAdder headers, LongAdder shortRows) {
        Oddities() {
            this(new LongAdder(), new LongAdder(), new LongAdder());
        }
    }

    DelimitedImport(List<InputFile> files, Hints hints, Consumer<String> remarks) throws IOException {
        this.hints = hints;
        this.remarks = remarks;

        for (InputFile file : files) {
            layouts.add(Layout.of(file, hints));
        }
        names = Names.distinct(layouts.get(0).headings());
        for (Layout layout : layouts) {
            if (!Names.distinct(layout.headings()).equals(names)) {
                throw ImportError.UNLIKE.of(
                        files.get(0).path(),
                        "the columns " + names,
                        layout.file().path(),
                        Names.distinct(layout.headings()));
            }
            layout.titles()
                    .forEach(title -> remarks.accept("Left out what stands above the rows of "
                            + layout.file().path() + ": " + title));
        }
        hints.text().stream().filter(name -> !names.contains(name)).findAny().ifPresent(name -> {
            throw ImportError.NO_SUCH_COLUMN.of(name, names);
        });
        if (!layouts.get(0).hasHeader() && hints.header() == null) {
            remarks.accept(
                    "The first row looks like data, so the columns are numbered. If it names them, give --header.");
        }
        Runtime jvm = Runtime.getRuntime();
        buffers = Stream.generate(Chunks.Chunk::new)
                .limit(Math.max(1, Math.min(jvm.availableProcessors(), jvm.maxMemory() / HEAP_PER_THREAD)))
                .toList();
    }

    List<TypedColumn> write(Parts parts) throws IOException {
        List<ColumnProfile> profiles = profile();
        int likely = likelyReadings(profiles);
        // A separator at the end of each line makes a column with neither name nor values.
        int[] kept = IntStream.range(0, names.size())
                .filter(field -> !profiles.get(field).isEmpty()
                        || !layouts.get(0).headings().get(field).isEmpty())
                .toArray();
        List<TypedColumn> columns = IntStream.of(kept)
                .mapToObj(field -> profiles.get(field).settle(names.get(field), likely))
                .toList();
        for (int next = 0; next < layouts.size(); next++) {
            int number = next;
            Layout layout = layouts.get(number);
            eachChunk(layout, (chunks, chunk) -> {
                try (Parts.Part part = parts.create(
                        columns.stream().map(TypedColumn::column).toList(), layout.file(), number, chunk.number)) {
                    convert(layout, chunk, kept, columns, part);
                }
            });
        }
        return columns;
    }

    private List<ColumnProfile> profile() throws IOException {
        List<ColumnProfile> whole = newProfiles();
        Oddities oddities = new Oddities();
        for (Layout layout : layouts) {
            SortedMap<Integer, List<ColumnProfile>> inOrder = Collections.synchronizedSortedMap(new TreeMap<>());
            eachChunk(layout, (chunks, chunk) -> {
                chunks.checkEncoding(chunk);
                inOrder.put(chunk.number, profile(layout, chunk, oddities));
            });
            inOrder.values()
                    .forEach(part -> IntStream.range(0, whole.size())
                            .forEach(field -> whole.get(field).add(part.get(field))));
        }
        tell(oddities.empty, "Empty rows left out");
        tell(oddities.headers, "Repeats of the header left out");
        tell(oddities.shortRows, "Rows that end early, whose last columns are NULL");
        return whole;
    }

    private List<ColumnProfile> profile(Layout layout, Chunks.Chunk chunk, Oddities oddities) {
        ColumnProfile[] profiles = newProfiles().toArray(ColumnProfile[]::new);
        Rows rows = dataRows(layout, chunk);
        Supplier<String> place = rows::place;
        while (nextRow(layout, rows, oddities)) {
            for (int field = 0; field < rows.filled; field++) {
                if (rows.ends[field] > rows.starts[field]) {
                    profiles[field].add(rows.data, rows.starts[field], rows.ends[field], place);
                }
            }
        }
        return List.of(profiles);
    }

    private void convert(Layout layout, Chunks.Chunk chunk, int[] kept, List<TypedColumn> columns, Parts.Part part)
            throws IOException {
        TypedColumn.Converter[] converters =
                columns.stream().map(TypedColumn::converter).toArray(TypedColumn.Converter[]::new);
        Oddities told = new Oddities();
        for (Rows rows = dataRows(layout, chunk); nextRow(layout, rows, told); part.endRow()) {
            for (int column = 0; column < kept.length; column++) {
                int field = kept[column];
                VectorBuilder values = part.rows().column(column);
                if (field >= rows.filled) {
                    values.appendNull();
                } else if (!converters[column].append(rows.data, rows.starts[field], rows.ends[field], values)) {
                    throw ImportError.CHANGED.of(layout.file().path());
                }
            }
        }
    }

    private static Rows dataRows(Layout layout, Chunks.Chunk chunk) {
        Rows rows = new Rows(layout.file(), layout.dialect(), chunk);
        int above = chunk.number > 0 ? 0 : layout.titles().size() + (layout.hasHeader() ? 1 : 0);
        while (above > 0 && rows.next()) {
            above -= rows.filled > 0 ? 1 : 0;
        }
        return rows;
    }

    private boolean nextRow(Layout layout, Rows rows, Oddities oddities) {
        while (rows.next()) {
            if (rows.filled > names.size()) {
                throw ImportError.TOO_MANY_FIELDS.of(
                        "The " + rows.place(),
                        rows.filled,
                        names.size(),
                        layout.dialect().delimiterName());
            } else if (rows.filled == 0) {
                oddities.empty.increment();
            } else if (repeatsHeader(layout, rows)) {
                oddities.headers.increment();
            } else {
                if (rows.fields < names.size()) {
                    oddities.shortRows.increment();
                }
                return true;
            }
        }
        return false;
    }

    /** In a lone column, a value may well equal its heading. */
    private static boolean repeatsHeader(Layout layout, Rows rows) {
        List<String> headings = layout.headings();
        return rows.filled > 1
                && rows.fields == headings.size()
                && !NumberCell.isDigit(rows.data[rows.starts[0]])
                && rows.ends[1] - rows.starts[1] >= headings.get(1).length()
                && rows.text(0).equals(headings.get(0))
                && IntStream.range(1, rows.fields)
                        .allMatch(field -> rows.text(field).equals(headings.get(field)));
    }

    /** What the columns that leave no doubt say of the others. Failing that, a comma between fields implies a decimal point. */
    private int likelyReadings(List<ColumnProfile> profiles) {
        int certain = profiles.stream()
                .mapToInt(ColumnProfile::readings)
                .filter(readings -> Integer.bitCount(readings) == 1)
                .reduce(0, (some, more) -> some | more);
        boolean commas = layouts.stream().allMatch(layout -> layout.dialect().delimiter() == ',');
        return (certain & Reading.NUMBERS) == 0 && commas ? certain | Reading.POINT.bit() : certain;
    }

    private List<ColumnProfile> newProfiles() {
        return names.stream()
                .map(name -> new ColumnProfile(hints.text().contains(name) ? 0 : Reading.ALL & ~hints.ruledOut()))
                .toList();
    }

    private void tell(LongAdder count, String what) {
        if (count.sum() > 0) {
            remarks.accept(String.format(Locale.ROOT, "%s: %,d.", what, count.sum()));
        }
    }

    /** Returns only once every thread has stopped, so that none writes while the caller cleans up. */
    private void eachChunk(Layout layout, ChunkWork work) throws IOException {
        AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();
        try (Chunks chunks = new Chunks(layout.file(), layout.dialect(), hints, Chunks.MOST_BYTES)) {
            buffers.parallelStream().forEach(chunk -> {
                try {
                    while (failure.get() == null && chunks.next(chunk)) {
                        work.run(chunks, chunk);
                    }
                } catch (IOException unreadable) {
                    failure.compareAndSet(
                            null, RunError.CANNOT_READ.because(layout.file().path(), unreadable));
                } catch (RuntimeException wrong) {
                    failure.compareAndSet(null, wrong);
                }
            });
        }
        RuntimeException first = failure.get();
        if (first != null) {
            throw first;
        }
    }
}
