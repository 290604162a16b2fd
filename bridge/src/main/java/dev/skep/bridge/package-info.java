/** Runs functions, SerDes and input formats that were written for Hive. Only this module sees Hive's classes. */
@NullMarked
package dev.skep.bridge;

import org.jspecify.annotations.NullMarked;
