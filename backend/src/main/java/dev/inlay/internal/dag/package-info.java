/**
 * The function as generic operations on the target's types. Nodes belong to a block and keep source order, and
 * operands come before their users, except a phi's. Leaves belong to no block. Lowering builds it; combining and
 * legalisation rewrite it; selection reads it.
 */
@NullMarked
package dev.inlay.internal.dag;

import org.jspecify.annotations.NullMarked;
