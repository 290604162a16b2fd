/** Materialized views: which there are, whether they still reflect their tables' files, and when a query reads one. */
@NullMarked
package dev.skep.compiler.view;

import org.jspecify.annotations.NullMarked;
