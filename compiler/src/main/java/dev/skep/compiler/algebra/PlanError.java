package dev.skep.compiler.algebra;

import dev.skep.runtime.error.ErrorKind;

/** Why a valid statement cannot be planned. */
public final class PlanError {
    public static final ErrorKind CORRELATED_SCRIPT =
            ErrorKind.mistake("The rows that a script reads cannot depend on a column of an outer query.");

    static final ErrorKind TOO_LARGE = ErrorKind.mistake(
            "The statement's plan would have more than %,d columns. Store some of its subqueries in temporary tables.");

    private PlanError() {}
}
