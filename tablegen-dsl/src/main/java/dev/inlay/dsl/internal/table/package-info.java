/**
 * The format of a target's tables. The processor builds these records and writes each as one row of text; the back
 * end reads a row when it first needs it. Each record holds its reader beside its writer, so the two cannot drift.
 */
@NullMarked
package dev.inlay.dsl.internal.table;

import org.jspecify.annotations.NullMarked;
