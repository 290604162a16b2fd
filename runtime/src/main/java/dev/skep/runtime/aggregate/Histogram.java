package dev.skep.runtime.aggregate;

import java.util.Arrays;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Values in ascending order, each with a weight. It is exact until it has more distinct values than bins; from then on
 * the closest neighbours are replaced by their weighted mean, as in Ben-Haim and Tom-Tov's streaming histogram.
 */
final class Histogram {
    static final int EXACT = Integer.MAX_VALUE;

    /**
     * Up to this many values, bins are joined one at a time, with ties broken by the same random numbers as in Hive, so
     * that small inputs give Hive's answers. That takes a pass over the bins for each value, so later ones wait and go in together.
     */
    private static final int SINGLY_JOINED = 4096;

    private static final int SAMPLED_GAPS = 256;
    private static final long TIE_SEED = 31183;
    private static final int LEAST_WAITING = 512;
    private static final double[] NONE = new double[0];

    private final int bins;
    private double[] values = NONE;
    private double[] weights = NONE;
    private int size;
    private double[] waiting = NONE;
    private int waitingCount;
    private double total;
    private @Nullable Random ties;

    Histogram(int bins) {
        this.bins = bins;
    }

    void add(double value) {
        if (waitingCount == waiting.length) {
            waiting = Arrays.copyOf(waiting, Math.max(4, 2 * waitingCount));
        }
        waiting[waitingCount++] = value;
        total++;
        if (waitingCount >= Math.max(LEAST_WAITING, size) || (total <= SINGLY_JOINED && size + waitingCount > bins)) {
            settle();
        }
    }

    /** Adds the bins of another histogram. */
    void merge(double[] otherValues, double[] otherWeights) {
        if (otherWeights.length == 1 && otherWeights[0] == 1) {
            add(otherValues[0]);
            return;
        }
        total += Arrays.stream(otherWeights).sum();
        interleave(otherValues, otherWeights, otherValues.length);
    }

    /** The number of bins, after which {@link #value} and {@link #weight} are up to date. */
    int settle() {
        if (waitingCount > 0) {
            sortWaiting();
            interleave(waiting, null, waitingCount);
            waitingCount = 0;
        }
        return size;
    }

    double value(int bin) {
        return values[bin];
    }

    double weight(int bin) {
        return weights[bin];
    }

    long bytes() {
        return 120 + 16L * values.length + 8L * waiting.length;
    }

    /** The value at a fraction of the way from the first to the last, between its two neighbours. */
    double continuous(double fraction) {
        double position = (total - 1) * fraction;
        double lower = ranked(Math.floor(position));
        double higher = ranked(Math.ceil(position));
        return lower == higher
                ? lower
                : (Math.ceil(position) - position) * lower + (position - Math.floor(position)) * higher;
    }

    /** The first value at or after a fraction of the way from the first to the last. */
    double discrete(double fraction) {
        return ranked(Math.ceil((total - 1) * fraction));
    }

    /** The value below which a fraction of the weight lies, if each bin's is spread back to the bin before. */
    double approximate(double fraction) {
        int last = settle() - 1;
        int bin = 0;
        double below = 0;
        while (bin < last && (below + weights[bin]) / total < fraction) {
            below += weights[bin++];
        }
        return bin == 0
                ? values[0]
                : values[bin - 1] + (fraction * total - below) * (values[bin] - values[bin - 1]) / weights[bin];
    }

    /** Deals many values into even slices of their range first, which leaves little to sort unless they are bunched. */
    private void sortWaiting() {
        double least = waiting[0];
        double greatest = least;
        for (int i = 1; i < waitingCount; i++) {
            least = Math.min(least, waiting[i]);
            greatest = Math.max(greatest, waiting[i]);
        }
        double slicesPerUnit = waitingCount / (greatest - least);
        if (waitingCount < LEAST_WAITING || !(slicesPerUnit > 0 && slicesPerUnit < Double.POSITIVE_INFINITY)) {
            Arrays.sort(waiting, 0, waitingCount);
            return;
        }
        int[] places = new int[waitingCount + 2];
        double[] unsorted = Arrays.copyOf(waiting, waitingCount);
        for (double value : unsorted) {
            places[(int) ((value - least) * slicesPerUnit) + 1]++;
        }
        for (int slice = 1; slice < places.length; slice++) {
            places[slice] += places[slice - 1];
        }
        for (double value : unsorted) {
            waiting[places[(int) ((value - least) * slicesPerUnit)]++] = value;
        }
        for (int slice = 0, from = 0; from < waitingCount; from = places[slice++]) {
            if (places[slice] - from > 1) {
                Arrays.sort(waiting, from, places[slice]);
            }
        }
    }

    private double ranked(double rank) {
        int last = settle() - 1;
        int bin = 0;
        for (double upTo = weights[0]; bin < last && upTo <= rank; upTo += weights[bin]) {
            bin++;
        }
        return values[bin];
    }

    private void interleave(double[] more, double @Nullable [] moreWeights, int count) {
        double[] oldValues = values;
        double[] oldWeights = weights;
        int oldSize = size;
        values = new double[Math.addExact(oldSize, count)];
        weights = new double[values.length];
        size = 0;
        for (int old = 0, added = 0; old < oldSize || added < count; ) {
            if (added == count || (old < oldSize && Double.compare(oldValues[old], more[added]) <= 0)) {
                append(oldValues[old], oldWeights[old++]);
            } else {
                append(more[added], moreWeights == null ? 1 : moreWeights[added]);
                added++;
            }
        }
        while (size > bins) {
            if (total <= SINGLY_JOINED) {
                joinClosest();
            } else {
                joinClosePairs(size - bins);
            }
        }
    }

    private void append(double value, double weight) {
        if (size > 0 && Double.compare(values[size - 1], value) == 0) {
            weights[size - 1] += weight;
        } else {
            values[size] = value;
            weights[size++] = weight;
        }
    }

    private void joinClosest() {
        if (ties == null) {
            ties = new Random(TIE_SEED);
        }
        int closest = 0;
        int tied = 1;
        for (int bin = 1; bin < size - 1; bin++) {
            if (gap(bin) < gap(closest)) {
                closest = bin;
                tied = 1;
            } else if (gap(bin) == gap(closest) && ties.nextDouble() <= 1.0 / ++tied) {
                closest = bin;
            }
        }
        join(closest, closest);
        size--;
        System.arraycopy(values, closest + 2, values, closest + 1, size - closest - 1);
        System.arraycopy(weights, closest + 2, weights, closest + 1, size - closest - 1);
    }

    /** Joins at most this many pairs, from among about as many of the closest. */
    private void joinClosePairs(int most) {
        double[] sample = new double[Math.min(size - 1, SAMPLED_GAPS)];
        Arrays.setAll(sample, i -> gap((int) ((long) i * (size - 1) / sample.length)));
        Arrays.sort(sample);
        double widest = sample[(int) ((most - 1L) * sample.length / (size - 1))];
        int kept = 0;
        int joined = 0;
        for (int bin = 0; bin < size; bin++, kept++) {
            if (joined < most && bin < size - 1 && Double.compare(gap(bin), widest) <= 0) {
                join(bin++, kept);
                joined++;
            } else {
                values[kept] = values[bin];
                weights[kept] = weights[bin];
            }
        }
        size = kept;
    }

    private double gap(int bin) {
        return values[bin + 1] - values[bin];
    }

    /** Puts the weighted mean of a bin and the next in a place. */
    private void join(int bin, int place) {
        double weight = weights[bin] + weights[bin + 1];
        values[place] = values[bin] * (weights[bin] / weight) + values[bin + 1] / weight * weights[bin + 1];
        weights[place] = weight;
    }
}
