package dev.skep.runtime.code;

import dev.skep.runtime.error.ErrorKind;

/** The ways in which users' code cannot be loaded, or fails. */
public final class CodeError {
    static final ErrorKind NO_SUCH_CLASS =
            ErrorKind.mistake("Class %s not found. ADD JAR the jar that holds it, or name it in USING JAR.");
    static final ErrorKind CANNOT_LOAD = ErrorKind.mistake("Cannot load class %s: %s");
    static final ErrorKind NEEDS_BRIDGE = ErrorKind.mistake(
            "Class %s is written for Hive, and needs Skep's bridge to Hive's classes. To install it, run `bin/skep install-bridge` where the server runs.");
    static final ErrorKind NOT_A_FUNCTION = ErrorKind.mistake(
            "Class %s is not a function: it has no @Scalar method, and is none of Hive's UDF, GenericUDF, GenericUDTF and GenericUDAFResolver.");
    static final ErrorKind WHICH_FUNCTION =
            ErrorKind.mistake("Class %s declares the functions %s, and none named %s. Choose one with AS '%1$s#name'.");
    static final ErrorKind BAD_METHOD = ErrorKind.mistake("Method %s of %s cannot be a function: %s.");
    static final ErrorKind THREW = ErrorKind.failure("%s failed: %s");

    public static final ErrorKind CANNOT_START = ErrorKind.failure("Cannot start the script '%s': %s");
    public static final ErrorKind SCRIPT_FAILED = ErrorKind.failure("The script '%s' exited with status %d%s");
    public static final ErrorKind LINE_TOO_LONG = ErrorKind.failure("The script '%s' wrote a line of more than %d MB.");

    private CodeError() {}
}
