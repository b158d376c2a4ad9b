package dev.inlay.internal.dag.lower.call;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.Convention.Trait;
import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.StackOperation;
import dev.inlay.internal.dag.lower.operation.Operations;
import dev.inlay.internal.dag.lower.stack.Allocas;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;
import dev.inlay.internal.dag.lower.value.Parts;
import dev.inlay.internal.dag.lower.value.TargetIntrinsics;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.support.IntList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Moves values into their places and out again: the same code serves arguments and results, caller and callee. */
final class ArgumentMoves {
    private static final String JOIN_FLOATS = "llvm.inlay.join.floats";
    private static final String UPPER_FLOAT = "llvm.inlay.upper.float";

    private final LoweringContext context;
    private final Operations operations;
    private final Allocas allocas;
    private final DagBuilder build;
    private final Packs packs;
    private final Parts parts;
    private final Type word;

    /** Made on first use, so that scalar programs never load the class. */
    private @Nullable VectorPieces vectors;

    ArgumentMoves(LoweringContext context, Operations operations, Allocas allocas, Type word) {
        this.context = context;
        this.operations = operations;
        this.allocas = allocas;
        this.build = context.build;
        this.packs = context.packs;
        this.parts = context.parts;
        this.word = word;
    }

    VectorPieces vectors() {
        vectors = vectors != null ? vectors : new VectorPieces(context, operations.bits);
        return vectors;
    }

    /** Appends, for each place from {@code first} on, the pack of its leaf within a value. */
    void distribute(List<ArgumentLocation> places, int first, int value, IntList leaves) {
        for (int index = first, part = 0; index < places.size(); index++) {
            ArgumentPiece piece = places.get(index).piece();
            int count = parts.count(piece.leaf());
            leaves.add(packs.slice(value, part, count));
            part += piece.isLast() ? count : 0;
        }
    }

    /** The value made of what {@link #receive} gave for the places from {@code first} to before {@code end}. */
    int gather(List<ArgumentLocation> places, IntList pieces, int first, int end) {
        int mark = packs.mark();
        int leafMark = mark;
        for (int index = first; index < end; index++) {
            ArgumentPiece piece = places.get(index).piece();
            if (piece.type() == piece.leaf()) {
                packs.push(pieces.get(index));
                continue;
            }
            leafMark = piece.index() == 0 ? packs.mark() : leafMark;
            packs.push(vectors().share(piece, pieces.get(index)));
            if (piece.isLast()) {
                packs.push(vectors().join(piece, packs.finish(leafMark)));
            }
        }
        return packs.finish(mark);
    }

    /**
     * Puts a piece of a leaf in its place.
     *
     * @param operands receives a node for each use that is added to the site
     * @param stack where the place's part of the stack is, if it has one
     */
    void send(Convention convention, ArgumentLocation place, int leaf, Site site, IntList operands, int stack) {
        if (place.kind() == ArgumentLocation.Kind.OBJECT) {
            long alignment = Math.min(objectAlignment(place.attributes()), stackAlignment(place));
            long head = headBytes(place);
            long rest = context.layout().allocSize(place.object()) - head;
            if (rest > 0) {
                operations.transfers.copy(stack, context.offset(leaf, head), rest, Long.lowestOneBit(alignment | head));
            }
            if (head > 0) {
                int words = operations.memory.load(
                        headType(place), leaf, Access.aligned(objectAlignment(place.attributes())));
                for (int index = 0; index < packs.count(words); index++) {
                    site.addUse(Constraint.fixed(place.registers()[index]));
                    operands.add(packs.get(words, inMemoryOrder(index, packs.count(words))));
                }
            }
            return;
        }
        int carried = toCarrier(convention, place, leaf);
        int[] registers = place.registers();
        if (registers.length == 0) {
            store(place, carried, stack);
            return;
        }
        if (convention.has(Trait.TWO_FLOATS_PER_REGISTER) && joinHalves(place, carried, site, operands)) {
            return;
        }
        if (parts.isWide(place.carrier())) {
            carried = context.joined(parts.passed(place.carrier()), carried, 0);
        }
        for (int index = 0; index < packs.count(carried); index++) {
            int part = packs.get(carried, inMemoryOrder(index, packs.count(carried)));
            if (index < registers.length) {
                site.addUse(Constraint.fixed(registers[index]));
                operands.add(part);
            } else {
                long offset = (long) (index - registers.length) * parts.word.bytes();
                build.store(Op.STORE, context.offset(stack, offset), part, Access.at(stackAccess(place), offset));
            }
        }
    }

    /** Joins a float with the one that the site already has in the other half of its register, if there is one. */
    private boolean joinHalves(ArgumentLocation place, int value, Site site, IntList operands) {
        for (int use = 0; use < operands.size(); use++) {
            if (site.use(use) == Constraint.fixed(place.registers()[0])) {
                boolean upper = place.kind() == ArgumentLocation.Kind.UPPER_HALF;
                int other = operands.get(use);
                operands.set(
                        use,
                        new TargetIntrinsics(context).call(JOIN_FLOATS, upper ? other : value, upper ? value : other));
                return true;
            }
        }
        return false;
    }

    /** The bytes at the start of an object that travel in registers. */
    private long headBytes(ArgumentLocation place) {
        return Math.min(
                context.layout().allocSize(place.object()), (long) place.registers().length * parts.word.bytes());
    }

    private Type headType(ArgumentLocation place) {
        return context.types().integer((int) headBytes(place) * Byte.SIZE);
    }

    /** Puts together an object that starts in registers. */
    private int reassembled(ArgumentLocation place, int arrived, int stack) {
        long bytes = context.layout().allocSize(place.object());
        long head = (long) packs.count(arrived) * parts.word.bytes();
        int copy = allocas.reserve(
                Math.max(bytes, head), Math.max(objectAlignment(place.attributes()), parts.word.bytes()));
        for (int index = 0; index < packs.count(arrived); index++) {
            build.store(
                    Op.STORE,
                    context.offset(copy, (long) index * parts.word.bytes()),
                    packs.get(arrived, index),
                    Access.aligned(parts.word.bytes()));
        }
        if (bytes > head) {
            operations.transfers.copy(context.offset(copy, head), stack, bytes - head, parts.word.bytes());
        }
        return copy;
    }

    /** Adds a result to the site for each of the place's registers. */
    void expect(ArgumentLocation place, Site site) {
        for (int register : place.registers()) {
            ValueType type =
                    place.kind() == ArgumentLocation.Kind.UPPER_HALF ? ValueType.F64 : parts.passed(place.carrier());
            boolean untrusted = type == ValueType.I32 && context.machine.signExtendsWords() && !isCanonical(place);
            site.addResult(untrusted ? ValueType.I64 : type, Constraint.fixed(register));
        }
    }

    /**
     * Takes a piece from its place.
     *
     * @param arrived the pack of the results that {@link #expect} added
     * @param access what else holds for a load from the stack
     */
    int receive(ArgumentLocation place, int arrived, int stack, int access) {
        if (place.kind() == ArgumentLocation.Kind.OBJECT) {
            return place.registers().length == 0 ? realigned(place, stack) : reassembled(place, arrived, stack);
        }
        if (place.kind() == ArgumentLocation.Kind.UPPER_HALF) {
            return fromCarrier(place, new TargetIntrinsics(context).call(UPPER_FLOAT, arrived));
        }
        if (place.registers().length == 0) {
            return fromCarrier(place, operations.memory.load(place.carrier(), stack, stackAccess(place) | access));
        }
        if (parts.isWide(place.carrier())) {
            return fromCarrier(place, context.split(arrived));
        }
        ValueType type = parts.type(place.carrier(), 0);
        int count = parts.count(place.carrier());
        int mark = packs.mark();
        for (int part = 0; part < count; part++) {
            int index = inMemoryOrder(part, count);
            long offset = (long) (index - packs.count(arrived)) * type.bytes();
            packs.push(
                    index < packs.count(arrived)
                            ? build.resize(packs.get(arrived, index), type, false)
                            : build.load(
                                    Op.LOAD,
                                    type,
                                    context.offset(stack, offset),
                                    Access.at(stackAccess(place) | access, offset)));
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

    void sendExtended(ArgumentLocation place, int leaf) {
        int extended = operations.floats.conversions.resize(cut(place, leaf), place.type(), Type.FP80);
        context.stacked.apply(StackOperation.GIVE, context.stacked.floatOf(extended), NONE, NONE);
    }

    int receiveExtended(ArgumentLocation place) {
        int extended = context.stacked.bitsOf(context.stacked.apply(StackOperation.TAKE, NONE, NONE, NONE));
        return operations.floats.conversions.resize(extended, Type.FP80, place.type());
    }

    /** A new object that can hold a value which is passed or returned by its address. */
    int cellFor(Type type) {
        return allocas.reserve(context.layout().allocSize(type), Access.alignment(cellAccess(type)));
    }

    int cellAccess(Type type) {
        return Access.aligned(Math.min(context.layout().alignment(type), context.function.abi.stackAlignment));
    }

    /** Writes a piece that is passed by reference. Lanes that no register holds take whole words there. */
    void storeReferenced(ArgumentLocation place, int leaf, int cell) {
        Type type = place.type();
        int value = cut(place, leaf);
        if (place.isExtended()) {
            int bits = parts.wordCount(type.bits()) * word.bits();
            value = operations.integers.resize(value, type.bits(), bits, place.isSigned());
            type = context.types().integer(bits);
        }
        operations.memory.store(referenced(type), value, cell, referencedAccess(type));
    }

    int loadReferenced(Type type, int cell) {
        return operations.memory.load(referenced(type), cell, referencedAccess(type));
    }

    /** A type with the same parts, and the layout that they have in a cell. */
    private Type referenced(Type type) {
        if (!type.isVector() || parts.isPacked(type)) {
            return type;
        }
        Type lane =
                context.types().struct(List.of(type.element(), context.types().array(word, 0)), false);
        return context.types().array(lane, type.lanes());
    }

    private int referencedAccess(Type type) {
        return parts.isPacked(type) ? cellAccess(type) : Access.aligned(parts.word.bytes());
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

    /** The alignment of a {@code byval} argument's place on the stack. */
    long stackAlignment(Attributes attributes) {
        return attributes.stackAlignment() != 0 ? attributes.stackAlignment() : objectAlignment(attributes);
    }

    private int realigned(ArgumentLocation place, int stack) {
        return objectAlignment(place.attributes()) <= stackAlignment(place)
                ? stack
                : copyObject(place.attributes(), stack, stackAlignment(place));
    }

    private int cut(ArgumentLocation place, int leaf) {
        return place.type() == place.piece().leaf() ? leaf : vectors().cut(place.piece(), leaf);
    }

    private int toCarrier(Convention convention, ArgumentLocation place, int leaf) {
        Type type = place.type();
        if (place.kind() == ArgumentLocation.Kind.OBJECT_REFERENCE) {
            return copyObject(place.attributes(), leaf, objectAlignment(place.attributes()));
        } else if (place.kind() == ArgumentLocation.Kind.REFERENCE) {
            int cell = cellFor(referenced(type));
            storeReferenced(place, leaf, cell);
            return cell;
        }
        int value = cut(place, leaf);
        if (place.isExtended()) {
            return extended(convention, place, value);
        } else if (type == Type.I1) {
            // Some ABIs want a truth value to be 0 or 1, and the others do not mind.
            return build.extendInPlace(value, 1, false);
        } else if (place.carrier() == Type.FLOAT && type != Type.FLOAT) {
            int bits = convention.has(Trait.NAN_BOXING) ? build.withConstant(Op.OR, value, -1L << type.bits()) : value;
            return context.cast(bits, ValueType.F32);
        }
        return operations.bits.cast(value, type, place.carrier());
    }

    private int fromCarrier(ArgumentLocation place, int carried) {
        Type type = place.type();
        if (place.carrier() == Type.FLOAT && type != Type.FLOAT) {
            return context.cast(carried, ValueType.I32);
        }
        return operations.bits.cast(carried, place.carrier(), type);
    }

    private int extended(Convention convention, ArgumentLocation place, int value) {
        int bits = place.type().bits();
        boolean fillsWord = place.registers().length == 0
                || convention.has(Trait.EXTENDS_TO_WORDS)
                || (bits == Integer.SIZE && context.machine.signExtendsWords() && !place.isSigned());
        int width = bits <= Integer.SIZE && !fillsWord ? Integer.SIZE : parts.wordCount(bits) * word.bits();
        return bits == width ? value : operations.integers.resize(value, bits, width, place.isSigned());
    }

    private void store(ArgumentLocation place, int carried, int stack) {
        if (place.kind() == ArgumentLocation.Kind.VALUE && place.isExtended()) {
            Type words = context.types().integer(packs.count(carried) * word.bits());
            long padding = place.offset() % parts.word.bytes();
            operations.memory.store(
                    words, carried, context.offset(stack, -padding), Access.aligned(parts.word.bytes()));
        } else {
            operations.memory.store(place.carrier(), carried, stack, stackAccess(place));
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
        return Long.lowestOneBit(place.offset() | context.function.abi.slotAlignment());
    }
}
