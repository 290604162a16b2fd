/** Who a statement is to HDFS and YARN, and the scratch space that is theirs. */
@NullMarked
package dev.skep.runtime.user;

import org.jspecify.annotations.NullMarked;
