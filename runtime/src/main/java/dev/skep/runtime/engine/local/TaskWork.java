package dev.skep.runtime.engine.local;

import dev.skep.runtime.engine.Progress;
import dev.skep.runtime.engine.task.Piece;
import dev.skep.runtime.plan.Pipeline;
import dev.skep.runtime.vector.Batch;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one task of a stage reads.
 *
 * @param sequence where its rows stand in the stage's order if it gets no piece
 * @param share how many pieces it gets if the stage's tasks keep the same pace
 * @param builds its own partition of each hash-partitioned build side, by stage
 */
record TaskWork(
        Pipeline pipeline,
        long sequence,
        Supplier<@Nullable Piece> pieces,
        int share,
        Map<Integer, Iterable<Batch>> builds) {
    /** The same work, which counts each piece once it is read. */
    TaskWork counted(Progress.Count count) {
        return new TaskWork(
                pipeline,
                sequence,
                () -> {
                    Piece piece = pieces.get();
                    return piece == null
                            ? null
                            : new Piece(piece.sequence(), piece.feed().andThen(demand -> {
                                count.advance();
                                return demand;
                            }));
                },
                share,
                builds);
    }
}
