package dev.skep.runtime.engine.mapreduce;

import dev.skep.runtime.plan.Exchange;
import dev.skep.runtime.plan.Stage;

/**
 * How large a stage's output is.
 *
 * @param bytes about the heap that the rows take
 */
record RowsSize(long rows, long bytes) {
    static RowsSize estimated(Stage stage) {
        return new RowsSize(
                stage.estimatedBytes() / Long.BYTES / Math.max(1, stage.types().size()), stage.estimatedBytes());
    }

    /** The heap that they take as a join's build side. */
    double tableBytes() {
        return bytes + (double) rows * Exchange.Broadcast.TABLE_BYTES_PER_ROW;
    }
}
