package dev.skep.runtime.code;

import dev.skep.runtime.type.Column;
import dev.skep.runtime.vector.FlatVector;
import dev.skep.runtime.vector.VectorBuilder;
import java.util.List;

/** A user's table function, fitted to one call. One thread uses it. */
public interface RowGenerator {
    /** Takes rows as they are made, so that any number can come of one call. */
    interface Output {
        /** Where to append the row's one value of a column. */
        VectorBuilder column(int index);

        void endRow();
    }

    /** What it makes, under the names that they have without an alias. */
    List<Column> columns();

    void generate(FlatVector[] arguments, int row, Output output) throws Exception;

    /** Makes the rows that it has held back until its task's input ended. */
    void finish(Output output) throws Exception;
}
