package dev.skep.server.protocol;

import static java.util.Objects.requireNonNullElse;

import dev.skep.metastore.login.Login;
import dev.skep.metastore.login.Proxies;
import dev.skep.server.session.Warehouse;
import dev.skep.server.site.ServerError;
import java.util.Map;
import java.util.Objects;
import org.apache.hive.service.rpc.thrift.TOpenSessionReq;

/** Decides whose a new session is. */
final class SessionUser {
    static final String PROXY_USER = "hive.server2.proxy.user";

    private SessionUser() {}

    /** The user who logged in, or one that they ask to act for and may. With no login, whoever the client says. */
    static String of(Login login, TOpenSessionReq request, Warehouse warehouse) {
        String own = login.user().isEmpty() ? Objects.toString(request.getUsername(), "anonymous") : login.user();
        String user = requireNonNullElse(request.getConfiguration(), Map.<String, String>of()).entrySet().stream()
                .filter(setting -> login.proven() && setting.getKey().endsWith(PROXY_USER))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(own);
        if (!user.equals(own) && !Proxies.allow(warehouse.site().hadoop(), login, user)) {
            warehouse.audit().record(own, "LOGIN_REFUSED", login.address(), "May not act for " + user);
            throw ServerError.NO_PROXY.of(own, user);
        }
        warehouse.audit().record(user, "CONNECTED", login.address(), login.actingFor(user));
        return user;
    }
}
