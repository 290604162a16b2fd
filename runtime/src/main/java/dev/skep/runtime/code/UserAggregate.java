package dev.skep.runtime.code;

import dev.skep.runtime.type.DataType;
import dev.skep.runtime.vector.FlatVector;
import dev.skep.runtime.vector.VectorBuilder;

/**
 * A user's aggregate function, fitted to one call. Runs of a group's rows become partial results, and all the partial
 * results of a group become its result. One thread uses it.
 */
public interface UserAggregate {
    DataType partialType();

    DataType resultType();

    /** The state of a run with no rows. */
    Object begin() throws Exception;

    void add(Object run, FlatVector[] arguments, int row) throws Exception;

    /** Appends a run's partial result. The run is not used again. */
    void end(Object run, VectorBuilder partials) throws Exception;

    /** Appends the result of a group that has these partial results, which may be none. */
    void finish(FlatVector partials, VectorBuilder results) throws Exception;
}
