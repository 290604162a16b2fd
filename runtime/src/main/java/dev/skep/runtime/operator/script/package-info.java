/** Passes rows through a user's script. */
@NullMarked
package dev.skep.runtime.operator.script;

import org.jspecify.annotations.NullMarked;
