package dev.inlay.internal.dag.widen;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.NativeOps;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.Halves;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;

/**
 * Finds the wide node for two narrow ones. It stands right after the later of the two, so it is there for every user of
 * both. The narrow nodes stay as they are, and die unless something else needs them.
 */
final class Pairs {
    private static final int UNTRIED = -2;
    /** How far below a suggested pair the search goes. */
    private static final int DEPTH = 48;
    /** How many nodes may lie between the accesses to two halves. */
    private static final int REACH = 64;
    /** The lanes 0, 2, 1, 3. */
    private static final int EXCHANGE_MIDDLE = 0b11_01_10_00;

    private final DagBuilder build;
    private final Dag dag;
    private final Machine machine;
    private final NativeOps natives;
    private final Halves halves;
    private final WideConstants constants;

    /** For each node that there was at the start: its place in an order in which a node follows its operands. */
    private final IntList places = new IntList();
    /** For each such node, the next one, before which new nodes go. */
    private final IntList successors = new IntList();

    private final LongIntMap widened = new LongIntMap();
    private final LongIntMap joined = new LongIntMap();
    /** For each new half, the narrow node that has its value. */
    private final LongIntMap originals = new LongIntMap();
    /** The narrow nodes that are halves of wide ones. */
    private final LongIntMap covered = new LongIntMap();

    private int depth;

    Pairs(DagBuilder build, Machine machine, NativeOps natives) {
        this.build = build;
        this.dag = build.dag;
        this.machine = machine;
        this.natives = natives;
        this.halves = new Halves(build);
        this.constants = new WideConstants(build, machine);
    }

    void begin() {
        widened.clear();
        joined.clear();
        originals.clear();
        covered.clear();
        depth = 0;
        places.reset(dag.count(), NONE);
        successors.reset(dag.count(), NONE);
        IntList order = dag.function.loops.order();
        int place = dag.count();
        for (int index = order.size() - 1; index >= 0; index--) {
            int successor = NONE;
            for (int node = dag.last(order.get(index)); node != NONE; node = dag.previous(node)) {
                places.set(node, --place);
                successors.set(node, successor);
                successor = dag.op(node) == Op.PHI || dag.op(node) == Op.RESULT ? successor : node;
            }
        }
    }

    /** The narrow node whose value a new half has, or {@link Dag#NONE}. */
    int standsFor(int half) {
        return originals.get(half, NONE);
    }

    boolean isNew(int low, int high) {
        return widened.get(LongIntMap.pair(low, high), UNTRIED) == UNTRIED;
    }

    /** A wide phi, as yet without inputs. */
    int phi(int low, int high) {
        moveAfter(low, high);
        int phi = build.phi(dag.block(low), dag.type(low).wide());
        widened.put(LongIntMap.pair(low, high), phi);
        return offerHalves(phi, low, high);
    }

    /** The wide vector with two halves, at any price, for a user at {@code anchor}. */
    int before(int anchor, ValueType type, int low, int high) {
        int wide = widen(low, high);
        wide = wide != NONE ? wide : join(halves.uncast(low), halves.uncast(high));
        build.insertBefore(anchor);
        return halves.cast(wide, type);
    }

    /** The wide node with two halves, of any lanes; or {@link Dag#NONE} if joining them would be no worse. */
    int widen(int first, int second) {
        int low = halves.uncast(first);
        int high = halves.uncast(second);
        int wide = halves.whole(low, high);
        if (wide != NONE) {
            return wide;
        }
        wide = widened.get(LongIntMap.pair(low, high), UNTRIED);
        if (wide == UNTRIED) {
            wide = ++depth > DEPTH ? NONE : make(low, high);
            depth--;
            widened.put(LongIntMap.pair(low, high), wide);
        }
        return wide;
    }

    private int make(int low, int high) {
        ValueType type = dag.type(low).wide();
        Op op = dag.op(low);
        if (op == Op.UNDEF && dag.op(high) == Op.UNDEF) {
            return build.undefined(type);
        }
        if (constants.isConstant(low) && constants.isConstant(high)) {
            moveAfter(low, high);
            return constants.join(low, high);
        }
        if (op != dag.op(high) || dag.type(low) != dag.type(high) || dag.isReference(low) || dag.isReference(high)) {
            return NONE;
        }
        if (op == Op.SPLAT && dag.operand(low, 0) == dag.operand(high, 0) && natives.covers(op, type, type)) {
            return dag.block(low) == dag.block(high) ? add(op, type, low, high, dag.operand(low, 0), NONE, NONE) : NONE;
        }
        if (op == Op.LOAD && areAdjacent(low, high)) {
            moveAfter(low, high);
            return build.load(op, type, dag.operand(low, 0), dag.access(low));
        }
        ValueType source = dag.sourceType(low).wide();
        boolean alike = op.worksOnHalves()
                && low != high
                && dag.block(low) == dag.block(high)
                && dag.sourceType(low) == dag.sourceType(high)
                && natives.covers(op, type, source);
        if (!alike) {
            return NONE;
        }
        int narrowed = narrowing(low, high);
        return narrowed != NONE ? narrowed : onHalves(low, high);
    }

    /** The same operation on wide operands, if no more of those have to be joined than are there already. */
    private int onHalves(int low, int high) {
        int count = dag.operandCount(low);
        int balance = 0;
        boolean gains = false;
        for (int index = 0; index < count; index++) {
            int first = dag.operand(low, index);
            int second = dag.operand(high, index);
            if (!dag.type(first).isVector()) {
                if (first != second) {
                    return NONE;
                }
            } else if (!constants.isConstant(halves.uncast(first)) || !constants.isConstant(halves.uncast(second))) {
                int worth = widen(first, second) != NONE ? 1 : isHalf(first) && isHalf(second) ? 0 : -1;
                balance += worth;
                gains |= worth >= 0;
            }
        }
        if (!gains || balance < 0) {
            return NONE;
        }
        int first = operand(low, high, 0);
        int second = count > 1 ? operand(low, high, 1) : NONE;
        int third = count > 2 ? operand(low, high, 2) : NONE;
        return add(dag.op(low), dag.type(low).wide(), low, high, first, second, third);
    }

    private int operand(int low, int high, int index) {
        int first = dag.operand(low, index);
        int second = dag.operand(high, index);
        if (!dag.type(first).isVector()) {
            return first;
        }
        int anchor = anchor(low, high);
        if (index == 1 && dag.operandCount(low) == 2 && constants.isImmediate(dag.op(low), first, second)) {
            build.insertBefore(anchor);
            return constants.splat(first);
        }
        return before(anchor, dag.type(first).wide(), first, second);
    }

    /**
     * An operation that makes one register of two, done on two wide vectors, leaves the middle quarters exchanged. That
     * is one move across halves, where pairing the operands would take two.
     */
    private int narrowing(int low, int high) {
        Op op = dag.op(low);
        boolean narrows = op == Op.UNZIP_EVEN
                || op == Op.UNZIP_ODD
                || op == Op.PACK_SAT
                || op == Op.PACK_USAT
                || op == Op.PACK_SAT16;
        long features = dag.function.options.features;
        if (!narrows || !machine.takesImmediate(Op.PERMUTE, ValueType.V4I64, EXCHANGE_MIDDLE, features)) {
            return NONE;
        }
        int first = widen(dag.operand(low, 0), dag.operand(low, 1));
        int second = first == NONE ? NONE : widen(dag.operand(high, 0), dag.operand(high, 1));
        if (second == NONE) {
            return NONE;
        }
        moveAfter(low, high);
        ValueType source = dag.sourceType(low).wide();
        int mixed = build.verbatim(
                op, dag.type(low).wide(), 0, halves.cast(first, source), halves.cast(second, source), NONE);
        int quarters = halves.cast(mixed, ValueType.V4I64);
        return add(
                Op.PERMUTE, ValueType.V4I64, low, high, quarters, build.constant(ValueType.I32, EXCHANGE_MIDDLE), NONE);
    }

    private int add(Op op, ValueType type, int low, int high, int first, int second, int third) {
        moveAfter(low, high);
        return offerHalves(build.verbatim(op, type, 0, first, second, third), low, high);
    }

    private int offerHalves(int wide, int low, int high) {
        originals.put(halves.uncast(halves.half(wide, 0)), low);
        covered.put(low, wide);
        if (high != low) {
            originals.put(halves.uncast(halves.half(wide, 1)), high);
            covered.put(high, wide);
        }
        return wide;
    }

    private boolean isHalf(int node) {
        int source = halves.uncast(node);
        return dag.op(source) == Op.LOW_HALF || dag.op(source) == Op.HIGH_HALF || covered.get(source, NONE) != NONE;
    }

    private int join(int low, int high) {
        int wide = joined.get(LongIntMap.pair(low, high), NONE);
        if (wide == NONE) {
            moveAfter(low, high);
            wide = halves.join(ValueType.V4I64, low, high);
            joined.put(LongIntMap.pair(low, high), wide);
        }
        return wide;
    }

    private int anchor(int low, int high) {
        return successors.get(places.get(low) > places.get(high) ? low : high);
    }

    private void moveAfter(int low, int high) {
        build.insertBefore(anchor(low, high));
        build.setOrigin(dag.origin(dag.op(low).isLeaf() ? high : low));
    }

    /** Whether two plain loads, or two stores, reach the halves of a wide vector with no other effect between them. */
    boolean areAdjacent(int low, int high) {
        ValueType type = dag.sourceType(low);
        if (!type.isVector()
                || !dag.sourceType(high).isVector()
                || !Access.isPlain(dag.access(low))
                || !Access.isPlain(dag.access(high))
                || offset(high) - offset(low) != type.bytes()
                || !areEqual(base(low), base(high), 3)) {
            return false;
        }
        int node = dag.next(low);
        for (int step = 0; step < REACH && node != NONE && node != high; step++) {
            // The low store moves down to the high one, and must not pass a load.
            if (dag.hasEffect(node)
                    || dag.op(node) == Op.STACKED
                    || (dag.op(low) == Op.STORE && dag.op(node).isLoad() && !constants.isConstant(node))) {
                return false;
            }
            node = dag.next(node);
        }
        return node == high;
    }

    private boolean hasOffset(int access) {
        int address = dag.operand(access, 0);
        return dag.op(address) == Op.ADD && dag.isConstant(dag.operand(address, 1));
    }

    private int base(int access) {
        return hasOffset(access) ? dag.operand(dag.operand(access, 0), 0) : dag.operand(access, 0);
    }

    private long offset(int access) {
        return hasOffset(access) ? dag.payload(dag.operand(dag.operand(access, 0), 1)) : 0;
    }

    /** Each access may have its own copy of an address. */
    private boolean areEqual(int one, int other, int budget) {
        if (one == other) {
            return true;
        }
        Op op = dag.op(one);
        return budget > 0
                && (op == Op.ADD || op == Op.SHL)
                && dag.op(other) == op
                && areEqual(dag.operand(one, 0), dag.operand(other, 0), budget - 1)
                && areEqual(dag.operand(one, 1), dag.operand(other, 1), budget - 1);
    }
}
