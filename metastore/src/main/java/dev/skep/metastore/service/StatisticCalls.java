package dev.skep.metastore.service;

import dev.skep.metastore.catalog.Catalog;
import dev.skep.metastore.catalog.CatalogException;
import dev.skep.metastore.catalog.ColumnFigures;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.AggrStats;
import org.apache.hadoop.hive.metastore.api.ColumnStatistics;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsDesc;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsObj;
import org.apache.hadoop.hive.metastore.api.DeleteColumnStatisticsRequest;
import org.apache.hadoop.hive.metastore.api.PartitionsStatsRequest;
import org.apache.hadoop.hive.metastore.api.PartitionsStatsResult;
import org.apache.hadoop.hive.metastore.api.SetPartitionsStatsRequest;
import org.apache.hadoop.hive.metastore.api.SetPartitionsStatsResponse;
import org.apache.hadoop.hive.metastore.api.TableStatsRequest;
import org.apache.hadoop.hive.metastore.api.TableStatsResult;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.delete_column_statistics_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.delete_partition_column_statistics_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.delete_table_column_statistics_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_aggr_stats_for_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partition_column_statistics_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_partitions_statistics_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_table_column_statistics_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_table_statistics_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.set_aggr_stats_for_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.update_partition_column_statistics_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.update_partition_column_statistics_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.update_table_column_statistics_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.update_table_column_statistics_req_args;
import org.jspecify.annotations.Nullable;

/** The calls on column statistics. */
final class StatisticCalls {
    private StatisticCalls() {}

    static void register(Calls calls) {
        calls.answer(get_table_statistics_req_args.class, (call, caller) -> {
            TableStatsRequest request = call.getRequest();
            return new TableStatsResult(caller.inItsForm(caller.catalog()
                    .tableStatistics(request.getDbName(), request.getTblName(), request.getColNames())));
        });
        calls.answer(
                get_partitions_statistics_req_args.class,
                (call, caller) -> new PartitionsStatsResult(byPartition(caller, call.getRequest())));
        calls.answer(
                get_table_column_statistics_args.class,
                (call, caller) -> one(caller, call.getDb_name(), call.getTbl_name(), null, call.getCol_name()));
        calls.answer(
                get_partition_column_statistics_args.class,
                (call, caller) ->
                        one(caller, call.getDb_name(), call.getTbl_name(), call.getPart_name(), call.getCol_name()));
        calls.answer(get_aggr_stats_for_args.class, (call, caller) -> {
            Map<String, List<ColumnStatisticsObj>> found = byPartition(caller, call.getRequest());
            return new AggrStats(merged(found.values().stream().flatMap(List::stream)), found.size());
        });
        registerChanges(calls);
    }

    private static void registerChanges(Calls calls) {
        calls.answer(update_table_column_statistics_args.class, (call, caller) -> put(caller, call.getStats_obj()));
        calls.answer(update_partition_column_statistics_args.class, (call, caller) -> put(caller, call.getStats_obj()));
        calls.answer(set_aggr_stats_for_args.class, (call, caller) -> putAll(caller, call.getRequest()));
        calls.answer(
                update_table_column_statistics_req_args.class,
                (call, caller) -> new SetPartitionsStatsResponse(putAll(caller, call.getReq())));
        calls.answer(
                update_partition_column_statistics_req_args.class,
                (call, caller) -> new SetPartitionsStatsResponse(putAll(caller, call.getReq())));
        calls.answer(delete_table_column_statistics_args.class, (call, caller) -> {
            caller.catalog()
                    .dropStatistics(
                            call.getDb_name(),
                            call.getTbl_name(),
                            null,
                            Stream.ofNullable(call.getCol_name()).toList());
            return true;
        });
        calls.answer(delete_partition_column_statistics_args.class, (call, caller) -> {
            caller.catalog()
                    .dropStatistics(
                            call.getDb_name(),
                            call.getTbl_name(),
                            call.getPart_name(),
                            Stream.ofNullable(call.getCol_name()).toList());
            return true;
        });
        calls.answer(
                delete_column_statistics_req_args.class, (call, caller) -> dropAll(caller.catalog(), call.getReq()));
    }

    private static boolean put(Caller caller, ColumnStatistics statistics) {
        ColumnStatisticsDesc of = statistics.getStatsDesc();
        caller.catalog()
                .putStatistics(
                        of.getDbName(),
                        of.getTableName(),
                        of.isIsTblLevel() ? null : of.getPartName(),
                        statistics.getStatsObj());
        return true;
    }

    private static boolean putAll(Caller caller, SetPartitionsStatsRequest request) {
        for (ColumnStatistics statistics : request.getColStats()) {
            if (request.isNeedMerge()) {
                List<ColumnStatisticsObj> added = statistics.getStatsObj();
                List<String> columns =
                        added.stream().map(ColumnStatisticsObj::getColName).toList();
                statistics.setStatsObj(merged(
                        Stream.concat(stored(caller, statistics.getStatsDesc(), columns).stream(), added.stream())));
            }
            put(caller, statistics);
        }
        return true;
    }

    private static Map<String, List<ColumnStatisticsObj>> byPartition(Caller caller, PartitionsStatsRequest request) {
        Map<String, List<ColumnStatisticsObj>> found = new LinkedHashMap<>(caller.catalog()
                .partitionStatistics(
                        request.getDbName(), request.getTblName(), request.getPartNames(), request.getColNames()));
        found.replaceAll((partition, statistics) -> caller.inItsForm(statistics));
        return found;
    }

    private static ColumnStatistics one(
            Caller caller, String database, String table, @Nullable String partition, String column) {
        ColumnStatisticsDesc of = new ColumnStatisticsDesc(partition == null, database, table);
        of.setPartName(partition);
        List<ColumnStatisticsObj> found = stored(caller, of, List.of(column));
        if (found.isEmpty()) {
            throw CatalogException.Kind.NOT_FOUND.because("There are no statistics of column " + column);
        }
        return new ColumnStatistics(of, caller.inItsForm(found));
    }

    private static List<ColumnStatisticsObj> stored(Caller caller, ColumnStatisticsDesc of, List<String> columns) {
        return of.isIsTblLevel()
                ? caller.catalog().tableStatistics(of.getDbName(), of.getTableName(), columns)
                : caller.catalog()
                        .partitionStatistics(of.getDbName(), of.getTableName(), List.of(of.getPartName()), columns)
                        .getOrDefault(of.getPartName(), List.of());
    }

    /** One entry for each column. */
    private static List<ColumnStatisticsObj> merged(Stream<ColumnStatisticsObj> parts) {
        Map<String, ColumnStatisticsObj> byColumn = new LinkedHashMap<>();
        parts.forEach(part -> byColumn.merge(
                part.getColName().toLowerCase(Locale.ROOT),
                part,
                (earlier, later) -> new ColumnStatisticsObj(
                        later.getColName(),
                        later.getColType(),
                        ColumnFigures.merge(earlier.getStatsData(), later.getStatsData()))));
        return List.copyOf(byColumn.values());
    }

    private static boolean dropAll(Catalog catalog, DeleteColumnStatisticsRequest request) {
        String database = request.getDb_name();
        String table = request.getTbl_name();
        List<String> columns = Arguments.orEmpty(request.getCol_names());
        List<String> partitions = request.getPart_namesSize() > 0
                ? request.getPart_names()
                : catalog.partitionNames(database, table, List.of());
        if (request.isTableLevel() || partitions.isEmpty()) {
            catalog.dropStatistics(database, table, null, columns);
        } else {
            partitions.forEach(partition -> catalog.dropStatistics(database, table, partition, columns));
        }
        return true;
    }
}
