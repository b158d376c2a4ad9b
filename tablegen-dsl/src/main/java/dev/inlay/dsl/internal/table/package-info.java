/**
 * The format of a target's tables. The processor builds these records and writes each as one row of text, which it
 * spells in generated code as a sum of named constants; the back end reads a row when it first needs it. Each record
 * holds its reader beside its writer, so the two cannot drift.
 *
 * <p>A new field needs a component, a {@link dev.inlay.dsl.internal.table.Tag}, and a call in the reader and the
 * writer. A new table needs a constant in {@link dev.inlay.dsl.internal.table.Table}.
 */
@NullMarked
package dev.inlay.dsl.internal.table;

import org.jspecify.annotations.NullMarked;
