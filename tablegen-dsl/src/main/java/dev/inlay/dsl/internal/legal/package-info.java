/**
 * How each generic operation reaches a target's instructions. What the target's patterns cover enters; a plan for
 * every other operation leaves. The processor reads the plans to prove a target complete, and the back end follows
 * them, so the two cannot disagree.
 */
@NullMarked
package dev.inlay.dsl.internal.legal;

import org.jspecify.annotations.NullMarked;
