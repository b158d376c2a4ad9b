package dev.inlay.internal.dag.lower.call;

import dev.inlay.dsl.Convention.Trait;
import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.lower.call.ArgumentLocation.Kind;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Parts;
import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.Bank;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.RegisterSet;
import dev.inlay.internal.support.IntList;
import dev.inlay.target.ArgumentPlacer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives arguments, or the members of a result, their registers and stack words, in order. Aggregates are taken apart
 * into <em>leaves</em>, and vector leaves into {@linkplain ArgumentPiece pieces}. A piece goes where the target's hook
 * says, or else to the register set aside for its attribute, or else by the convention's traits.
 */
final class ArgumentAssigner {
    private static final int[] NO_REGISTERS = {};
    private static final int EXTENDED_RESULTS = 2;

    /** How the array that is being placed goes, under {@link Trait#WHOLE_ARRAYS}. */
    private enum Block {
        NONE,
        IN_REGISTERS,
        ON_STACK
    }

    final List<ArgumentLocation> places = new ArrayList<>();

    private final Abi abi;
    private final LoweringContext context;
    private final Parts parts;
    private final Convention convention;
    private final boolean forResult;
    private final boolean asksHook;
    private final ArgumentSpace space;
    private final IntList chosen = new IntList();
    private final @Nullable FloatHalves halves;
    /** The next of the halves that the aggregate being placed has taken. */
    private int nextHalf = FloatHalves.NONE;

    private int extendedResults;
    private Block block = Block.NONE;

    /** Whether the argument that is being placed has no parameter. */
    private boolean unnamed;

    private ArgumentAssigner(Abi abi, Convention convention, boolean forResult, boolean asksHook) {
        this.abi = abi;
        this.context = abi.context;
        this.parts = context.parts;
        this.convention = convention;
        this.forResult = forResult;
        this.asksHook = asksHook && convention.hasHook();
        this.space = forResult
                ? new ArgumentSpace(context, convention.results, false)
                : new ArgumentSpace(context, convention.arguments, convention.has(Trait.SHARED_POSITIONS));
        this.halves = convention.has(Trait.TWO_FLOATS_PER_REGISTER) && abi.floatBank() != Register.NONE
                ? new FloatHalves((forResult ? convention.results : convention.arguments)[abi.floatBank()])
                : null;
    }

    static ArgumentAssigner ofArguments(Abi abi, Convention convention, boolean variadic) {
        ArgumentAssigner placement = new ArgumentAssigner(abi, convention, false, !variadic);
        placement.space.reserve(convention.saveArea, 1);
        return placement;
    }

    /** The placement of a result, or null if it does not fit the registers and so goes through memory. */
    static @Nullable ArgumentAssigner ofResult(Abi abi, Convention convention, Type type, Attributes attributes) {
        ArgumentAssigner placement = new ArgumentAssigner(abi, convention, true, true);
        placement.add(type, attributes, false);
        int registers = 0;
        for (ArgumentLocation place : placement.places) {
            registers += place.registers().length;
        }
        return placement.stackBytes() == 0 && registers <= convention.resultLimit ? placement : null;
    }

    int stackBytes() {
        return (int) DataLayout.alignUp(space.stackBytes(), abi.wordBytes);
    }

    /** How many of a bank's registers are taken or skipped. */
    int used(int bank) {
        return space.used(bank);
    }

    RegisterSet registers() {
        chosen.clear();
        for (ArgumentLocation place : places) {
            for (int register : place.registers()) {
                chosen.add(register);
            }
        }
        return RegisterSet.of(chosen.toArray());
    }

    /** Adds a place for each piece of a value. */
    void add(Type type, Attributes attributes, boolean isUnnamed) {
        unnamed = isUnnamed;
        if (attributes.has(Attribute.BYVAL)) {
            addObject(ArgumentPiece.whole(type, true, attributes));
            return;
        }
        if (type.isArray() && convention.has(Trait.WHOLE_ARRAYS) && parts.count(type) > 0) {
            startBlock(type, attributes);
        }
        if (type.isAggregate() && parts.count(type) > 0) {
            startAggregate(type);
        }
        addLeaves(type, true, attributes);
        block = Block.NONE;
        nextHalf = FloatHalves.NONE;
    }

    /** Applies the traits by which like floats stay neighbours, and by which words may be split. */
    private void startAggregate(Type type) {
        Type leaf = halves != null || convention.has(Trait.SPLIT_OBJECTS) ? commonLeaf(type) : null;
        if (leaf == null || leaf.isVector()) {
            return;
        }
        Type carrier = carrier(ArgumentPiece.whole(leaf, false, Attributes.NONE));
        if (halves != null && parts.isHeldFloat(carrier)) {
            if (parts.count(type) <= FloatHalves.LONGEST_AGGREGATE) {
                nextHalf = halves.take(parts.count(type), carrier.bits() / Float.SIZE);
            }
        } else if (type.isArray() && convention.has(Trait.SPLIT_OBJECTS)) {
            wordsInRegisters(parts.count(type), stackAlignment(leaf));
        }
    }

    /** How many of an object's words the next registers take, under {@link Trait#SPLIT_OBJECTS}. */
    private int wordsInRegisters(long words, long alignment) {
        if (alignment > abi.wordBytes) {
            space.skipToEven(abi.integerBank);
        }
        if (words > space.left(abi.integerBank) && space.stackBytes() > 0) {
            space.skipAll(abi.integerBank);
        }
        return (int) Math.min(words, space.left(abi.integerBank));
    }

    private void addInHalves(FloatHalves free, ArgumentPiece piece, Type carrier) {
        int size = carrier.bits() / Float.SIZE;
        int half = nextHalf != FloatHalves.NONE ? nextHalf : free.take(1, size);
        nextHalf += nextHalf != FloatHalves.NONE ? size : 0;
        if (half == FloatHalves.NONE) {
            addOnStack(Kind.VALUE, piece, carrier, stackAlignment(carrier));
        } else {
            places.add(new ArgumentLocation(
                    half % 2 == 0 ? Kind.VALUE : Kind.UPPER_HALF, piece, carrier, new int[] {free.register(half)}, 0));
        }
    }

    private void addObject(ArgumentPiece piece) {
        if (convention.has(Trait.BYVAL_BY_REFERENCE) || space.isAnyFree(preferred(piece))) {
            assign(Kind.OBJECT_REFERENCE, piece, Type.PTR);
            return;
        }
        long bytes = context.layout()
                .allocSize(Objects.requireNonNull(piece.attributes().type()));
        if (convention.has(Trait.SPLIT_OBJECTS)) {
            addSplitObject(piece, DataLayout.alignUp(Math.max(bytes, 1), abi.wordBytes));
            return;
        }
        long offset = space.reserve(
                Math.max(bytes, abi.wordBytes),
                Math.max(abi.carriers.stackAlignment(piece.attributes()), abi.wordBytes));
        places.add(new ArgumentLocation(Kind.OBJECT, piece, piece.type(), NO_REGISTERS, offset));
    }

    private void addSplitObject(ArgumentPiece piece, long bytes) {
        int alignment = withinStackAlignment((int) abi.carriers.stackAlignment(piece.attributes()));
        int[] registers = new int[wordsInRegisters(bytes / abi.wordBytes, alignment)];
        for (int index = 0; index < registers.length; index++) {
            registers[index] = space.take(abi.integerBank);
        }
        long rest = bytes - (long) registers.length * abi.wordBytes;
        places.add(new ArgumentLocation(
                Kind.OBJECT, piece, abi.word, registers, rest == 0 ? 0 : space.reserve(rest, alignment)));
    }

    private void addLeaves(Type type, boolean alone, Attributes attributes) {
        if (parts.count(type) == 0) {
            return;
        }
        if (type.isAggregate()) {
            for (int index = 0; index < type.length(); index++) {
                addLeaves(type.member(index), false, Attributes.NONE);
            }
            return;
        }
        ArgumentPiece first = firstPiece(type, alone, attributes);
        if (!forResult && convention.has(Trait.WIDE_BY_REFERENCE) && integerParts(first) > 2) {
            assign(Kind.REFERENCE, ArgumentPiece.whole(type, alone, attributes), Type.PTR);
            return;
        }
        addPiece(first);
        for (int index = 1; index < first.count(); index++) {
            addPiece(new ArgumentPiece(type, first.type(), index, first.count(), alone, attributes));
        }
    }

    private ArgumentPiece firstPiece(Type leaf, boolean alone, Attributes attributes) {
        if (!leaf.isVector()) {
            return ArgumentPiece.whole(leaf, alone, attributes);
        }
        Type type = abi.carriers.vectors().pieceOf(leaf, convention);
        return new ArgumentPiece(leaf, type, 0, VectorPieces.count(leaf, type), alone, attributes);
    }

    private void addPiece(ArgumentPiece piece) {
        Type type = piece.type();
        requireFloatRegisters(type);
        boolean extended = type == Type.FP80 && context.covers(Op.EXTENDED_PUSH, ValueType.VOID);
        if (!forResult
                && convention.has(Trait.VECTORS_BY_REFERENCE)
                && (type.isVector() || (type.isFloat() && type.bits() > Double.SIZE))) {
            assign(Kind.REFERENCE, piece, Type.PTR);
        } else if (forResult && extendedResults < EXTENDED_RESULTS && (extended || overflowsToExtended(type))) {
            extendedResults++;
            places.add(new ArgumentLocation(Kind.EXTENDED, piece, type, NO_REGISTERS, 0));
        } else if (extended) {
            addOnStack(Kind.VALUE, piece, type, stackAlignment(type));
        } else if (halves != null && parts.isHeldFloat(carrier(piece))) {
            addInHalves(halves, piece, carrier(piece));
        } else {
            assign(Kind.VALUE, piece, carrier(piece));
        }
    }

    /** A convention that has float registers cannot be followed where a feature has taken them away. */
    private void requireFloatRegisters(Type type) {
        Bank bank = context.machine.bank(ValueType.F64);
        if (bank != null
                && (type == Type.FLOAT || type == Type.DOUBLE)
                && !bank.exists(context.function.options.features)
                && convention.arguments[bank.index()].length > 0) {
            throw context.error("the convention passes " + type + " in registers that these features lack");
        }
    }

    private boolean overflowsToExtended(Type type) {
        return convention.has(Trait.FLOAT_RESULTS_OVERFLOW_TO_EXTENDED)
                && parts.isHeldFloat(type)
                && space.left(bankOf(type)) == 0;
    }

    /** An array of like leaves goes whole in registers; if too few are left, no later argument gets one either. */
    private void startBlock(Type array, Attributes attributes) {
        Type leaf = commonLeaf(array);
        if (leaf == null) {
            return;
        }
        ArgumentPiece piece = firstPiece(leaf, false, Attributes.NONE);
        Type carrier = carrier(piece);
        int bank = bankOf(carrier);
        if ((bank == abi.integerBank && !isMadeOfWords(carrier)) || preferred(piece).length > 0) {
            return;
        }
        long needed = (long) parts.count(array) / parts.count(leaf) * piece.count() * parts.count(carrier);
        block = needed <= space.left(bank) ? Block.IN_REGISTERS : Block.ON_STACK;
        if (block == Block.ON_STACK) {
            space.skipAll(bank);
            int stated = attributes.stackAlignment();
            space.reserve(0, stated != 0 ? withinStackAlignment(stated) : stackAlignment(leaf));
        }
    }

    /** The type of all the leaves of a type that has some, with a pointer counting as a word; null if they differ. */
    private @Nullable Type commonLeaf(Type type) {
        if (!type.isStruct()) {
            return type.isArray() ? commonLeaf(type.element()) : type.isPointer() ? abi.word : type;
        }
        Type common = null;
        for (int index = 0; index < type.fieldCount(); index++) {
            if (parts.count(type.field(index)) > 0) {
                Type leaf = commonLeaf(type.field(index));
                if (leaf == null || (common != null && leaf != common)) {
                    return null;
                }
                common = leaf;
            }
        }
        return common;
    }

    /** The type as which a piece would travel in the next registers. */
    private Type carrier(ArgumentPiece piece) {
        Type type = piece.type();
        if (type == Type.FP128 && convention.has(Trait.QUADS_IN_VECTORS)) {
            Type vector = context.types().vector(Type.I64, 2);
            return parts.isPacked(vector) ? vector : type;
        }
        Type held = heldFloat(piece);
        if (held == null) {
            return type;
        }
        int bank = bankOf(held);
        boolean asInteger = (forResult ? convention.results : convention.arguments)[bank].length == 0
                || (unnamed && convention.has(Trait.VARIADIC_FLOATS_AS_INTEGERS))
                || (!forResult && convention.has(Trait.FLOATS_OVERFLOW_TO_INTEGERS) && space.left(bank) == 0);
        return asInteger ? context.types().integer(type.bits()) : held;
    }

    /** The float as which a register holds a piece, if any. */
    private @Nullable Type heldFloat(ArgumentPiece piece) {
        if (piece.type() == Type.HALF && piece.leaf().isVector() && convention.has(Trait.HALF_LANES_AS_INTEGERS)) {
            return null;
        }
        Type held = VectorPieces.isHalf(piece.type()) ? Type.FLOAT : piece.type();
        return parts.isHeldFloat(held) ? held : null;
    }

    /** The integer registers that a piece's whole leaf would take; 0 if it is made of floats or vector registers. */
    private int integerParts(ArgumentPiece piece) {
        return piece.type().isVector() || heldFloat(piece) != null ? 0 : piece.count() * parts.count(piece.type());
    }

    private void assign(Kind kind, ArgumentPiece piece, Type carrier) {
        int bank = bankOf(carrier);
        boolean wide = parts.isWide(carrier);
        int count = wide ? 1 : parts.count(carrier);
        chosen.clear();
        space.takeFirstFree(preferred(kind == Kind.VALUE ? piece : ArgumentPiece.ADDRESS), count, chosen);
        int dedicated = forResult || !chosen.isEmpty() || !piece.leaf().isPointer()
                ? Register.NONE
                : convention.dedicated(piece.attributes());
        if (dedicated != Register.NONE) {
            if (dedicated == context.machine.scratch()) {
                throw context.error("this argument's register is kept for frames on " + context.machine.name()
                        + ", so its attribute is not supported");
            }
            Kind special = piece.attributes().has(Attribute.SWIFTERROR) ? Kind.ERROR : kind;
            places.add(new ArgumentLocation(special, piece, carrier, new int[] {dedicated}, 0));
            return;
        }
        boolean even = chosen.isEmpty() && bank == abi.integerBank && startsEven(piece, carrier);
        if (even) {
            space.skipToEven(bank);
        }
        boolean byWords = !chosen.isEmpty() || (count > 1 && goesByWords(piece));
        // The area in which a variadic function saves its registers has no room for a wide one.
        int left = unnamed && (wide || convention.has(Trait.VARIADICS_ON_STACK)) ? 0 : space.left(bank);
        if (left >= count || byWords || (count == 2 && convention.has(Trait.SPLIT_PAIRS))) {
            for (; left > 0 && chosen.size() < count; left--) {
                chosen.add(space.take(bank));
            }
        }
        if (!chosen.isEmpty()) {
            long rest = (long) (count - chosen.size()) * abi.wordBytes;
            long offset = rest == 0 ? 0 : space.reserve(rest, abi.wordBytes);
            places.add(new ArgumentLocation(kind, piece, carrier, chosen.toArray(), offset));
            return;
        }
        if (!convention.has(Trait.BACKFILL)) {
            space.skipAll(bank);
        }
        int alignment = byWords ? abi.wordBytes : stackAlignment(carrier);
        if (even && convention.has(Trait.EVEN_PAIRS) && convention.has(Trait.SPLIT_WIDE_INTEGERS)) {
            alignment = withinStackAlignment(2 * abi.wordBytes);
        } else if (piece.index() == 0 && convention.has(Trait.SPLIT_PAIRS) && integerParts(piece) == 2) {
            alignment = stackAlignment(piece.leaf());
        }
        addOnStack(kind, piece, carrier, alignment);
    }

    private boolean startsEven(ArgumentPiece piece, Type carrier) {
        if (forResult || piece.index() > 0 || block != Block.NONE) {
            return false;
        }
        int words = isMadeOfWords(carrier) ? piece.count() * parts.count(carrier) : 0;
        if (convention.has(Trait.EVEN_PAIRS)) {
            return words == 2 || (words > 2 && convention.has(Trait.SPLIT_WIDE_INTEGERS));
        }
        Type leaf = piece.leaf();
        return unnamed
                && convention.has(Trait.EVEN_VARIADIC_PAIRS)
                && (leaf.isVector() ? context.layout().allocSize(leaf) == 2L * abi.wordBytes : words == 2);
    }

    /** Whether each word of a wide integer is placed as if it were an argument of its own. */
    boolean goesByWords(ArgumentPiece piece) {
        Type leaf = piece.leaf();
        boolean pair = piece.alone() && leaf.isInteger() && leaf.bits() == 2 * abi.word.bits();
        return convention.has(Trait.SPLIT_WIDE_INTEGERS) && !(pair && convention.has(Trait.WHOLE_PAIRS));
    }

    private void addOnStack(Kind kind, ArgumentPiece piece, Type carrier, int alignment) {
        Type stored = kind == Kind.VALUE ? piece.type() : carrier;
        long bytes = context.layout().allocSize(carrier);
        long offset;
        if (bankOf(carrier) == abi.integerBank && carrier != Type.FP80) {
            long words =
                    convention.has(Trait.SPLIT_WIDE_INTEGERS) ? parts.count(carrier) * (long) abi.wordBytes : bytes;
            offset = space.reserve(DataLayout.alignUp(words, abi.wordBytes), block == Block.NONE ? alignment : 1)
                    + padding(stored);
        } else if (block == Block.ON_STACK) {
            offset = space.reserve(context.layout().allocSize(stored), 1);
        } else if (convention.has(Trait.PACKED_FLOATS)) {
            offset = space.reserve(bytes, context.layout().alignment(carrier));
        } else {
            offset = space.reserve(DataLayout.alignUp(bytes, abi.wordBytes), alignment) + padding(stored);
        }
        places.add(new ArgumentLocation(kind, piece, stored, NO_REGISTERS, offset));
    }

    /** The registers that the target's hook gives a piece. */
    private int[] preferred(ArgumentPiece piece) {
        if (!asksHook) {
            return NO_REGISTERS;
        }
        Type type = piece.type();
        ArgumentPlacer.Kind kind = type.isVector()
                ? ArgumentPlacer.Kind.VECTOR
                : type.isFloat() ? ArgumentPlacer.Kind.FLOAT : ArgumentPlacer.Kind.INTEGER;
        boolean alone = piece.alone() && piece.leaf() == type;
        int[] registers = convention.preferred(
                new ArgumentPlacer.Piece(kind, (int) context.layout().bits(type), alone), forResult);
        for (int register : registers) {
            if (Register.bank(register) != bankOf(carrier(piece))) {
                throw context.error("the convention places " + type + " in a register that cannot carry it");
            }
        }
        return registers;
    }

    /** The bytes before a value in its stack word: one that is narrower lies at the word's low-order end. */
    long padding(Type type) {
        return context.machine.bigEndian()
                ? Math.max(0, abi.wordBytes - context.layout().storeSize(type))
                : 0;
    }

    int stackAlignment(Type type) {
        int natural = context.layout().alignment(type);
        return parts.isWide(type) ? natural : withinStackAlignment(natural);
    }

    private int withinStackAlignment(int alignment) {
        return Math.max(abi.wordBytes, Math.min(alignment, convention.stackAlignment));
    }

    private boolean isMadeOfWords(Type carrier) {
        return parts.type(carrier, 0) == parts.word;
    }

    private int bankOf(Type carrier) {
        return abi.bankOf(parts.type(carrier, 0));
    }
}
