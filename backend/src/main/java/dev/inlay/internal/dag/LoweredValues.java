package dev.inlay.internal.dag;

import dev.inlay.internal.support.IntList;

/** The nodes that lowering has made of the values of the IR. */
public interface LoweredValues {
    /** Appends a value's nodes, unless it has more than {@code most} or was never lowered. */
    void addNodes(int value, int most, IntList nodes);
}
