package dev.skep.server.shell;

import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;

/** Statements to run, and where they came from if that has a name. */
record ScriptFile(String name, String text) {
    static ScriptFile read(String file) throws IOException {
        try (InputStream in = new FileInputStream(file)) {
            return read(in, file);
        } catch (FileNotFoundException missing) {
            throw new IOException("Cannot read the script " + missing.getMessage() + ". Check its path.");
        }
    }

    static ScriptFile read(InputStream in, String name) throws IOException {
        // A named pipe fails readAllBytes, which asks a file for its position.
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        in.transferTo(bytes);
        try {
            ByteBuffer encoded = ByteBuffer.wrap(bytes.toByteArray());
            return new ScriptFile(
                    name, StandardCharsets.UTF_8.newDecoder().decode(encoded).toString());
        } catch (CharacterCodingException malformed) {
            throw new IOException("Cannot run " + name + ": it is not UTF-8 text. Save it as UTF-8.");
        }
    }
}
