package dev.inlay.internal.dag.lower.atomic;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.table.Value;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.control.Edges;
import dev.inlay.internal.dag.lower.memory.Segments;
import dev.inlay.internal.dag.lower.operation.Operations;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;
import dev.inlay.internal.dag.lower.value.TargetIntrinsics;
import dev.inlay.internal.ir.AtomicOperation;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Ordering;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.machine.code.AssemblyText;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.support.IntList;

/** Lowers the atomic instructions. Each access carries its ordering, for the records that ask. */
public final class Atomics {
    /** The intrinsics by which a target declares instructions on two words. They take and give the less significant first. */
    private static final String PAIR_EXCHANGE = "llvm.inlay.cmpxchg.pair";

    private static final String PAIR_LOAD = "llvm.inlay.load.pair";

    private final LoweringContext context;
    private final Operations operations;
    private final DagBuilder build;
    private final Edges edges;
    private final AtomicLibrary library;
    private final TargetIntrinsics records;
    private final boolean totalStoreOrder;

    /** The segment of the address that was read last, as part of an {@link Access}. */
    private int segment;

    /** Likewise, the ordering of the instruction that it belongs to. */
    private int order;

    public Atomics(LoweringContext context, Operations operations, Edges edges) {
        this.context = context;
        this.operations = operations;
        this.build = context.build;
        this.edges = edges;
        this.library = new AtomicLibrary(context, operations);
        this.records = new TargetIntrinsics(context);
        this.totalStoreOrder = context.machine.isa().totalStoreOrder();
    }

    public void fence(int instruction) {
        Ordering ordering = context.body().ordering(instruction);
        fence(
                instruction,
                ordering == Ordering.ACQUIRE
                        ? Op.FENCE_ACQUIRE
                        : ordering == Ordering.RELEASE ? Op.FENCE_RELEASE : Op.FENCE);
    }

    public int load(int instruction) {
        Type type = context.body().type(instruction);
        Ordering ordering = context.body().ordering(instruction);
        int address = address(instruction, 0);
        Type integer = integerLike(type);
        if (isPair(instruction, type)) {
            // An exchange of a value for itself reads both words at once.
            int zero = operations.integers.constant(integer.bits(), 0);
            return cast(
                    records.has(PAIR_LOAD)
                            ? records.call(PAIR_LOAD, address)
                            : exchange(cell(instruction, integer, 0), zero, zero),
                    integer,
                    type);
        } else if (!isIndivisible(instruction, type)) {
            return library.load(type, address);
        }
        if (ordering.compareTo(Ordering.ACQUIRE) >= 0 && isNative(Op.ATOMIC_LOAD, integer)) {
            int bits = build.effect(Op.ATOMIC_LOAD, context.parts.type(integer, 0), access(type), address, NONE, NONE);
            return cast(bits, integer, type);
        }
        if (ordering == Ordering.SEQ_CST && !totalStoreOrder) {
            // Other compilers may leave the fence between a store and a later load to the load.
            fence(instruction, Op.FENCE);
        }
        int value = operations.memory.load(type, address, access(type));
        if (ordering.compareTo(Ordering.ACQUIRE) >= 0 && !totalStoreOrder) {
            fence(instruction, Op.FENCE_ACQUIRE);
        }
        return value;
    }

    public void store(int instruction) {
        Type type = context.body().operandType(instruction, 0);
        Ordering ordering = context.body().ordering(instruction);
        int value = context.values.operand(instruction, 0);
        int address = address(instruction, 1);
        Type integer = integerLike(type);
        if (isPair(instruction, type)) {
            updateInLoop(cell(instruction, integer, 1), type, AtomicOperation.XCHG, value);
            return;
        } else if (!isIndivisible(instruction, type)) {
            library.store(type, value, address);
            return;
        }
        if (ordering == Ordering.SEQ_CST && totalStoreOrder && isNative(Op.ATOMIC_XCHG, integer)) {
            update(Op.ATOMIC_XCHG, integer, address, cast(value, type, integer));
            return;
        }
        if (ordering.compareTo(Ordering.RELEASE) >= 0
                && operations.integers.isRegisterWidth(integer.bits())
                && segment == 0
                && context.natives().covers(Op.ATOMIC_STORE, ValueType.VOID, context.parts.type(integer, 0))) {
            build.effect(Op.ATOMIC_STORE, ValueType.VOID, access(type), address, cast(value, type, integer), NONE);
            return;
        }
        if (ordering.compareTo(Ordering.RELEASE) >= 0 && !totalStoreOrder) {
            fence(instruction, Op.FENCE_RELEASE);
        }
        operations.memory.store(type, value, address, access(type));
        if (ordering == Ordering.SEQ_CST) {
            fence(instruction, Op.FENCE);
        }
    }

    /** The pack of the old value and of whether it was the expected one. */
    public int compareExchange(int instruction) {
        Type type = context.body().operandType(instruction, 1);
        Type integer = integerLike(type);
        int expected = cast(context.values.operand(instruction, 1), type, integer);
        int desired = cast(context.values.operand(instruction, 2), type, integer);
        Cell cell = cell(instruction, integer, 0);
        int old;
        if (cell.isWhole()) {
            old = exchange(cell, expected, desired);
        } else {
            int seen = startLoop(cell);
            int loop = build.block();
            int assumed = cell.with(seen, expected);
            int found = exchange(cell, assumed, cell.with(seen, desired));
            old = cell.valueIn(found);
            // A change to the neighbouring bytes alone is no failure.
            int done = context.function.blocks.add();
            edges.leaveIf(build.binary(Op.EQ, found, assumed), done, 1, 1);
            edges.addInput(seen, found);
            edges.branch(
                    operations.integers.compare(Op.EQ, integer.bits(), old, expected),
                    loop,
                    done,
                    1,
                    Blocks.DEFAULT_WEIGHT);
            build.appendTo(done);
        }
        int succeeded = operations.integers.compare(Op.EQ, integer.bits(), old, expected);
        return context.packs.join(cast(old, integer, type), succeeded);
    }

    /** The pack of the old value. */
    public int readModifyWrite(int instruction) {
        Type type = context.body().type(instruction);
        Type integer = integerLike(type);
        AtomicOperation operation = context.body().atomicOperation(instruction);
        int operand = context.values.operand(instruction, 1);
        Cell cell = cell(instruction, integer, 0);
        Op direct = Updates.direct(operation);
        boolean bitwise = direct == Op.ATOMIC_AND || direct == Op.ATOMIC_OR || direct == Op.ATOMIC_XOR;
        if (direct != null && cell.inline && (cell.isWhole() || bitwise) && isNative(direct, cell.type)) {
            int value = cast(operand, type, integer);
            value = operation == AtomicOperation.SUB ? operations.integers.negate(integer.bits(), value) : value;
            int neutral = context.constants.integer(cell.type.bits(), direct == Op.ATOMIC_AND ? -1 : 0);
            return cast(
                    cell.valueIn(update(direct, cell.type, cell.address, cell.with(neutral, value))), integer, type);
        }
        return updateInLoop(cell, type, operation, operand);
    }

    private int updateInLoop(Cell cell, Type type, AtomicOperation operation, int operand) {
        Type integer = integerLike(type);
        int seen = startLoop(cell);
        int loop = build.block();
        int old = cast(cell.valueIn(seen), integer, type);
        int updated = new Updates(context, operations, type).apply(operation, old, operand);
        int found = exchange(cell, seen, cell.with(seen, cast(updated, type, integer)));
        edges.addInput(seen, found);
        edges.leaveIf(
                operations.integers.compare(Op.NE, cell.type.bits(), found, seen), loop, 1, Blocks.DEFAULT_WEIGHT);
        return old;
    }

    /** Enters a loop, and gives the phis that hold the cell's contents as last seen. */
    private int startLoop(Cell cell) {
        // Only a guess, which the exchange checks, so it may be torn.
        int first = operations.memory.load(
                cell.type, cell.address, cell.inline ? access(cell.type) : Access.VOLATILE | segment);
        int loop = context.function.blocks.add();
        int seen = edges.phisLike(first, loop);
        edges.addInput(seen, first);
        build.jump(loop);
        build.appendTo(loop);
        return seen;
    }

    private int exchange(Cell cell, int expected, int desired) {
        Packs packs = context.packs;
        if (cell.inline && packs.count(expected) == 2) {
            return records.call(
                    PAIR_EXCHANGE,
                    cell.address,
                    packs.get(expected, 0),
                    packs.get(expected, 1),
                    packs.get(desired, 0),
                    packs.get(desired, 1));
        } else if (segment != 0) {
            return Segments.apply(
                    context, "cmpxchg", cell.type.bits() / Byte.SIZE, segment, cell.address, expected, desired);
        }
        return cell.inline
                ? build.effect(
                        Op.CMPXCHG, context.dag.type(expected), access(cell.type), cell.address, expected, desired)
                : library.compareExchange(cell.type, cell.address, expected, desired);
    }

    private int update(Op op, Type type, int address, int value) {
        return build.effect(op, context.dag.type(value), access(type), address, value, NONE);
    }

    private Cell cell(int instruction, Type integer, int pointer) {
        int address = address(instruction, pointer);
        boolean inline = isIndivisible(instruction, integer)
                ? isNative(Op.CMPXCHG, integer.bits() < Integer.SIZE ? Type.I32 : integer)
                : isPair(instruction, integer);
        return new Cell(context, integer, address, inline);
    }

    /** Whether the value is two aligned words, which the target can exchange at once. */
    private boolean isPair(int instruction, Type type) {
        long bytes = 2L * build.pointer.bytes();
        return context.layout().bits(type) == bytes * Byte.SIZE
                && context.body().alignment(instruction) >= bytes
                && records.has(PAIR_EXCHANGE);
    }

    private void fence(int instruction, Op wanted) {
        if (context.body().has(instruction, Flags.SINGLE_THREAD)
                || (totalStoreOrder && isWeakerThanTotal(instruction, wanted))) {
            Site site = new Site();
            site.detail = AssemblyText.BARRIER;
            build.withSite(Op.INLINE_ASM, 0, site, new IntList());
            return;
        }
        Op op = context.covers(wanted, ValueType.VOID) ? wanted : Op.FENCE;
        if (context.covers(op, ValueType.VOID)) {
            build.effect(op, ValueType.VOID, 0, NONE, NONE, NONE);
        } else {
            context.call("__sync_synchronize", Type.VOID, Type.VOID);
        }
    }

    private boolean isWeakerThanTotal(int instruction, Op fence) {
        return fence != Op.FENCE || context.body().ordering(instruction) != Ordering.SEQ_CST;
    }

    private boolean isNative(Op op, Type integer) {
        return segment == 0
                && operations.integers.isRegisterWidth(integer.bits())
                && context.covers(op, context.parts.type(integer, 0));
    }

    /** Whether one plain access reaches all of the value. */
    private boolean isIndivisible(int instruction, Type type) {
        long bytes = context.layout().storeSize(type);
        if (Long.bitCount(bytes) != 1 || context.layout().bits(type) != bytes * Byte.SIZE) {
            throw context.error("an atomic access must be of 1, 2, 4, 8 or more bytes, which " + type + " is not");
        }
        return bytes <= build.pointer.bytes() && context.body().alignment(instruction) >= bytes;
    }

    private int address(int instruction, int index) {
        segment = operations.memory.segmentOf(context.body().operandType(instruction, index));
        boolean mayFail = context.body().opcode(instruction) == Opcode.CMPXCHG;
        order = Access.ordered(bitsOf(context.body().ordering(instruction))
                | (mayFail ? bitsOf(context.body().failureOrdering(instruction)) : 0));
        Type accessed = context.body().opcode(instruction) == Opcode.LOAD
                ? context.body().type(instruction)
                : context.body().operandType(instruction, 1 - index);
        if (segment != 0 && !isIndivisible(instruction, accessed)) {
            throw context.error("an atomic access in a segment must be aligned, and no wider than a pointer");
        }
        return context.values.operand(instruction, index);
    }

    private int access(Type type) {
        return Access.aligned(context.layout().storeSize(type)) | Access.ATOMIC | segment | order;
    }

    private static int bitsOf(Ordering ordering) {
        return switch (ordering) {
            case NOT_ATOMIC, UNORDERED, MONOTONIC -> 0;
            case ACQUIRE -> Value.ACQUIRES;
            case RELEASE -> Value.RELEASES;
            case ACQ_REL -> Value.ACQUIRES | Value.RELEASES;
            case SEQ_CST -> Value.ALL_ORDERS;
        };
    }

    private Type integerLike(Type type) {
        return context.types().integer((int) context.layout().bits(type));
    }

    private int cast(int value, Type from, Type to) {
        return from == to || from.isPointer() || to.isPointer() ? value : operations.bits.cast(value, from, to);
    }
}
