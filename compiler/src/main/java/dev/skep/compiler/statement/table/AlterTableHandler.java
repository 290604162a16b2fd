package dev.skep.compiler.statement.table;

import static java.util.Objects.requireNonNull;

import dev.skep.compiler.command.Action;
import dev.skep.compiler.command.Context;
import dev.skep.compiler.command.Handler;
import dev.skep.compiler.statement.rewrite.FileHandlers;
import dev.skep.compiler.syntax.AlterAction;
import dev.skep.compiler.syntax.TableKind;
import dev.skep.compiler.syntax.TableStatement;
import dev.skep.compiler.table.WarehouseTable;
import dev.skep.metastore.lock.Lock;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;

/** Plans ALTER TABLE and ALTER VIEW, by handing each action to its own planner. */
public final class AlterTableHandler implements Handler<TableStatement.AlterTable> {
    private final Map<Class<?>, BiFunction<AlterAction, Altering, Action>> planners = new HashMap<>();
    private final Set<Class<?>> forViews = Set.of(
            AlterAction.Rename.class,
            AlterAction.SetProperties.class,
            AlterAction.UnsetProperties.class,
            AlterAction.SetOwner.class,
            AlterAction.AddPartitions.class,
            AlterAction.DropPartitions.class);

    public AlterTableHandler() {
        register(AlterAction.Rename.class, TableAlterations::rename);
        register(AlterAction.SetProperties.class, TableAlterations::setProperties);
        register(AlterAction.UnsetProperties.class, TableAlterations::unsetProperties);
        register(AlterAction.SetOwner.class, TableAlterations::setOwner);
        register(AlterAction.Touch.class, TableAlterations::touch);
        register(AlterAction.AddConstraint.class, TableAlterations::addConstraint);
        register(AlterAction.DropConstraint.class, TableAlterations::dropConstraint);
        register(AlterAction.SetSerde.class, StorageAlterations::setSerde);
        register(AlterAction.UnsetSerdeProperties.class, StorageAlterations::unsetSerdeProperties);
        register(AlterAction.SetFileFormat.class, StorageAlterations::setFileFormat);
        register(AlterAction.SetLocation.class, StorageAlterations::setLocation);
        register(AlterAction.SetBuckets.class, StorageAlterations::setBuckets);
        register(AlterAction.SetBucketCount.class, StorageAlterations::setBucketCount);
        register(AlterAction.NotSorted.class, StorageAlterations::notSorted);
        register(AlterAction.SetSkew.class, StorageAlterations::setSkew);
        register(AlterAction.NotStoredAsDirectories.class, StorageAlterations::notStoredAsDirectories);
        register(AlterAction.SetSkewedLocations.class, StorageAlterations::setSkewedLocations);
        register(AlterAction.AddColumns.class, ColumnAlterations::add);
        register(AlterAction.ChangeColumn.class, ColumnAlterations::change);
        register(AlterAction.DropColumn.class, ColumnAlterations::drop);
        register(AlterAction.UpdateColumns.class, ColumnAlterations::update);
        register(AlterAction.ChangePartitionKey.class, ColumnAlterations::changeKey);
        register(AlterAction.AddPartitions.class, PartitionAlterations::add);
        register(AlterAction.DropPartitions.class, PartitionAlterations::drop);
        register(AlterAction.RenamePartition.class, PartitionAlterations::rename);
        register(AlterAction.ExchangePartition.class, PartitionAlterations::exchange);
        register(AlterAction.UpdateStatistics.class, AnalyzeTableHandler::update);
        register(
                AlterAction.Concatenate.class,
                (merge, altering) -> FileHandlers.concatenate(altering.table(), altering.spec(), altering.context()));
    }

    @Override
    public Action plan(TableStatement.AlterTable alter, Context context) {
        WarehouseTable table = context.tables().get(alter.name());
        boolean suitsAnyKind = forViews.contains(alter.action().getClass());
        TableKind needed = suitsAnyKind
                        && (alter.kind() == TableKind.VIEW || table.isMaterializedView())
                        && table.kind() != TableKind.TABLE
                ? table.kind()
                : suitsAnyKind ? alter.kind() : TableKind.TABLE;
        context.table(alter.name(), needed, Lock.Mode.SHARED);
        Altering altering = new Altering(context, table, alter.partition());
        if (table.isTransactional() && Conversion.isAskedBy(alter.action())) {
            return new Conversion(altering).plan();
        }
        // An unknown format can still be exchanged for one that is known.
        if (alter.action() instanceof AlterAction.SetSerde || alter.action() instanceof AlterAction.SetFileFormat) {
            table.requireOwnEntry("alter");
        } else {
            table.requireOwnStorage("alter");
        }
        return requireNonNull(planners.get(alter.action().getClass())).apply(alter.action(), altering);
    }

    private <A extends AlterAction> void register(Class<A> type, BiFunction<A, Altering, Action> planner) {
        planners.put(type, (action, altering) -> planner.apply(type.cast(action), altering));
    }
}
