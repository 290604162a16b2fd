/** {@code skep import}: makes typed tables of files as people save them. */
@NullMarked
package dev.skep.server.ingest;

import org.jspecify.annotations.NullMarked;
