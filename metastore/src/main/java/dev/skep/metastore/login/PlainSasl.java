package dev.skep.metastore.login;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.security.Provider;
import java.security.Security;
import java.util.Map;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.CallbackHandler;
import javax.security.sasl.SaslException;
import javax.security.sasl.SaslServer;
import javax.security.sasl.SaslServerFactory;
import org.apache.thrift.transport.TSaslServerTransport;
import org.jspecify.annotations.Nullable;

/** The server's side of SASL PLAIN, which the JDK lacks. Hive's clients use it to give a name even where no password is asked for. */
final class PlainSasl implements SaslServer {
    private static final String MECHANISM = "PLAIN";

    static {
        // First, because Hive's JDBC driver registers a PLAIN server of its own in any process that loads it.
        Security.insertProviderAt(new Registration(), 1);
    }

    /** Checks a password. SASL's factories pass on only a callback handler, so it is one, which is asked nothing. */
    interface Check extends CallbackHandler {
        Login of(String user, String password) throws IOException;

        @Override
        default void handle(Callback[] none) {}
    }

    private final Check check;
    private @Nullable Login login;

    private PlainSasl(Check check) {
        this.check = check;
    }

    static void offer(TSaslServerTransport transport, Check check) {
        transport.addServerDefinition(MECHANISM, "hive", null, Map.of(), check);
    }

    Login login() {
        return requireNonNull(login);
    }

    /** The first part, a name to act under, is passed over: nobody acts under any but their own. */
    @Override
    public byte[] evaluateResponse(byte[] response) throws SaslException {
        String[] parts = new String(response, UTF_8).split("\0", -1);
        if (parts.length != 3 || parts[1].isEmpty()) {
            throw new SaslException("A PLAIN response must hold a user name and a password");
        }
        try {
            login = check.of(parts[1], parts[2]);
        } catch (IOException refused) {
            throw new SaslException(refused.getMessage(), refused);
        }
        return new byte[0];
    }

    @Override
    public String getMechanismName() {
        return MECHANISM;
    }

    @Override
    public boolean isComplete() {
        return login != null;
    }

    @Override
    public String getAuthorizationID() {
        return login().user();
    }

    @Override
    public byte[] unwrap(byte[] incoming, int offset, int length) throws SaslException {
        throw new SaslException("PLAIN has no security layer");
    }

    @Override
    public byte[] wrap(byte[] outgoing, int offset, int length) throws SaslException {
        throw new SaslException("PLAIN has no security layer");
    }

    @Override
    public @Nullable Object getNegotiatedProperty(String name) {
        return null;
    }

    @Override
    public void dispose() {}

    private static final class Registration extends Provider implements SaslServerFactory {
        private static final long serialVersionUID = 1;

        Registration() {
            super("SkepPlainSasl", "1", "SASL PLAIN for servers");
            putService(
                    new Provider.Service(
                            this, "SaslServerFactory", MECHANISM, Registration.class.getName(), null, null) {
                        @Override
                        public Object newInstance(Object unused) {
                            return Registration.this;
                        }
                    });
        }

        @Override
        public @Nullable SaslServer createSaslServer(
                String mechanism, String protocol, String server, Map<String, ?> properties, CallbackHandler handler) {
            return handler instanceof Check check ? new PlainSasl(check) : null;
        }

        @Override
        public String[] getMechanismNames(Map<String, ?> properties) {
            return new String[] {MECHANISM};
        }
    }
}
