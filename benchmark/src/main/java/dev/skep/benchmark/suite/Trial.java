package dev.skep.benchmark.suite;

import java.util.List;
import java.util.Optional;

/**
 * One thing to time, in one dialect.
 *
 * @param before statements that run untimed before each round
 * @param check an untimed query that gives the answer, if the timed statement has none
 * @param after statements that run untimed after each round
 */
public record Trial(String name, List<String> before, String timed, Optional<String> check, List<String> after) {
    static Trial query(String name, String sql) {
        return new Trial(name, List.of(), sql, Optional.empty(), List.of());
    }
}
