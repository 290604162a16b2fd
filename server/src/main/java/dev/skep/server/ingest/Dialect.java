package dev.skep.server.ingest;

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.io.StringReader;

/**
 * How a delimited file marks its fields.
 *
 * @param quoted whether a field that starts with a double quote runs to the next lone one
 */
record Dialect(byte delimiter, boolean quoted) {
    /** Judges by the file's name, or else by its first lines. */
    static Dialect of(InputFile file, String head, Hints hints) {
        char delimiter;
        if (hints.delimiter() != null) {
            delimiter = hints.delimiter();
        } else if (head.matches("(?s)sep=[ -~\t][\r\n].*")) {
            delimiter = head.charAt("sep=".length());
        } else if (file.hasSuffix("tsv|tab") && head.indexOf('\t') >= 0) {
            delimiter = '\t';
        } else {
            CsvParserSettings settings = new CsvParserSettings();
            settings.setDelimiterDetectionEnabled(true, ',', ';', '\t', '|', '\1');
            settings.setFormatDetectorRowSampleCount(Layout.SAMPLED_ROWS);
            CsvParser parser = new CsvParser(settings);
            parser.beginParsing(new StringReader(head.replaceAll("\r\n?", "\n")));
            delimiter = parser.getDetectedFormat().getDelimiter();
            parser.stopParsing();
        }
        return new Dialect((byte) delimiter, hints.quoted());
    }

    String delimiterName() {
        return delimiter == '\t' ? "a tab" : delimiter == 1 ? "Ctrl-A" : "'" + (char) delimiter + "'";
    }

    /** Whether this may pad a field. */
    boolean isBlank(byte character) {
        return (character == ' ' || character == '\t') && character != delimiter;
    }

    boolean endsField(byte character) {
        return character == delimiter || character == '\n' || character == '\r';
    }
}
