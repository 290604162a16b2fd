package dev.skep.runtime.code;

import dev.skep.runtime.format.Storage;
import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The program of TRANSFORM, MAP or REDUCE, which reads a row from each line and writes a line for each row.
 *
 * @param library what it finds in its working folder
 * @param environment what it gets beside the task's own variables
 * @param input the format of the lines that it reads; null for tabs between values, with nested ones as JSON
 * @param output the format of the lines that it writes
 * @param escaped whether tabs, line breaks and backslashes within values travel as escapes. The formats then have
 *     {@link #STAND_IN} between values, which is a tab to the script.
 */
public record Script(
        String command,
        Library library,
        Map<String, String> environment,
        @Nullable Storage input,
        Storage output,
        boolean escaped)
        implements Serializable {
    public static final char STAND_IN = '\1';
}
