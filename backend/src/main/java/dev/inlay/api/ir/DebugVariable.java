package dev.inlay.api.ir;

import dev.inlay.internal.ir.built.DebugNode;

/** A variable or parameter of the source. {@link Block#declare} or {@link Block#bind} says where its value is. */
public final class DebugVariable {
    final DebugScope scope;
    final DebugNode node;
    final DebugNode location;

    DebugVariable(DebugScope scope, DebugNode node, DebugNode location) {
        this.scope = scope;
        this.node = node;
        this.location = location;
    }
}
