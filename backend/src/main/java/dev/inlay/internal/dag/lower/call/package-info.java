/**
 * Calls, entries and returns, by the conventions that the target declares. A signature is first <em>placed</em>: each
 * scalar or vector in it gets registers or stack words. Caller and callee then move values by the same placement.
 * What leaves is one node with a site for each call, and plain loads and stores for what lies on the stack.
 */
@NullMarked
package dev.inlay.internal.dag.lower.call;

import org.jspecify.annotations.NullMarked;
