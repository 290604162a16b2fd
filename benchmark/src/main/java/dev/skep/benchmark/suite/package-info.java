/** What is timed, in each engine's dialect. */
@NullMarked
package dev.skep.benchmark.suite;

import org.jspecify.annotations.NullMarked;
