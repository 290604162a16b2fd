/** Times suites of SQL on engines over JDBC, and compares their answers. */
@NullMarked
package dev.skep.benchmark;

import org.jspecify.annotations.NullMarked;
