package dev.skep.server.ingest;

import dev.skep.runtime.type.Column;
import dev.skep.runtime.type.DataType;
import dev.skep.runtime.value.Utf8;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a column's cells have in common: the readings that fit every one so far, and the room that they need. */
final class ColumnProfile {
    private static final Set<String> MISSING =
            Set.of("\\N", "NULL", "null", "Null", "None", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "-");
    private static final int LONGEST_WORD = 5;
    private static final int LONGEST_EXAMPLE = 40;

    private final NumberCell number = new NumberCell();
    private final DateCell date = new DateCell();

    /** The most digits before the decimal mark and after it, under the point and under the comma. */
    private final int[] wholeDigits = new int[2];

    private final int[] scales = new int[2];
    private int readings;
    private boolean hasValues;
    private long missing;
    private boolean floating;
    private boolean timed;
    private boolean zoned;
    private boolean unzoned;

    /** A cell whose meaning depends on the reading, and the cell that showed a typed column to be text. */
    private @Nullable String doubtful;

    private @Nullable String misfit;

    ColumnProfile(int readings) {
        this.readings = readings;
    }

    /** Takes a cell that is not empty. {@code place} is asked where it stands only if that is worth telling. */
    void add(byte[] data, int start, int end, Supplier<String> place) {
        if (readings == 0) {
            hasValues = true;
        } else if (isMissing(data, start, end)) {
            missing++;
        } else {
            int fitting = addNumber(data, start, end, place);
            fitting = fitting != 0 ? fitting : addDate(data, start, end, place);
            readings &= fitting != 0 ? fitting : truth(data, start, end) != null ? Reading.BOOLEAN.bit() : 0;
            misfit = readings == 0 && hasValues ? example(data, start, end, place) : null;
            hasValues = true;
        }
    }

    /** Takes in the profile of the cells that follow. */
    void add(ColumnProfile later) {
        misfit = misfit != null || readings == 0 ? misfit : later.misfit;
        doubtful = doubtful != null ? doubtful : later.doubtful;
        readings &= later.readings;
        hasValues |= later.hasValues;
        missing += later.missing;
        floating |= later.floating;
        timed |= later.timed;
        zoned |= later.zoned;
        unzoned |= later.unzoned;
        Arrays.setAll(wholeDigits, mark -> Math.max(wholeDigits[mark], later.wholeDigits[mark]));
        Arrays.setAll(scales, mark -> Math.max(scales[mark], later.scales[mark]));
    }

    boolean isEmpty() {
        return !hasValues && missing == 0;
    }

    /** None if it is text. Times with and without a zone cannot be compared, so a mixture is text too. */
    int readings() {
        return hasValues && !(zoned && unzoned) ? readings : 0;
    }

    /**
     * Chooses the column's type.
     *
     * @param likely the readings to prefer where this column's own cells cannot tell
     */
    TypedColumn settle(String name, int likely) {
        int left = readings();
        if (doubtful != null && Integer.bitCount(left) > 1) {
            left &= likely;
            if (Integer.bitCount(left) != 1) {
                throw ((readings & Reading.NUMBERS) != 0 ? ImportError.AMBIGUOUS_NUMBERS : ImportError.AMBIGUOUS_DATES)
                        .of(name, doubtful);
            }
        }
        Reading reading = left == 0 ? null : Reading.values()[Integer.numberOfTrailingZeros(left)];
        DataType type = reading == null ? DataType.STRING : type(reading);
        if (type.equals(DataType.STRING)) {
            return new TypedColumn(new Column(name, type), null, misfit == null ? "" : "text because of " + misfit);
        }
        StringJoiner notes = new StringJoiner("; ");
        if (reading == Reading.COMMA || reading == Reading.DAY_FIRST || reading == Reading.MONTH_FIRST) {
            notes.add(
                    reading == Reading.COMMA
                            ? "decimal comma"
                            : reading == Reading.DAY_FIRST ? "day first" : "month first");
        }
        if (zoned) {
            notes.add("in UTC");
        }
        if (missing > 0) {
            notes.add(String.format(Locale.ROOT, "%,d marked as missing (NA, NULL or the like) made NULL", missing));
        }
        return new TypedColumn(new Column(name, type), reading, notes.toString());
    }

    private DataType type(Reading reading) {
        if (!reading.isIn(Reading.NUMBERS)) {
            return reading == Reading.BOOLEAN ? DataType.BOOLEAN : timed ? DataType.TIMESTAMP : DataType.DATE;
        }
        int mark = reading == Reading.POINT ? 0 : 1;
        int digits = wholeDigits[mark] + scales[mark];
        if (floating || digits > DataType.MAX_PRECISION) {
            return floating ? DataType.DOUBLE : DataType.STRING;
        }
        if (digits > DataType.MAX_LONG_PRECISION) {
            return DataType.decimal(DataType.MAX_PRECISION, scales[mark]);
        }
        return scales[mark] == 0 ? DataType.BIGINT : DataType.decimal(DataType.MAX_LONG_PRECISION, scales[mark]);
    }

    private int addNumber(byte[] data, int start, int end, Supplier<String> place) {
        boolean point = Reading.POINT.isIn(readings) && number.read(data, start, end, (byte) '.');
        int scale = number.scale;
        if (point) {
            widen(0);
        }
        boolean comma =
                Reading.COMMA.isIn(readings) && (point && number.bare || number.read(data, start, end, (byte) ','));
        if (comma) {
            widen(1);
        }
        if (point && comma && scale != number.scale && doubtful == null) {
            doubtful = example(data, start, end, place);
        }
        return (point ? Reading.POINT.bit() : 0) | (comma ? Reading.COMMA.bit() : 0);
    }

    private void widen(int mark) {
        wholeDigits[mark] = Math.max(wholeDigits[mark], number.wholeDigits);
        scales[mark] = Math.max(scales[mark], number.scale);
        floating |= number.floating;
    }

    private int addDate(byte[] data, int start, int end, Supplier<String> place) {
        if ((readings & Reading.DATES) == 0 || !date.read(data, start, end)) {
            return 0;
        }
        timed |= date.timed;
        zoned |= date.zoned;
        unzoned |= !date.zoned;
        if (date.ambiguous && doubtful == null) {
            doubtful = example(data, start, end, place);
        }
        return date.readings;
    }

    static boolean isMissing(byte[] data, int start, int end) {
        return !NumberCell.isDigit(data[end - 1]) && MISSING.contains(word(data, start, end));
    }

    static @Nullable Boolean truth(byte[] data, int start, int end) {
        String word = word(data, start, end);
        return word.equalsIgnoreCase("true") ? Boolean.TRUE : word.equalsIgnoreCase("false") ? Boolean.FALSE : null;
    }

    private static String word(byte[] data, int start, int end) {
        return end - start > LONGEST_WORD ? "" : new String(data, start, end - start, StandardCharsets.UTF_8);
    }

    private static String example(byte[] data, int start, int end, Supplier<String> place) {
        int cut = Utf8.skip(data, start, end, LONGEST_EXAMPLE);
        return "'" + new String(data, start, cut - start, StandardCharsets.UTF_8) + (cut < end ? "…" : "") + "' on "
                + place.get();
    }
}
