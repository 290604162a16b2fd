package dev.skep.server.ingest;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.skep.runtime.type.Column;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Supplier;

/** Turns JSON objects, one after another or in an array, into Parquet. Like delimited files, they are read twice. */
record JsonImport(List<InputFile> files, Hints hints) {
    /** Numbers keep every digit, and a key that would hide an earlier one's value is refused. */
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private interface RowWork {
        void run(JsonNode row, Supplier<String> place) throws IOException;
    }

    List<TypedColumn> write(Parts parts) throws IOException {
        JsonShape shape = new JsonShape(0, Reading.DATES & ~hints.ruledOut());
        for (InputFile file : files) {
            eachRow(file, shape::add);
        }
        if (shape.isMixed()) {
            throw ImportError.TOO_MANY_COLUMNS.of(files.get(0).path(), JsonShape.MOST_FIELDS);
        }
        List<TypedColumn> typed = shape.settleFields(hints.text());
        if (typed.isEmpty()) {
            throw ImportError.NOTHING.of(files.get(0).path());
        }
        List<Column> columns = typed.stream().map(TypedColumn::column).toList();
        for (int number = 0; number < files.size(); number++) {
            InputFile file = files.get(number);
            try (Parts.Part part = parts.create(columns, file, number, 0)) {
                eachRow(file, (row, place) -> {
                    if (!shape.appendFields(row, part.rows()::column)) {
                        throw ImportError.CHANGED.of(file.path());
                    }
                    part.endRow();
                });
            }
        }
        return typed;
    }

    private void eachRow(InputFile file, RowWork work) throws IOException {
        try (InputStream text = file.text(hints.encoding());
                JsonParser parser =
                        JSON.createParser(new InputStreamReader(text, StandardCharsets.UTF_8.newDecoder()))) {
            for (JsonToken token; (token = parser.nextToken()) != null; ) {
                int line = parser.currentTokenLocation().getLineNr();
                if (token == JsonToken.START_OBJECT) {
                    work.run(parser.readValueAsTree(), () -> file.at(line));
                } else if (token != JsonToken.END_ARRAY
                        && (token != JsonToken.START_ARRAY
                                || !parser.getParsingContext().getParent().inRoot())) {
                    throw ImportError.NOT_AN_OBJECT.of("The value on " + file.at(line));
                }
            }
        } catch (JsonProcessingException malformed) {
            Object place = malformed.getLocation() == null
                    ? file.path()
                    : "The " + file.at(malformed.getLocation().getLineNr());
            throw ImportError.NOT_JSON.of(place, malformed.getOriginalMessage());
        } catch (CharacterCodingException malformed) {
            throw ImportError.ENCODING.of(file.path(), hints.encoding());
        }
    }
}
