/**
 * One function on its way to machine code: the blocks, stack slots and symbols that lowering creates and every later
 * stage shares, and the machine instructions that selection creates. Everything is an integer id into arrays that
 * are reused from function to function.
 */
@NullMarked
package dev.inlay.internal.machine.code;

import org.jspecify.annotations.NullMarked;
