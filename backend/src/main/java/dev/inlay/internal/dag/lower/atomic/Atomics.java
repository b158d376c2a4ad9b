package dev.inlay.internal.dag.lower.atomic;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.control.Edges;
import dev.inlay.internal.dag.lower.operation.Operations;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.ir.AtomicOperation;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Ordering;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.machine.code.AssemblyText;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.support.IntList;

/** Lowers the atomic instructions. Every update is sequentially consistent, whatever it asks for. */
public final class Atomics {
    private final LoweringContext context;
    private final Operations operations;
    private final DagBuilder build;
    private final Edges edges;
    private final AtomicLibrary library;
    private final boolean totalStoreOrder;

    public Atomics(LoweringContext context, Operations operations, Edges edges) {
        this.context = context;
        this.operations = operations;
        this.build = context.build;
        this.edges = edges;
        this.library = new AtomicLibrary(context, operations);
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
        if (!isIndivisible(instruction, type)) {
            return library.load(type, address);
        }
        Type integer = integerLike(type);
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
        if (!isIndivisible(instruction, type)) {
            library.store(type, value, address);
            return;
        }
        Type integer = integerLike(type);
        if (ordering == Ordering.SEQ_CST && totalStoreOrder && isNative(Op.ATOMIC_XCHG, integer)) {
            update(Op.ATOMIC_XCHG, integer, address, cast(value, type, integer));
            return;
        }
        if (ordering.compareTo(Ordering.RELEASE) >= 0
                && operations.integers.isRegisterWidth(integer.bits())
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
        Cell cell = cell(instruction, integer);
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
        Cell cell = cell(instruction, integer);
        Op direct = Updates.direct(operation);
        boolean bitwise = direct == Op.ATOMIC_AND || direct == Op.ATOMIC_OR || direct == Op.ATOMIC_XOR;
        if (direct != null && cell.inline && (cell.isWhole() || bitwise) && isNative(direct, cell.type)) {
            int value = cast(operand, type, integer);
            value = operation == AtomicOperation.SUB ? operations.integers.negate(integer.bits(), value) : value;
            int neutral = context.constants.integer(cell.type.bits(), direct == Op.ATOMIC_AND ? -1 : 0);
            return cast(
                    cell.valueIn(update(direct, cell.type, cell.address, cell.with(neutral, value))), integer, type);
        }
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
        int first = operations.memory.load(cell.type, cell.address, cell.inline ? access(cell.type) : Access.VOLATILE);
        int loop = context.function.blocks.add();
        int seen = edges.phisLike(first, loop);
        edges.addInput(seen, first);
        build.jump(loop);
        build.appendTo(loop);
        return seen;
    }

    private int exchange(Cell cell, int expected, int desired) {
        return cell.inline
                ? build.effect(
                        Op.CMPXCHG, context.dag.type(expected), access(cell.type), cell.address, expected, desired)
                : library.compareExchange(cell.type, cell.address, expected, desired);
    }

    private int update(Op op, Type type, int address, int value) {
        return build.effect(op, context.dag.type(value), access(type), address, value, NONE);
    }

    private Cell cell(int instruction, Type integer) {
        boolean inline = isIndivisible(instruction, integer)
                && isNative(Op.CMPXCHG, integer.bits() < Integer.SIZE ? Type.I32 : integer);
        return new Cell(context, integer, address(instruction, 0), inline);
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
        return operations.integers.isRegisterWidth(integer.bits())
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
        return operations.memory.address(context.body().operand(instruction, index));
    }

    private int access(Type type) {
        return Access.aligned(context.layout().storeSize(type)) | Access.ATOMIC;
    }

    private Type integerLike(Type type) {
        return context.types().integer((int) context.layout().bits(type));
    }

    private int cast(int value, Type from, Type to) {
        return from == to || from.isPointer() || to.isPointer() ? value : operations.bits.cast(value, from, to);
    }
}
