/** A compiler for Tiny, a language of integers and functions. Source text enters, and an executable leaves. */
@NullMarked
package dev.inlay.examples.tiny;

import org.jspecify.annotations.NullMarked;
