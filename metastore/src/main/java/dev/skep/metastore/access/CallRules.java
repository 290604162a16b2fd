package dev.skep.metastore.access;

import static java.util.Objects.requireNonNull;

import dev.skep.metastore.grant.Grantee;
import dev.skep.metastore.grant.Privilege;
import dev.skep.metastore.lock.LockQueue;
import dev.skep.metastore.lock.LockRequests;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.hadoop.hive.metastore.api.ShowLocksRequest;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.alter_function_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.alter_table_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.alter_table_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.alter_table_with_cascade_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.alter_table_with_environment_context_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.check_lock_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.exchange_partition_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.exchange_partitions_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.heartbeat_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.lock_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.rename_partition_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.rename_partition_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.show_locks_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.truncate_table_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.truncate_table_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.unlock_args;

/**
 * What each call of the metastore service takes of a user who is no administrator. A call with no rule here is refused.
 * Most need no more than the {@link GuardedCatalog} that all of them are served from.
 */
public final class CallRules {
    /** These touch nothing but that catalog, and change files only once it has accepted their change. */
    private static final String LEFT_TO_THE_CATALOG = """
            set_ugi setMetaConf getMetaConf get_config_value get_catalogs get_catalog flushCache get_active_resource_plan
            partition_name_to_vals partition_name_to_spec partition_name_has_valid_characters translate_table_dryrun

            get_all_databases get_databases get_databases_req get_database get_database_req
            create_database create_database_req alter_database alter_database_req drop_database drop_database_req

            get_all_tables get_tables get_tables_by_type get_table_meta get_table_names_by_filter
            get_table get_table_req get_table_objects_by_name get_table_objects_by_name_req
            get_fields get_fields_req get_fields_with_environment_context
            get_schema get_schema_req get_schema_with_environment_context
            create_table create_table_req create_table_with_constraints create_table_with_environment_context
            drop_table drop_table_req drop_table_with_environment_context

            get_partition get_partition_req get_partition_with_auth get_partition_by_name
            get_partition_names get_partition_names_ps get_partition_names_ps_req fetch_partition_names_req
            get_partitions get_partitions_req get_partitions_with_auth get_partitions_ps get_partitions_ps_with_auth
            get_partitions_ps_with_auth_req get_partitions_by_names get_partitions_by_names_req
            get_partitions_by_filter get_partitions_by_filter_req get_num_partitions_by_filter
            add_partition add_partition_with_environment_context add_partitions add_partitions_req
            append_partition append_partition_req append_partition_by_name append_partition_with_environment_context
            alter_partition alter_partition_with_environment_context
            alter_partitions alter_partitions_req alter_partitions_with_environment_context
            drop_partition drop_partition_req drop_partitions_req drop_partition_with_environment_context
            drop_partition_by_name drop_partition_by_name_with_environment_context

            get_table_statistics_req get_partitions_statistics_req get_aggr_stats_for set_aggr_stats_for
            get_table_column_statistics get_partition_column_statistics
            update_table_column_statistics update_table_column_statistics_req
            update_partition_column_statistics update_partition_column_statistics_req
            delete_table_column_statistics delete_partition_column_statistics delete_column_statistics_req

            get_all_table_constraints get_primary_keys get_foreign_keys get_unique_constraints
            get_not_null_constraints get_default_constraints get_check_constraints
            add_primary_key add_foreign_key add_unique_constraint add_not_null_constraint
            add_default_constraint add_check_constraint drop_constraint

            get_function get_functions get_functions_req get_all_functions create_function drop_function

            get_role_names create_role drop_role list_roles get_role_grants_for_principal get_principals_in_role
            grant_revoke_role list_privileges grant_privileges revoke_privileges grant_revoke_privileges
            """;

    /** Who makes a call, and what they would reach. */
    record Asker(Rights rights, GuardedCatalog catalog, LockQueue locks) {}

    private final Map<String, BiConsumer<Object, Asker>> rules = new HashMap<>();

    public CallRules() {
        for (String name : LEFT_TO_THE_CATALOG.strip().split("\\s+", -1)) {
            rules.put(name, (call, asker) -> {});
        }
        addChangesOfFiles();
        addLocks();
        // It drops the old one first.
        rule(alter_function_args.class, (call, asker) -> asker.catalog().checkCreation(call.getNewFunc()));
    }

    public Set<String> names() {
        return Set.copyOf(rules.keySet());
    }

    void check(String name, Object arguments, Asker asker) {
        BiConsumer<Object, Asker> rule = rules.get(name);
        asker.rights().check(rule != null, "may not call " + name + ", for which there is no rule");
        requireNonNull(rule).accept(arguments, asker);
    }

    /** These move or delete files before the catalog hears of it. */
    private void addChangesOfFiles() {
        rule(
                alter_table_args.class,
                (call, asker) ->
                        asker.catalog().checkAlteration(call.getDbname(), call.getTbl_name(), call.getNew_tbl()));
        rule(
                alter_table_with_cascade_args.class,
                (call, asker) ->
                        asker.catalog().checkAlteration(call.getDbname(), call.getTbl_name(), call.getNew_tbl()));
        rule(
                alter_table_with_environment_context_args.class,
                (call, asker) ->
                        asker.catalog().checkAlteration(call.getDbname(), call.getTbl_name(), call.getNew_tbl()));
        rule(
                alter_table_req_args.class,
                (call, asker) -> asker.catalog()
                        .checkAlteration(
                                call.getReq().getDbName(),
                                call.getReq().getTableName(),
                                call.getReq().getTable()));
        rule(
                rename_partition_args.class,
                (call, asker) -> asker.catalog().owned(call.getDb_name(), call.getTbl_name()));
        rule(
                rename_partition_req_args.class,
                (call, asker) -> asker.catalog()
                        .owned(call.getReq().getDbName(), call.getReq().getTableName()));
        rule(
                truncate_table_args.class,
                (call, asker) -> asker.catalog().allowing(Privilege.DELETE, call.getDbName(), call.getTableName()));
        rule(
                truncate_table_req_args.class,
                (call, asker) -> asker.catalog()
                        .allowing(
                                Privilege.DELETE,
                                call.getReq().getDbName(),
                                call.getReq().getTableName()));
        rule(
                exchange_partition_args.class,
                (call, asker) -> exchange(
                        asker,
                        call.getSource_db(),
                        call.getSource_table_name(),
                        call.getDest_db(),
                        call.getDest_table_name()));
        rule(
                exchange_partitions_args.class,
                (call, asker) -> exchange(
                        asker,
                        call.getSource_db(),
                        call.getSource_table_name(),
                        call.getDest_db(),
                        call.getDest_table_name()));
    }

    private void addLocks() {
        rule(lock_args.class, (call, asker) -> {
            call.getRqst().setUser(asker.rights().subject().name());
            LockRequests.claim(call.getRqst()).locks().forEach(asker.rights()::requireToLock);
        });
        rule(
                check_lock_args.class,
                (call, asker) -> requireHolder(asker, call.getRqst().getLockid()));
        rule(
                heartbeat_args.class,
                (call, asker) -> requireHolder(asker, call.getIds().getLockid()));
        rule(
                unlock_args.class,
                (call, asker) -> requireHolder(asker, call.getRqst().getLockid()));
        rule(show_locks_args.class, (call, asker) -> {
            ShowLocksRequest request = call.getRqst();
            if (request.isSetDbname() && request.isSetTablename()) {
                asker.catalog().seen(request.getDbname(), request.getTablename());
            } else {
                asker.rights().requireToBe(Grantee.ADMIN, "see the locks of more than one table");
            }
        });
    }

    private static void exchange(Asker asker, String fromDatabase, String from, String toDatabase, String to) {
        asker.catalog().allowing(Privilege.SELECT, fromDatabase, from);
        asker.catalog().allowing(Privilege.DELETE, fromDatabase, from);
        asker.catalog().allowing(Privilege.INSERT, toDatabase, to);
    }

    private static void requireHolder(Asker asker, long id) {
        asker.locks().entries().stream()
                .filter(entry -> entry.id() == id)
                .forEach(entry ->
                        asker.rights().requireToBe(Grantee.user(entry.claim().user()), "touch another's lock"));
    }

    private <A> void rule(Class<A> arguments, BiConsumer<A, Asker> rule) {
        rules.put(
                arguments.getSimpleName().replaceFirst("_args$", ""),
                (call, asker) -> rule.accept(arguments.cast(call), asker));
    }
}
