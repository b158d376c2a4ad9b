/**
 * Statepoints, calls with deopt values, stack maps and patchpoints. Each becomes a site with a stack map record. A statepoint's roots are uses
 * of its site, and their relocated values are results tied to those uses, so the allocator sees that a root is changed
 * where it lies.
 */
@NullMarked
package dev.inlay.internal.dag.lower.gc;

import org.jspecify.annotations.NullMarked;
