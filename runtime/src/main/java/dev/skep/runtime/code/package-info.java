/** Users' code: the files that hold it, how it is loaded, and the contract of the bridge to code written for Hive. */
@NullMarked
package dev.skep.runtime.code;

import org.jspecify.annotations.NullMarked;
