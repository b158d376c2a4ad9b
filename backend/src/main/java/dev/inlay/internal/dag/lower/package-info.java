/**
 * Lowers a prepared body to a DAG whose nodes all have types that the target holds. Calls are single nodes with a
 * site, and all control flow exists when it ends.
 */
@NullMarked
package dev.inlay.internal.dag.lower;

import org.jspecify.annotations.NullMarked;
