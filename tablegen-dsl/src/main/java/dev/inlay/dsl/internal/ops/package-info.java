/**
 * The generic operations: their types, their meaning, and the rules that express one through others. The processor
 * and the back end read the same definitions, so what a build proves is what a compile does.
 */
@NullMarked
package dev.inlay.dsl.internal.ops;

import org.jspecify.annotations.NullMarked;
