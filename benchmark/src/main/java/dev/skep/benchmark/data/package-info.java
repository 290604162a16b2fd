/** The generated tables: their shapes, formats and files. */
@NullMarked
package dev.skep.benchmark.data;

import org.jspecify.annotations.NullMarked;
