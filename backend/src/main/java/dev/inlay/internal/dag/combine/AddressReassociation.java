package dev.inlay.internal.dag.combine;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.machine.Machine;

/**
 * Moves the constants in an address to its outermost sum, where an instruction takes them for free.
 *
 * <pre>
 * load (add (add p, 8), i)   ->   load (add (add p, i), 8)
 * </pre>
 */
final class AddressReassociation extends Rules {
    private final Machine machine;
    private long offset;

    AddressReassociation(DagBuilder build, Machine machine) {
        super(build);
        this.machine = machine;
    }

    /** A better form of an access's address, or the address itself. */
    int gather(int access) {
        int address = left(access);
        offset = 0;
        int sum = withoutConstant(address, 0);
        if (dag.op(sum) != Op.ADD || dag.block(sum) != build.block()) {
            return address;
        }
        int count = shiftCount(right(sum), Op.SHL);
        int oldIndex = count < 0 ? right(sum) : left(right(sum));
        int base = withoutConstant(left(sum), 0);
        int index = withoutConstant(oldIndex, Math.max(0, count));
        int scale = 1 << Math.max(0, count);
        ValueType type = dag.sourceType(access);
        long features = dag.function.options.features;
        // Where the target indexes but takes no offset beside it, the old form may be the cheaper.
        boolean pays = machine.hasAddress(type, scale, offset, features)
                || machine.hasAddress(type, 0, offset, features) && !machine.hasAddress(type, 1, 0, features);
        if (!pays || base == left(sum) && index == oldIndex) {
            return address;
        }
        int scaled = count < 0 ? index : build.withConstant(Op.SHL, index, count);
        return build.withConstant(Op.ADD, build.binary(Op.ADD, base, scaled), offset);
    }

    /** Takes a term's constant into the offset, unless the term is computed outside this loop anyway. */
    private int withoutConstant(int term, int shift) {
        boolean isSum =
                hasConstant(term, Op.ADD) || hasConstant(term, Op.OR) && (ones(left(term)) & value(right(term))) == 0;
        if (!isSum || dag.function.loops.loopOf(dag.block(term)) != dag.function.loops.loopOf(build.block())) {
            return term;
        }
        offset += value(right(term)) << shift;
        return left(term);
    }
}
