package dev.skep.runtime.code;

import dev.skep.runtime.format.FileFormat;
import dev.skep.runtime.function.BoundScalar;
import dev.skep.runtime.function.Invocation;
import java.util.List;
import java.util.Optional;

/**
 * Runs classes that were written for Hive. It is an optional module with Hive's jars in a class loader of its own, and
 * this is all that the rest of Skep knows of it. Its methods throw whatever the user's class does.
 */
public interface Bridge {
    String CLASS_NAME = "dev.skep.bridge.HiveBridge";

    /** What kind of function a class is, if any. */
    Optional<UserFunction.Kind> kindOf(Class<?> type);

    BoundScalar scalar(Class<?> type, Invocation call) throws Exception;

    UserAggregate aggregate(Class<?> type, Invocation call) throws Exception;

    RowGenerator table(Class<?> type, Invocation call) throws Exception;

    /** What the class says of itself, for DESCRIBE FUNCTION. */
    List<String> describe(Class<?> type, String name, boolean extended);

    /** The format of tables whose SerDe, InputFormat and OutputFormat are in a library. */
    FileFormat format(Library library);
}
