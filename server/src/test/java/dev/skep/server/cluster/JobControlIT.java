package dev.skep.server.cluster;

import static dev.skep.server.cluster.Cluster.path;
import static org.apache.hadoop.yarn.api.records.YarnApplicationState.ACCEPTED;
import static org.apache.hadoop.yarn.api.records.YarnApplicationState.KILLED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Whose jobs and files they are, how they show in YARN, and what ends them. Most of these jobs never get a node. */
@ExtendWith(Cluster.Shared.class)
class JobControlIT {
    private static final String LOCAL = "SET skep.engine=local";
    private static final String QUERY = "SELECT sum(n) FROM frames";

    private static Cluster cluster;

    @BeforeAll
    static void fill(Cluster shared) throws SQLException {
        cluster = shared;
        cluster.server.run("alice", LOCAL, "CREATE TABLE frames AS SELECT 1 AS n");
    }

    @AfterEach
    void leaveNothing() throws Exception {
        cluster.heal();
        cluster.awaitNoLeftovers();
    }

    @Test
    void aJobHasItsUsersQueuePriorityTagsAndSettings() throws Exception {
        cluster.fillNode();
        Running query = new Running(
                cluster.server,
                "bob",
                "SET mapred.job.queue.name=nightly",
                "SET mapreduce.job.priority=HIGH",
                "SET mapreduce.job.tags=payroll",
                "SET mapreduce.map.java.opts=-Dhive=north",
                "SET hive.query.name=frame count",
                QUERY);

        ApplicationReport job = cluster.awaitJob("frame count", found -> found.getYarnApplicationState() == ACCEPTED);

        assertThat(job.getName()).startsWith("frame count (Stage-");
        assertThat(job.getUser()).isEqualTo("bob");
        assertThat(job.getQueue()).endsWith("nightly");
        assertThat(job.getPriority().getPriority()).isEqualTo(4);
        assertThat(job.getApplicationTags()).contains("payroll", "skep");
        Configuration submitted = new Configuration(false);
        submitted.addResource(cluster.hdfs.open(path(
                cluster.glob("/tmp/hadoop-yarn/staging/bob/.staging/*/job.xml").get(0))));
        assertThat(submitted.get("mapreduce.map.java.opts")).isEqualTo("-Dhive=north");
        assertThat(submitted.get("mapreduce.job.ubertask.enable")).isEqualTo("false");
        query.cancel();
    }

    @Test
    void anUnknownQueueIsNamed() {
        assertThatThrownBy(() -> cluster.server.run("alice", "SET mapreduce.job.queuename=weekly", QUERY))
                .hasMessageContaining("unknown queue: weekly");
    }

    @Test
    void aTimeoutKillsTheJob() throws Exception {
        cluster.fillNode();

        assertThatThrownBy(() -> cluster.server.run(
                        "alice", "SET mapreduce.job.name=overdue", "SET hive.query.timeout.seconds=20", QUERY))
                .isInstanceOf(SQLTimeoutException.class);

        cluster.awaitJob("overdue", job -> job.getYarnApplicationState() == KILLED);
    }

    @Test
    void aDroppedConnectionKillsTheJobAndItsTask() throws Exception {
        Gate gate = new Gate(cluster, 0);
        String sql = "SET mapreduce.job.name=forsaken; SELECT sum(n) FROM (" + gate.selectFrom("frames") + ") gated";
        Process client = cluster.processes.start(
                "client", List.of(Service.SKEP, "sql", "-u", cluster.server.url(), "-n", "alice", "-e", sql), Map.of());
        ProcessHandle task = gate.awaitTask();

        cluster.processes.kill(client);

        cluster.awaitJob("forsaken", job -> job.getYarnApplicationState() == KILLED);
        cluster.processes.await("the task to end", () -> task.info().command().isEmpty());
    }

    @Test
    void aShellKillsTheJobOfOneThatDiedAndItsOwnWhenItIsEnded() throws Exception {
        cluster.fillNode();
        cluster.processes.kill(submitFromShell("orphan"));

        Process successor = submitFromShell("successor");

        cluster.awaitJob("orphan", job -> job.getYarnApplicationState() == KILLED);
        successor.destroy();
        cluster.awaitJob("successor", job -> job.getYarnApplicationState() == KILLED);
    }

    @Test
    void everyThreadOfAStatementIsItsUser() throws Exception {
        // Enough to be written by several of the threads that all statements share.
        String wide =
                "SELECT n, repeat('x', 1000) AS wax FROM (SELECT posexplode(split(space(20000), ' ')) AS (n, blank)) counted";
        cluster.server.run("alice", LOCAL, "CREATE TABLE combs AS " + wide);

        for (String user : List.of("alice", "bob")) {
            cluster.server.run(
                    user,
                    LOCAL,
                    "SET mapreduce.job.reduces=4",
                    "CREATE TABLE combs_" + user + " AS SELECT * FROM combs DISTRIBUTE BY n");

            assertThat(cluster.hdfs.globStatus(path("/warehouse/combs_" + user + "/0*")))
                    .hasSizeGreaterThan(1)
                    .allMatch(file -> file.getOwner().equals(user));
        }
    }

    @Test
    void hdfsDecidesWhatAUserMayDo() throws Exception {
        cluster.server.run("alice", LOCAL, "CREATE TABLE diary (n INT)", "CREATE TABLE guestbook (n INT)");
        cluster.hdfs.setPermission(path("/warehouse/diary"), new FsPermission((short) 0700));
        cluster.hdfs.setPermission(path("/warehouse/guestbook"), new FsPermission((short) 0775));
        cluster.hdfs.setOwner(path("/warehouse/guestbook"), "alice", "keepers");

        cluster.server.run("alice", LOCAL, "INSERT INTO diary VALUES (1)", "INSERT INTO guestbook VALUES (1)");

        assertThat(cluster.server.run("bob", LOCAL, "INSERT INTO guestbook VALUES (2)", "SELECT * FROM guestbook"))
                .containsExactly("1", "2");
        assertThatThrownBy(() -> cluster.server.run("bob", LOCAL, "SELECT * FROM diary"))
                .hasMessageContaining("Permission denied: user=bob");
        assertThatThrownBy(() -> cluster.server.run("bob", LOCAL, "INSERT INTO frames VALUES (2)"))
                .hasMessageContaining("Permission denied: user=bob");
        assertThatThrownBy(() -> cluster.server.run("carol", LOCAL, "SELECT * FROM frames"))
                .hasMessageContaining("not allowed to impersonate carol");
    }

    private static Process submitFromShell(String name) throws Exception {
        Process shell = cluster.processes.start(
                name,
                cluster.command("sql", "-e", "SET mapreduce.job.name=" + name + "; " + QUERY),
                cluster.environment);
        cluster.awaitJob(name, job -> job.getYarnApplicationState() == ACCEPTED);
        return shell;
    }
}
