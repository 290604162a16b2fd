package dev.skep.runtime.operator.scan;

import dev.skep.runtime.format.FileFormat;
import dev.skep.runtime.format.Storage;
import dev.skep.runtime.format.catalog.FileFormats;
import dev.skep.runtime.plan.FileRange;
import dev.skep.runtime.plan.ScanColumn;
import dev.skep.runtime.plan.ScanPartition;
import dev.skep.runtime.plan.Source;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** A range of a file, and the number of its partition within a scan. */
public record Split(int partition, FileRange range) implements Serializable {
    /** A scan's files in order, cut into ranges of at most {@code bytes} where their formats allow. */
    public static List<Split> of(Source.Scan scan, long bytes) {
        List<Split> splits = new ArrayList<>();
        for (int number = 0; number < scan.partitions().size(); number++) {
            ScanPartition partition = scan.partitions().get(number);
            for (FileRange range : partition.splits()) {
                boolean cut =
                        range.length() > bytes && scan.rowsPerFile() < 0 && canCut(scan, range, partition.storage());
                long count = cut ? (range.length() + bytes - 1) / bytes : 1;
                long each = (range.length() + count - 1) / count;
                for (long start = range.start(); start < range.end(); start += each) {
                    splits.add(new Split(
                            number,
                            new FileRange(range.file(), start, Math.min(range.end(), start + each), range.rows())));
                }
            }
        }
        return splits;
    }

    private static boolean canCut(Source.Scan scan, FileRange range, Storage storage) {
        boolean needsPositions = range.rows() != null
                || scan.columns().stream().anyMatch(column -> column.origin() == ScanColumn.Origin.POSITION);
        FileFormat format = FileFormats.of(storage);
        return needsPositions
                ? format.canSplit(range.file(), storage)
                : format.canSplitWithoutPositions(range.file(), storage);
    }
}
