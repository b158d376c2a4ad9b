/**
 * Expands each instruction into opcodes: one for every case, form and choice of types that prints, encodes or is
 * constrained differently. Typed variants enter; numbered opcodes leave, each linked to its twins.
 */
@NullMarked
package dev.inlay.processor.opcode;

import org.jspecify.annotations.NullMarked;
