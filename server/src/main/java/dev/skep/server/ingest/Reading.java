package dev.skep.server.ingest;

/** A way to take a cell for something other than text. Earlier ones are preferred where several fit. */
enum Reading {
    BOOLEAN,
    /** 1,234.5 */
    POINT,
    /** 1.234,5 */
    COMMA,
    /** 2024-03-25, or any date whose month has a name. */
    PLAIN_DATE,
    DAY_FIRST,
    MONTH_FIRST;

    static final int ALL = (1 << values().length) - 1;
    static final int NUMBERS = POINT.bit() | COMMA.bit();
    static final int DATES = PLAIN_DATE.bit() | DAY_FIRST.bit() | MONTH_FIRST.bit();

    int bit() {
        return 1 << ordinal();
    }

    boolean isIn(int set) {
        return (set & bit()) != 0;
    }
}
