package dev.skep.compiler.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.compiler.files.WarehouseFiles;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collection;
import java.util.HexFormat;
import org.apache.hadoop.fs.Path;

/**
 * An empty hidden file with which a statement vouches for what its record says about a folder outside its table. Whoever
 * can forge a record cannot make this file where they may not write, and its name fits no other record.
 */
record Permit(String name) {
    private static final String PREFIX = ".skep-permit-";

    /** @param claims all that the record would do outside its table */
    static Permit of(String statement, Collection<String> claims) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            claims.forEach(claim -> digest.update((claim + "\0").getBytes(UTF_8)));
            return new Permit(PREFIX + statement + "-" + HexFormat.of().formatHex(digest.digest(), 0, 16));
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    static boolean isOf(String statement, Path file) {
        return file.getName().startsWith(PREFIX + statement + "-");
    }

    Path in(Path folder) {
        return WarehouseFiles.child(folder, name);
    }

    void grant(WarehouseFiles files, Path folder) {
        files.createIfAbsent(in(folder), new byte[0]);
    }

    /** Whether it lies in a folder, put there by someone who could have taken this entry out themselves. */
    boolean covers(WarehouseFiles files, Path place, Path entry) {
        return files.owner(in(place))
                .filter(author -> files.mayRemove(author, place, entry))
                .isPresent();
    }
}
