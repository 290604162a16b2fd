package dev.skep.server.render;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamWriteFeature;
import dev.skep.runtime.vector.Batch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A JSON object a line. NaN and the infinities, which JSON lacks, are strings. */
final class JsonPrinter implements RowPrinter {
    private static final JsonFactory JSON = new JsonFactoryBuilder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .rootValueSeparator("")
            .build();

    /** In Hive's text of a nested value: a string, or else what stands bare between the punctuation. */
    private static final Pattern NESTED_TOKEN =
            Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|([^\"\\[\\]{},:]++)(?=(:)?)", Pattern.DOTALL);

    private static final Pattern LITERAL = Pattern.compile("true|false|null|-?(0|[1-9]\\d*)(\\.\\d+)?(E[-+]?\\d+)?");

    private final List<Heading> headings;
    private final List<String> names = new ArrayList<>();
    private final JsonGenerator json;

    JsonPrinter(Sheet sheet) throws IOException {
        headings = sheet.headings();
        json = JSON.createGenerator(sheet.out());
        // Readers keep one value for each key, so a repeated name gets a number.
        Set<String> taken = new HashSet<>();
        for (Heading heading : headings) {
            String name = heading.name();
            for (int copy = 2; !taken.add(name); copy++) {
                name = heading.name() + "_" + copy;
            }
            names.add(name);
        }
    }

    @Override
    public void print(Batch rows) throws IOException {
        for (int row = 0; row < rows.size(); row++) {
            json.writeStartObject();
            for (int column = 0; column < rows.width(); column++) {
                json.writeFieldName(names.get(column));
                write(RowPrinter.cell(rows, column, row), headings.get(column).holds());
            }
            json.writeEndObject();
            json.writeRaw('\n');
        }
    }

    @Override
    public void finish() throws IOException {
        json.close();
    }

    private void write(@Nullable String value, Heading.Holds holds) throws IOException {
        if (value == null) {
            json.writeNull();
        } else if (holds == Heading.Holds.NESTED_VALUES) {
            writeNested(value);
        } else if (holds != Heading.Holds.TEXT && LITERAL.matcher(value).matches()) {
            json.writeRawValue(value);
        } else {
            json.writeString(value);
        }
    }

    /** Hive leaves numeric map keys bare. A value that is still no JSON once they are quoted holds raw binary, and stays text. */
    private void writeNested(String value) throws IOException {
        String quoted = NESTED_TOKEN
                .matcher(value)
                .replaceAll(token -> token.group(1) == null
                                || token.group(2) == null
                                        && LITERAL.matcher(token.group(1)).matches()
                        ? "$0"
                        : "\"$0\"");
        if (isJson(quoted)) {
            json.writeRawValue(quoted);
        } else {
            json.writeString(value);
        }
    }

    private static boolean isJson(String text) throws IOException {
        try (var parser = JSON.createParser(text)) {
            parser.nextToken();
            return parser.skipChildren().nextToken() == null && text.indexOf('\n') < 0;
        } catch (JsonProcessingException notJson) {
            return false;
        }
    }
}
