package dev.skep.metastore;

import dev.skep.metastore.catalog.Backups;
import dev.skep.metastore.catalog.CatalogException;
import dev.skep.metastore.wire.Link;
import dev.skep.metastore.wire.Listener;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** The backups of an embedded catalog that another process has open. Only that process's user can reach the socket. */
record BackupSocket(Path socket) implements Backups {
    private static final int TAKE = 0;
    private static final int RESTORE = 1;
    private static final int REPLACE = 2;

    /** Answers with a refusal or the empty text, and then with the backup, if one was asked for. */
    Listener serve(Backups own) throws IOException {
        Files.deleteIfExists(socket);
        Listener listener = new Listener("backup", UnixDomainSocketAddress.of(socket), 4, channel -> {
            Link link = Link.over(channel);
            DataInputStream in = new DataInputStream(link.in());
            DataOutputStream out = new DataOutputStream(link.out());
            int request = in.readUnsignedByte();
            byte[] content = read(in);
            try {
                if (request == TAKE) {
                    content = own.take();
                } else {
                    own.restore(content, request == REPLACE);
                    content = new byte[0];
                }
                out.writeUTF("");
                write(out, content);
            } catch (CatalogException refusal) {
                out.writeUTF(String.valueOf(refusal.getMessage()));
                out.flush();
            }
        });
        Files.setPosixFilePermissions(socket, PosixFilePermissions.fromString("rw-------"));
        return listener;
    }

    @Override
    public byte[] take() {
        return ask(TAKE, new byte[0]);
    }

    @Override
    public void restore(byte[] backup, boolean replace) {
        ask(replace ? REPLACE : RESTORE, backup);
    }

    private byte[] ask(int request, byte[] content) {
        try (Link link = Link.over(SocketChannel.open(UnixDomainSocketAddress.of(socket)))) {
            DataOutputStream out = new DataOutputStream(link.out());
            out.writeByte(request);
            write(out, content);
            DataInputStream in = new DataInputStream(link.in());
            String refusal = in.readUTF();
            if (!refusal.isEmpty()) {
                throw CatalogException.Kind.INVALID.because(refusal);
            }
            return read(in);
        } catch (IOException failure) {
            throw CatalogException.Kind.UNAVAILABLE.because(
                    "The process that has the catalog open does not answer on " + socket + ": " + failure, failure);
        }
    }

    private static void write(DataOutputStream out, byte[] content) throws IOException {
        out.writeInt(content.length);
        out.write(content);
        out.flush();
    }

    private static byte[] read(DataInputStream in) throws IOException {
        int length = in.readInt();
        byte[] content = in.readNBytes(Math.max(0, length));
        if (content.length != length) {
            throw new EOFException();
        }
        return content;
    }
}
