package dev.skep.metastore.catalog;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsData;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsObj;
import org.apache.hadoop.hive.metastore.api.Decimal;
import org.apache.hadoop.hive.metastore.api.LongColumnStatsData;
import org.apache.hadoop.hive.metastore.api.TimestampColumnStatsData;
import org.apache.thrift.TBase;
import org.apache.thrift.TFieldIdEnum;
import org.jspecify.annotations.Nullable;

/** Arithmetic on a column's statistics. Thrift has a struct for each type, whose fields share their names. */
public final class ColumnFigures {
    private ColumnFigures() {}

    /**
     * The statistics of two sets of rows together. Their values are taken to be the same ones, so distinct counts do not
     * add up. Hive's sketches are left out. If the column changed its type in between, the later ones stand alone.
     */
    public static ColumnStatisticsData merge(ColumnStatisticsData earlier, ColumnStatisticsData later) {
        ColumnStatisticsData merged = later.deepCopy();
        if (earlier.getSetField() == later.getSetField()) {
            mergeInto((TBase<?, ?>) merged.getFieldValue(), earlier.getFieldValue());
        }
        return merged;
    }

    /** Statistics as clients and services before Hive 4 know them: those of a timestamp are those of its seconds. */
    public static List<ColumnStatisticsObj> beforeHive4(List<ColumnStatisticsObj> columns) {
        return columns.stream()
                .map(column -> column.getStatsData().isSetTimestampStats()
                        ? new ColumnStatisticsObj(
                                column.getColName(),
                                column.getColType(),
                                inSeconds(column.getStatsData().getTimestampStats()))
                        : column)
                .toList();
    }

    public static BigDecimal valueOf(Decimal decimal) {
        return new BigDecimal(new BigInteger(decimal.getUnscaled()), decimal.getScale());
    }

    private static ColumnStatisticsData inSeconds(TimestampColumnStatsData times) {
        LongColumnStatsData seconds = new LongColumnStatsData(times.getNumNulls(), times.getNumDVs());
        if (times.isSetLowValue() && times.isSetHighValue()) {
            seconds.setLowValue(times.getLowValue().getSecondsSinceEpoch());
            seconds.setHighValue(times.getHighValue().getSecondsSinceEpoch());
        }
        return ColumnStatisticsData.longStats(seconds);
    }

    @SuppressWarnings("unchecked")
    private static <F extends TFieldIdEnum> void mergeInto(TBase<?, F> struct, Object alike) {
        TBase<?, F> other = (TBase<?, F>) alike;
        for (int id = 1; struct.fieldForId(id) != null; id++) {
            F field = struct.fieldForId(id);
            if (other.isSet(field)) {
                Object theirs = other.getFieldValue(field);
                Object own = struct.isSet(field) ? struct.getFieldValue(field) : theirs;
                struct.setFieldValue(field, combined(field.getFieldName(), own, theirs));
            } else if (struct.isSet(field) && struct.getFieldValue(field) instanceof byte[]) {
                struct.setFieldValue(field, null);
            }
        }
    }

    private static @Nullable Object combined(String name, Object one, Object other) {
        return switch (name) {
            case "numNulls", "numTrues", "numFalses" -> (Long) one + (Long) other;
            case "lowValue" -> compare(one, other) <= 0 ? one : other;
            case "highValue", "numDVs", "maxColLen", "avgColLen" -> compare(one, other) >= 0 ? one : other;
            default -> null;
        };
    }

    @SuppressWarnings("unchecked")
    private static int compare(Object one, Object other) {
        return one instanceof Decimal decimal
                ? valueOf(decimal).compareTo(valueOf((Decimal) other))
                : ((Comparable<Object>) one).compareTo(other);
    }
}
