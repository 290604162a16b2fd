/** The statements on roles and privileges, and what every statement takes of its user. */
@NullMarked
package dev.skep.compiler.statement.access;

import org.jspecify.annotations.NullMarked;
