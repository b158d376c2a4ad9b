/** Reads stack maps, for a runtime or a tool on the JVM. Start at {@link dev.inlay.api.gc.StackMaps}. */
@NullMarked
package dev.inlay.api.gc;

import org.jspecify.annotations.NullMarked;
