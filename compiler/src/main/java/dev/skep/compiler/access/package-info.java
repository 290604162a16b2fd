/** What the user of a session may do. */
@NullMarked
package dev.skep.compiler.access;

import org.jspecify.annotations.NullMarked;
