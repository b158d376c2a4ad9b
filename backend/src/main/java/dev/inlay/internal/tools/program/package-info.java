/**
 * Whole programs for a processor that has no tools of its own. Objects enter; the start-up code and the routines that
 * they call are supplied from IR; an ELF program, a flat image or a map leaves.
 */
@NullMarked
package dev.inlay.internal.tools.program;

import org.jspecify.annotations.NullMarked;
