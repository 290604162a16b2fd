/**
 * Proves that a query can be computed from a view's rows, and builds the plan that does. It is algebra alone, and knows
 * nothing of files. The method is Goldstein and Larson's, for joins, filters and aggregates.
 */
@NullMarked
package dev.skep.compiler.view.match;

import org.jspecify.annotations.NullMarked;
