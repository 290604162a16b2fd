package dev.skep.server.render;

import dev.skep.runtime.type.Column;
import dev.skep.runtime.type.Kind;

/** A column of a result whose values have been made text. */
public record Heading(String name, Holds holds) {
    /** What the text stands for, as far as formats care. */
    public enum Holds {
        NUMBERS,
        BOOLEANS,
        NESTED_VALUES,
        TEXT
    }

    public static Heading of(Column column) {
        Kind kind = column.type().kind();
        Holds other = kind.isNested() ? Holds.NESTED_VALUES : kind == Kind.BOOLEAN ? Holds.BOOLEANS : Holds.TEXT;
        return new Heading(column.name(), kind.isNumeric() ? Holds.NUMBERS : other);
    }
}
