/** What owners, roles and privileges allow, for the server's statements and the metastore's calls alike. */
@NullMarked
package dev.skep.metastore.access;

import org.jspecify.annotations.NullMarked;
