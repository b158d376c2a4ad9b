/**
 * Builds the matcher. Opcodes and rules enter; ranked patterns leave, merged into one automaton with a start state
 * for each goal, together with the facts that legalisation and frame layout ask about.
 */
@NullMarked
package dev.inlay.processor.match;

import org.jspecify.annotations.NullMarked;
