package dev.inlay.internal.dag.combine;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.machine.AlignmentRule;
import dev.inlay.internal.machine.Machine;

/** What the merging of loads and of stores must know about the target. */
final class WideAccesses {
    final boolean bigEndian;

    private final DagBuilder build;
    private final Machine machine;
    private final AlignmentRule alignment;

    WideAccesses(DagBuilder build, Machine machine) {
        this.build = build;
        this.machine = machine;
        this.bigEndian = machine.bigEndian();
        this.alignment = new AlignmentRule(machine, build.dag.function.options);
    }

    static ValueType carrier(int bytes) {
        return bytes == Long.BYTES ? ValueType.I64 : ValueType.I32;
    }

    /** Whether one access can move this many bytes, and one instruction reverse them if they need it. */
    boolean allows(int bytes, int access, boolean reversed) {
        return bytes <= build.pointer.bytes()
                && alignment.allows(bytes, access)
                && (!reversed
                        || machine.nativeOps(build.dag.function.options.features)
                                .covers(Op.BSWAP, carrier(bytes), carrier(bytes)));
    }

    /** Whether a constant is narrow enough that one store of it beats two of its halves. */
    boolean isCheapToStore(long constant) {
        int spare = Long.SIZE - machine.isa().storedConstantBits();
        return constant << spare >> spare == constant;
    }

    /** The low bytes of a value of their carrier in the other order, with zeros above. */
    int reverse(int value, int bytes) {
        int swapped = build.unary(Op.BSWAP, value);
        return bytes == Short.BYTES ? build.withConstant(Op.LSHR, swapped, Short.SIZE) : swapped;
    }
}
