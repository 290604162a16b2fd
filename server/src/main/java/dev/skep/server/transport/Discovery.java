package dev.skep.server.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.metastore.catalog.CatalogException;
import dev.skep.metastore.login.Authentication;
import dev.skep.metastore.login.Service;
import dev.skep.metastore.wire.ZooKeepers;
import dev.skep.runtime.settings.Setting;
import dev.skep.server.protocol.HiveService;
import dev.skep.server.site.Site;
import java.io.IOException;
import java.net.InetAddress;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.state.ConnectionState;
import org.apache.zookeeper.CreateMode;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Lists this server in ZooKeeper, where JDBC's {@code serviceDiscoveryMode=zooKeeper} looks, for as long as it is open. */
final class Discovery implements AutoCloseable {
    static final Setting<Boolean> ENABLED = Setting.flag(
            "hive.server2.support.dynamic.service.discovery", false, "Whether the server lists itself in ZooKeeper.");
    static final Setting<String> NAMESPACE =
            Setting.text("hive.server2.zookeeper.namespace", "hiveserver2", "The node under which servers are listed.");

    private static final Logger LOG = LoggerFactory.getLogger(Discovery.class);

    private final CuratorFramework zooKeeper;
    private final String prefix;
    private final byte[] description;
    private @Nullable String node;

    Discovery(Site site, Authentication authentication, String boundHost, int port, boolean http) throws IOException {
        String host = InetAddress.getByName(boundHost).isAnyLocalAddress()
                ? InetAddress.getLocalHost().getCanonicalHostName()
                : boundHost;
        // Some clients read the node's name, and others its data.
        prefix = "/%s/serverUri=%s:%s;version=%s;sequence="
                .formatted(site.settings().get(NAMESPACE), host, port, HiveService.HIVE_VERSION);
        description = Stream.of(
                        "thrift.bind.host=" + host,
                        "transport.mode=" + (http ? "http" : "binary"),
                        http ? "thrift.http.port=" + port : "thrift.port=" + port,
                        http
                                ? "thrift.http.path=cliservice"
                                : "thrift.sasl.qop=" + Service.SERVER.protection(site.hadoop()),
                        // To a client, NONE means SASL PLAIN, with or without a password.
                        authentication
                                .kerberos()
                                .map(keys -> "authentication=KERBEROS;hive.server2.authentication.kerberos.principal="
                                        + keys.principal())
                                .orElse("authentication=NONE"),
                        "use.SSL=" + authentication.tls().isPresent())
                .map(pair -> "hive.server2." + pair)
                .collect(Collectors.joining(";"))
                .getBytes(UTF_8);
        zooKeeper = ZooKeepers.connect(site.hadoop());
        try {
            list();
        } catch (CatalogException failure) {
            close();
            throw failure;
        }
        zooKeeper.getConnectionStateListenable().addListener((client, state) -> {
            if (state == ConnectionState.RECONNECTED) {
                list();
            }
        });
    }

    @Override
    public void close() {
        zooKeeper.close();
    }

    /** Makes the node, unless this session has it already. One from a session that has expired goes by itself. */
    private synchronized void list() {
        String known = node;
        node = ZooKeepers.call(() -> {
            var found = known == null ? null : zooKeeper.checkExists().forPath(known);
            long session = zooKeeper.getZookeeperClient().getZooKeeper().getSessionId();
            return known != null && found != null && found.getEphemeralOwner() == session
                    ? known
                    : zooKeeper
                            .create()
                            .creatingParentsIfNeeded()
                            .withMode(CreateMode.EPHEMERAL_SEQUENTIAL)
                            .forPath(prefix, description);
        });
        LOG.info("Listed in ZooKeeper as {}", node);
    }
}
