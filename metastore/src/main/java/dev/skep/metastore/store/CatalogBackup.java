package dev.skep.metastore.store;

import dev.skep.metastore.catalog.Backups;
import dev.skep.metastore.catalog.CatalogException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jdbi.v3.core.Handle;

/**
 * Copies all the rows of the catalog's database, in one of its changes, so that no other change comes between. A backup
 * from one kind of database can be restored into any.
 *
 * <p>It is gzipped: a title and the schema's version, then for each table its name, its columns' names and its rows.
 */
public record CatalogBackup(CatalogDatabase store) implements Backups {
    private static final String TITLE = "Skep catalog";
    private static final int BATCH_ROWS = 1000;

    /** How a value is stored, by its ordinal. */
    private enum Tag {
        NULL,
        NUMBER,
        TEXT,
        BYTES
    }

    @Override
    public byte[] take() {
        return store.changeAndGet(handle -> {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(new GZIPOutputStream(bytes)))) {
                out.writeUTF(TITLE);
                out.writeLong(CatalogDatabase.counter(handle, "schema"));
                out.writeLong(CatalogDatabase.counter(handle, "changes"));
                for (String table : tables(handle.getConnection())) {
                    out.writeUTF(table);
                    writeRows(handle.getConnection(), table, out);
                }
                out.writeUTF("");
            } catch (IOException | SQLException failure) {
                throw CatalogException.Kind.UNAVAILABLE.because(
                        "Cannot read the catalog: " + failure.getMessage(), failure);
            }
            return bytes.toByteArray();
        });
    }

    @Override
    public void restore(byte[] backup, boolean replace) {
        try {
            // Its checksum comes last, and nothing in it is believed before that has been seen.
            open(backup).transferTo(OutputStream.nullOutputStream());
        } catch (IOException damaged) {
            throw damaged(damaged);
        }
        store.change(handle -> {
            try (DataInputStream in = open(backup)) {
                restore(handle, in, replace);
            } catch (IOException damaged) {
                throw damaged(damaged);
            } catch (SQLException failure) {
                throw CatalogException.Kind.UNAVAILABLE.because(
                        "Cannot restore the catalog, which is unchanged: " + failure.getMessage(), failure);
            }
        });
    }

    private static void restore(Handle handle, DataInputStream in, boolean replace) throws IOException, SQLException {
        if (!in.readUTF().equals(TITLE)) {
            throw new IOException("it has another title");
        }
        if (in.readLong() > CatalogDatabase.counter(handle, "schema")) {
            throw CatalogException.Kind.INVALID.because(
                    "The backup is from a newer version of Skep. Upgrade this one; nothing was changed.");
        }
        long tableCount = handle.select("SELECT count(*) FROM skep_tables")
                .mapTo(Long.class)
                .one();
        if (tableCount > 0 && !replace) {
            throw CatalogException.Kind.INVALID.because(
                    "The catalog is not empty, and a restore would forget all that it holds. If that is meant, add --replace.");
        }
        // Tables take their ids from this counter, so it may never go back.
        long changes = in.readLong();
        handle.execute("UPDATE skep_counters SET latest = ? WHERE name = 'changes' AND latest < ?", changes, changes);
        SortedSet<String> tables = tables(handle.getConnection());
        // A table that came with a later version than the backup keeps its rows.
        for (String table = in.readUTF(); !table.isEmpty(); table = in.readUTF()) {
            if (!tables.contains(table)) {
                throw new IOException("the catalog has no table " + table);
            }
            handle.execute("DELETE FROM " + table);
            readRows(handle.getConnection(), table, in);
        }
    }

    /** All but those that belong to the running processes. */
    private static SortedSet<String> tables(Connection connection) throws SQLException {
        SortedSet<String> names = new TreeSet<>();
        try (ResultSet found = connection
                .getMetaData()
                .getTables(connection.getCatalog(), connection.getSchema(), "%", new String[] {"TABLE"})) {
            while (found.next()) {
                names.add(found.getString("TABLE_NAME").toLowerCase(Locale.ROOT));
            }
        }
        names.removeIf(name -> !name.matches("skep_(?!locks$|counters$)\\w+"));
        return names;
    }

    private static void writeRows(Connection connection, String table, DataOutputStream out)
            throws SQLException, IOException {
        try (Statement select = connection.createStatement()) {
            select.setFetchSize(BATCH_ROWS);
            ResultSet rows = select.executeQuery("SELECT * FROM " + table);
            ResultSetMetaData columns = rows.getMetaData();
            out.writeInt(columns.getColumnCount());
            for (int column = 1; column <= columns.getColumnCount(); column++) {
                out.writeUTF(columns.getColumnName(column).toLowerCase(Locale.ROOT));
            }
            while (rows.next()) {
                out.writeBoolean(true);
                for (int column = 1; column <= columns.getColumnCount(); column++) {
                    writeValue(rows, column, columns.getColumnType(column), out);
                }
            }
            out.writeBoolean(false);
        }
    }

    private static void writeValue(ResultSet rows, int column, int type, DataOutputStream out)
            throws SQLException, IOException {
        Object value = switch (type) {
            case Types.SMALLINT, Types.INTEGER, Types.BIGINT -> rows.getLong(column);
            case Types.CHAR, Types.VARCHAR -> rows.getString(column);
            default -> rows.getBytes(column);
        };
        if (rows.wasNull()) {
            out.writeByte(Tag.NULL.ordinal());
        } else if (value instanceof Long number) {
            out.writeByte(Tag.NUMBER.ordinal());
            out.writeLong(number);
        } else if (value instanceof byte[] bytes) {
            out.writeByte(Tag.BYTES.ordinal());
            out.writeInt(bytes.length);
            out.write(bytes);
        } else {
            out.writeByte(Tag.TEXT.ordinal());
            out.writeUTF(value.toString());
        }
    }

    private static void readRows(Connection connection, String table, DataInputStream in)
            throws SQLException, IOException {
        List<String> columns = new ArrayList<>();
        for (int count = in.readInt(); count > 0; count--) {
            columns.add(in.readUTF());
        }
        if (!columns.stream().allMatch(name -> name.matches("\\w+"))) {
            throw new IOException("the columns of " + table + " are " + columns);
        }
        String marks = String.join(", ", Collections.nCopies(columns.size(), "?"));
        try (PreparedStatement insert = connection.prepareStatement(
                "INSERT INTO " + table + " (" + String.join(", ", columns) + ") VALUES (" + marks + ")")) {
            for (long rows = 1; in.readBoolean(); rows++) {
                for (int column = 1; column <= columns.size(); column++) {
                    readValue(in, insert, column);
                }
                insert.addBatch();
                if (rows % BATCH_ROWS == 0) {
                    insert.executeBatch();
                }
            }
            insert.executeBatch();
        }
    }

    private static void readValue(DataInputStream in, PreparedStatement insert, int column)
            throws SQLException, IOException {
        int tag = in.readUnsignedByte();
        if (tag >= Tag.values().length) {
            throw new IOException("a value is of no known kind");
        }
        switch (Tag.values()[tag]) {
            case NULL -> insert.setObject(column, null);
            case NUMBER -> insert.setLong(column, in.readLong());
            case TEXT -> insert.setString(column, in.readUTF());
            case BYTES -> insert.setBytes(column, in.readNBytes(Math.max(0, in.readInt())));
        }
    }

    private static DataInputStream open(byte[] backup) throws IOException {
        return new DataInputStream(new BufferedInputStream(new GZIPInputStream(new ByteArrayInputStream(backup))));
    }

    private static CatalogException damaged(IOException cause) {
        return CatalogException.Kind.INVALID.because(
                "This is not a whole backup of a catalog (" + cause + "). Nothing was changed.", cause);
    }
}
