package dev.inlay.internal.dag.lower.call;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.operation.Operations;
import dev.inlay.internal.dag.lower.stack.Allocas;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;
import dev.inlay.internal.dag.lower.value.Parts;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.support.IntList;
import java.util.Objects;

/** Moves values into their places and out again: the same code serves arguments and results, caller and callee. */
final class ArgumentMoves {
    private static final int EXTENDED_BYTES = 16;

    private final LoweringContext context;
    private final Operations operations;
    private final Allocas allocas;
    private final DagBuilder build;
    private final Packs packs;
    private final Parts parts;
    private final Type word;

    ArgumentMoves(LoweringContext context, Operations operations, Allocas allocas, Type word) {
        this.context = context;
        this.operations = operations;
        this.allocas = allocas;
        this.build = context.build;
        this.packs = context.packs;
        this.parts = context.parts;
        this.word = word;
    }

    /**
     * Puts a value in its place.
     *
     * @param operands receives a node for each use that is added to the site
     * @param stack where the place's part of the stack is, if it has one
     */
    void send(ArgumentLocation place, int value, Site site, IntList operands, int stack) {
        if (place.kind() == ArgumentLocation.Kind.OBJECT) {
            long alignment = Math.min(objectAlignment(place.attributes()), stackAlignment(place));
            operations.transfers.copy(stack, value, context.layout().allocSize(place.object()), alignment);
            return;
        }
        int carried = toCarrier(place, value);
        int[] registers = place.registers();
        if (registers.length == 0) {
            store(place, carried, stack);
            return;
        }
        for (int index = 0; index < packs.count(carried); index++) {
            int part = packs.get(carried, inMemoryOrder(index, packs.count(carried)));
            if (index < registers.length) {
                site.addUse(Constraint.fixed(registers[index]));
                operands.add(part);
            } else {
                build.store(Op.STORE, stack, part, stackAccess(place));
            }
        }
    }

    /** Adds a result to the site for each of the place's registers. */
    void expect(ArgumentLocation place, Site site) {
        for (int register : place.registers()) {
            ValueType type = parts.type(place.carrier(), 0);
            boolean untrusted = type == ValueType.I32 && context.machine.signExtendsWords() && !isCanonical(place);
            site.addResult(untrusted ? ValueType.I64 : type, Constraint.fixed(register));
        }
    }

    /**
     * Takes a value from its place.
     *
     * @param arrived the pack of the results that {@link #expect} added
     * @param access what else holds for a load from the stack
     */
    int receive(ArgumentLocation place, int arrived, int stack, int access) {
        if (place.kind() == ArgumentLocation.Kind.OBJECT) {
            return realigned(place, stack);
        }
        if (place.registers().length == 0) {
            return fromCarrier(place, operations.memory.load(place.carrier(), stack, stackAccess(place) | access));
        }
        ValueType type = parts.type(place.carrier(), 0);
        int count = parts.count(place.carrier());
        int mark = packs.mark();
        for (int part = 0; part < count; part++) {
            int index = inMemoryOrder(part, count);
            packs.push(
                    index < packs.count(arrived)
                            ? build.resize(packs.get(arrived, index), type, false)
                            : build.load(Op.LOAD, type, stack, stackAccess(place) | access));
        }
        int carried = packs.finish(mark);
        // Other ABIs leave it open who extends, and their compilers differ.
        if (context.machine.signExtendsWords()
                && place.isExtended()
                && place.type().bits() < Integer.SIZE) {
            int bits = place.type().bits();
            context.dag.assume(
                    carried, place.isSigned() ? 0 : -1L << bits, Integer.SIZE - bits + (place.isSigned() ? 1 : 0));
        }
        return fromCarrier(place, carried);
    }

    void sendExtended(int value) {
        int cell = context.temporary(EXTENDED_BYTES);
        int access = context.temporaryAccess(EXTENDED_BYTES);
        operations.memory.store(Type.FP80, value, cell, access);
        build.effect(Op.EXTENDED_PUSH, ValueType.VOID, access, cell, NONE, NONE);
    }

    int receiveExtended() {
        int cell = context.temporary(EXTENDED_BYTES);
        int access = context.temporaryAccess(EXTENDED_BYTES);
        build.effect(Op.EXTENDED_POP, ValueType.VOID, access, cell, NONE, NONE);
        return operations.memory.load(Type.FP80, cell, access);
    }

    /** A new object that can hold a value which is passed or returned by its address. */
    int cellFor(Type type) {
        return allocas.reserve(context.layout().allocSize(type), Access.alignment(cellAccess(type)));
    }

    int cellAccess(Type type) {
        return Access.aligned(Math.min(context.layout().alignment(type), context.function.abi.stackAlignment));
    }

    /** A private copy of the object that a {@code byval} argument points to. */
    int copyObject(Attributes attributes, int source, long sourceAlignment) {
        long bytes = context.layout().allocSize(Objects.requireNonNull(attributes.type()));
        int copy = allocas.reserve(bytes, objectAlignment(attributes));
        operations.transfers.copy(copy, source, bytes, sourceAlignment);
        return copy;
    }

    long objectAlignment(Attributes attributes) {
        return attributes.alignment() != 0
                ? attributes.alignment()
                : context.layout().alignment(Objects.requireNonNull(attributes.type()));
    }

    private int realigned(ArgumentLocation place, int stack) {
        int stackAlignment = context.function.abi.stackAlignment;
        return objectAlignment(place.attributes()) <= stackAlignment
                ? stack
                : copyObject(place.attributes(), stack, stackAlignment);
    }

    private int toCarrier(ArgumentLocation place, int value) {
        Type type = place.type();
        if (place.kind() == ArgumentLocation.Kind.OBJECT_REFERENCE) {
            return copyObject(place.attributes(), value, objectAlignment(place.attributes()));
        } else if (place.kind() == ArgumentLocation.Kind.REFERENCE) {
            int cell = cellFor(type);
            operations.memory.store(type, value, cell, cellAccess(type));
            return cell;
        } else if (place.isExtended()) {
            return extended(place, value);
        } else if (place.carrier() == Type.FLOAT && type != Type.FLOAT) {
            // Some ABIs want the rest of the register to read as a NaN, and the others do not mind.
            return context.cast(build.withConstant(Op.OR, value, -1L << type.bits()), ValueType.F32);
        }
        return type == place.carrier() ? value : operations.bits.cast(value, type, place.carrier());
    }

    private int fromCarrier(ArgumentLocation place, int carried) {
        Type type = place.type();
        if (place.kind() == ArgumentLocation.Kind.REFERENCE) {
            return operations.memory.load(type, carried, cellAccess(type));
        } else if (place.carrier() == Type.FLOAT && type != Type.FLOAT) {
            return context.cast(carried, ValueType.I32);
        }
        return type == place.carrier() ? carried : operations.bits.cast(carried, place.carrier(), type);
    }

    private int extended(ArgumentLocation place, int value) {
        int bits = place.type().bits();
        boolean fillsWord = place.registers().length == 0
                || (bits == Integer.SIZE && context.machine.signExtendsWords() && !place.isSigned());
        int width = bits <= Integer.SIZE && !fillsWord ? Integer.SIZE : parts.wordCount(bits) * word.bits();
        return bits == width ? value : operations.integers.resize(value, bits, width, place.isSigned());
    }

    private void store(ArgumentLocation place, int carried, int stack) {
        if (place.isExtended() && place.type().bits() < word.bits()) {
            long padding = place.offset() % build.pointer.bytes();
            build.store(Op.STORE, context.offset(stack, -padding), carried, Access.aligned(build.pointer.bytes()));
        } else {
            operations.memory.store(
                    place.carrier(), packs.slice(carried, 0, parts.count(place.carrier())), stack, stackAccess(place));
        }
    }

    /** Whether the sender leaves a 32-bit value with its sign repeated above it. */
    private static boolean isCanonical(ArgumentLocation place) {
        return place.isExtended() && (place.isSigned() || place.type().bits() < Integer.SIZE);
    }

    private int inMemoryOrder(int part, int count) {
        return context.machine.bigEndian() ? count - 1 - part : part;
    }

    private int stackAccess(ArgumentLocation place) {
        return Access.aligned(stackAlignment(place)) | Access.DEREFERENCEABLE;
    }

    private long stackAlignment(ArgumentLocation place) {
        return Long.lowestOneBit(place.offset() | context.function.abi.stackAlignment);
    }
}
