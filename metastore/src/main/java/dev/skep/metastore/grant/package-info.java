/** Roles and privileges as the catalog records them. What they allow is decided in {@code access}. */
@NullMarked
package dev.skep.metastore.grant;

import org.jspecify.annotations.NullMarked;
