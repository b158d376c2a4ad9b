/** Measures how fast a warm JVM compiles. Modules of IR enter; a table beside llc's times leaves. */
@NullMarked
package dev.inlay.bench;

import org.jspecify.annotations.NullMarked;
