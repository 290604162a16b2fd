package dev.skep.server.transport;

import dev.skep.metastore.wire.Link;
import dev.skep.metastore.wire.Listener;
import dev.skep.server.protocol.Clients;
import dev.skep.server.protocol.HiveService;
import java.io.Closeable;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.channels.SocketChannel;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.thrift.TException;
import org.apache.thrift.TProcessor;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.transport.TSaslServerTransport;
import org.apache.thrift.transport.TTransport;

/** Serves a TCP connection. Its first byte tells whether the client speaks SASL, so both kinds work on one port. */
record BinaryConversation(Clients clients, Optional<SSLContext> tls, Seats seats) implements Listener.Conversation {
    private static final int SASL_START = 1;
    private static final int HANDSHAKE_MILLIS = 60_000;

    @Override
    public void hold(SocketChannel channel) throws IOException, TException {
        Socket socket = tls.isPresent()
                ? tls.get().getSocketFactory().createSocket(channel.socket(), null, true)
                : channel.socket();
        socket.setSoTimeout(HANDSHAKE_MILLIS);
        Link link = Link.over(socket);
        TTransport transport = link.transport();
        String user = null;
        if (link.peek() == SASL_START) {
            TSaslServerTransport sasl = PlainSasl.accept(transport);
            user = sasl.getSaslServer().getAuthorizationID();
            transport = sasl;
        }
        TProtocol protocol = Link.protocol(transport);
        try (HiveService service = new HiveService(clients, user, () -> hasHungUp(socket, link))) {
            TProcessor processor = new TCLIService.Processor<>(service);
            seats.serve(protocol, () -> {
                socket.setSoTimeout(0);
                while (channel.isOpen()) {
                    processor.process(protocol, protocol);
                }
            });
        }
    }

    private static boolean hasHungUp(Socket socket, Link link) {
        try (Closeable patientAgain = () -> socket.setSoTimeout(0)) {
            socket.setSoTimeout(1);
            return link.peek() < 0;
        } catch (IOException failure) {
            return !(failure instanceof SocketTimeoutException);
        }
    }
}
