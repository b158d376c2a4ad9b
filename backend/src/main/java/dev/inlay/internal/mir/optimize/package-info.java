/**
 * Improves machine code between selection and allocation. It enters and leaves in SSA form, with the same blocks.
 * Nothing that reads or makes a GC reference is moved or shared, and nothing that changes the flags comes between
 * their producer and their consumers.
 */
@NullMarked
package dev.inlay.internal.mir.optimize;

import org.jspecify.annotations.NullMarked;
