package dev.inlay.api.ir;

import dev.inlay.internal.ir.Ordering;

/** How an atomic access is ordered with others, named after LLVM's keywords. */
public enum MemoryOrder {
    /** The access does not tear, as Java promises of plain fields. */
    UNORDERED,
    /** All threads see one order of the accesses to the address: C's relaxed. */
    MONOTONIC,
    /** Later accesses stay after it. */
    ACQUIRE,
    /** Earlier accesses stay before it. */
    RELEASE,
    /** Both acquire and release. */
    ACQ_REL,
    /** All threads see one order of all such accesses. */
    SEQ_CST;

    Ordering model() {
        return Ordering.valueOf(name());
    }
}
