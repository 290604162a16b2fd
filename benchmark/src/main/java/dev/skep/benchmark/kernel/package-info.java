/** JMH benchmarks of the runtime's inner loops. */
@NullMarked
package dev.skep.benchmark.kernel;

import org.jspecify.annotations.NullMarked;
