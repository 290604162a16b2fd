package dev.skep.runtime.vector;

import java.util.Arrays;

/** Finds bytes in stretches of an array, a word at a time. */
public final class ByteSearch {
    private static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;

    private ByteSearch() {}

    /** A word with this byte in every place. */
    public static long repeated(byte value) {
        return (value & 0xFF) * 0x0101010101010101L;
    }

    /** A word with the top bit set in just those bytes that are zero. */
    public static long zeroBytes(long word) {
        return ~((word & LOW_BITS) + LOW_BITS | word | LOW_BITS);
    }

    /** Where a byte first stands before {@code end}, or -1. */
    public static int indexOf(byte[] data, int from, int end, byte wanted) {
        long pattern = repeated(wanted);
        int at = from;
        for (; at < end && at <= data.length - Long.BYTES; at += Long.BYTES) {
            long equal = zeroBytes(ByteArrays.getLong(data, at) ^ pattern);
            if (equal != 0) {
                int found = at + (Long.numberOfTrailingZeros(equal) >> 3);
                return found < end ? found : -1;
            }
        }
        for (; at < end; at++) {
            if (data[at] == wanted) {
                return at;
            }
        }
        return -1;
    }

    /** Where some bytes first stand whole before {@code end}, or -1. No bytes at all stand at {@code from}. */
    public static int indexOf(byte[] data, int from, int end, byte[] wanted, int start, int length) {
        if (length == 0) {
            return from <= end ? from : -1;
        }
        if (length == 1) {
            return indexOf(data, from, end, wanted[start]);
        }
        // Tries eight places at once on the first and last bytes, which together are rare.
        long firsts = repeated(wanted[start]);
        long lasts = repeated(wanted[start + length - 1]);
        int tried = from;
        for (; tried <= end - length && tried <= data.length - Long.BYTES - length; tried += Long.BYTES) {
            long hits = zeroBytes((ByteArrays.getLong(data, tried) ^ firsts)
                    | (ByteArrays.getLong(data, tried + length - 1) ^ lasts));
            for (; hits != 0; hits &= hits - 1) {
                int place = tried + (Long.numberOfTrailingZeros(hits) >> 3);
                if (place <= end - length
                        && (length == 2 || Arrays.equals(data, place, place + length, wanted, start, start + length))) {
                    return place;
                }
            }
        }
        int at = indexOf(data, tried, end - length + 1, wanted[start]);
        while (at >= 0 && !Arrays.equals(data, at, at + length, wanted, start, start + length)) {
            at = indexOf(data, at + 1, end - length + 1, wanted[start]);
        }
        return at;
    }

    /** Whether these few bytes stand at a position. */
    public static boolean matches(byte[] data, int at, byte[] wanted) {
        return wanted.length <= data.length - at && equal(data, at, wanted, 0, wanted.length);
    }

    private static boolean equal(byte[] data, int at, byte[] wanted, int start, int length) {
        for (int i = 0; i < length; i++) {
            if (data[at + i] != wanted[start + i]) {
                return false;
            }
        }
        return true;
    }
}
