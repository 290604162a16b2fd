package dev.skep.runtime.operator.window;

import dev.skep.runtime.operator.Demand;
import dev.skep.runtime.operator.Operator;
import dev.skep.runtime.operator.TaskContext;
import dev.skep.runtime.operator.sort.RowOrder;
import dev.skep.runtime.plan.Step;
import dev.skep.runtime.plan.WindowCall;
import dev.skep.runtime.type.DataType;
import dev.skep.runtime.vector.Batch;
import dev.skep.runtime.vector.BatchBuilder;
import dev.skep.runtime.vector.FlatVector;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Adds window functions' results to sorted rows. It collects whole partitions, about a batch of them at a time, or one
 * large one, which spills.
 */
public final class Window implements Operator {
    private final Step.Window step;
    private final List<DataType> types;
    private final TaskContext context;
    private final Operator next;
    private final RowOrder partitions;
    private final RowOrder peers;
    private WindowRows rows;
    private @Nullable Batch previousRow;

    public Window(Step.Window step, List<DataType> types, TaskContext context, Operator next) {
        this.step = step;
        this.types = types;
        this.context = context;
        this.next = next;
        partitions = RowOrder.on(step.partitionKeys());
        peers = new RowOrder(step.order());
        rows = new WindowRows(types, context);
    }

    @Override
    public Demand push(Batch given) {
        Batch batch = given.flattened();
        BitSet newPartitions = changes(partitions, batch);
        BitSet newPeers = changes(peers, batch);
        newPeers.or(newPartitions);
        BatchBuilder last = new BatchBuilder(types);
        last.append(batch, batch.size() - 1, 1);
        previousRow = last.build();

        int unfinished = Math.max(0, newPartitions.length() - 1);
        Demand demand = Demand.MORE;
        if (!newPartitions.isEmpty()) {
            rows.append(batch, 0, unfinished, newPartitions, newPeers);
            demand = emit();
        }
        rows.append(batch, unfinished, batch.size(), newPartitions, newPeers);
        return demand;
    }

    @Override
    public void finish() {
        emit();
        next.finish();
    }

    /** The rows whose keys differ from those of the row before. */
    private BitSet changes(RowOrder order, Batch batch) {
        BitSet changes = new BitSet(batch.size());
        FlatVector[] keys = order.keysOf(batch);
        changes.set(0, previousRow == null || order.compare(order.keysOf(previousRow), 0, keys, 0) != 0);
        for (int row = 1; row < batch.size() && keys.length > 0; row++) {
            if (order.compare(keys, row - 1, keys, row) != 0) {
                changes.set(row);
            }
        }
        return changes;
    }

    private Demand emit() {
        rows.seal();
        List<WindowFunction> functions =
                step.calls().stream().map(this::function).toList();
        Places places = new Places(rows);
        Demand demand = Demand.MORE;
        for (int row = 0; row < rows.size() && demand == Demand.MORE; row += places.count) {
            Batch page = rows.pageOf(row).batch();
            places.advance(page.size());
            demand = next.push(page.beside(Batch.of(
                    page.size(),
                    functions.stream()
                            .map(function -> function.evaluate(places))
                            .toList())));
        }
        rows.free();
        rows = new WindowRows(types, context);
        return demand;
    }

    private WindowFunction function(WindowCall call) {
        Frames frames = new Frames(call.frame(), step.order(), types, rows);
        return switch (call.function()) {
            case "row_number", "rank", "dense_rank", "percent_rank", "cume_dist", "ntile" -> new Ranking(call);
            case "lag", "lead", "first_value", "last_value" -> new OtherRowValue(call, frames, rows);
            default -> new FrameAggregate(call, frames, rows, context);
        };
    }
}
