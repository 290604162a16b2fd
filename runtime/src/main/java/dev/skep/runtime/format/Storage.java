package dev.skep.runtime.format;

import dev.skep.runtime.type.Column;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * How a table or a partition lays out its files, in the catalog's own terms.
 *
 * @param properties the table's parameters, overlaid with the SerDe's
 * @param columns the columns in the files, in order; partition keys are not among them
 */
public record Storage(
        String inputFormat, String outputFormat, String serde, Map<String, String> properties, List<Column> columns)
        implements Serializable {
    public Storage withColumns(List<Column> others) {
        return new Storage(inputFormat, outputFormat, serde, properties, List.copyOf(others));
    }
}
