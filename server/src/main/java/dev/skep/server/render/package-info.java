/** Writes results for people and for other programs: tables, CSV, JSON and the like. */
@NullMarked
package dev.skep.server.render;

import org.jspecify.annotations.NullMarked;
