package dev.skep.metastore.login;

import java.io.File;
import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** TLS contexts from key stores, in JKS or PKCS #12 form. */
public final class Tls {
    private Tls() {}

    static SSLContext ofService(Configuration site, Service service) throws IOException {
        String key = service.key("keystore.path");
        String path = site.getTrimmed(key, "");
        try {
            char[] password = site.getPassword(service.key("keystore.password"));
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(KeyStore.getInstance(new File(path), password), password);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys.getKeyManagers(), null, null);
            return context;
        } catch (GeneralSecurityException | IOException | IllegalArgumentException failure) {
            throw new IOException("Cannot use '" + path + "' as " + key + ": " + failure.getMessage(), failure);
        }
    }

    /** A client's context, which trusts a store's certificates or else the JDK's. */
    public static SSLContext ofClient(@Nullable String trustStore, char @Nullable [] password) throws IOException {
        try {
            if (trustStore == null) {
                return SSLContext.getDefault();
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(KeyStore.getInstance(new File(trustStore), password));
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException | IllegalArgumentException failure) {
            throw new IOException("Cannot use the trust store " + trustStore + ": " + failure.getMessage(), failure);
        }
    }

    /** A client's socket, which goes on only if the certificate is the host's. */
    public static Socket secure(Socket plain, String host, SSLContext context) throws IOException {
        SSLSocket socket = (SSLSocket) context.getSocketFactory().createSocket(plain, host, plain.getPort(), true);
        SSLParameters parameters = socket.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        socket.setSSLParameters(parameters);
        return socket;
    }
}
