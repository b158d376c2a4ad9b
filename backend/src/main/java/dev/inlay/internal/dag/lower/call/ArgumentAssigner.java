package dev.inlay.internal.dag.lower.call;

import dev.inlay.dsl.Convention.Trait;
import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Parts;
import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.RegisterSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives arguments, or the members of a result, their registers and stack words, in order. */
final class ArgumentAssigner {
    private static final int[] NO_REGISTERS = {};
    private static final int LARGEST_AREA = 1 << 30;

    final List<ArgumentLocation> places = new ArrayList<>();

    private final Abi abi;
    private final LoweringContext context;
    private final Parts parts;
    private final Convention convention;
    private final boolean forResult;
    private final int[][] available;
    private final int[] used = new int[Register.MAX_BANKS];
    private long stackBytes;

    private ArgumentAssigner(Abi abi, Convention convention, boolean forResult) {
        this.abi = abi;
        this.context = abi.context;
        this.parts = context.parts;
        this.convention = convention;
        this.forResult = forResult;
        this.available = forResult ? convention.results : convention.arguments;
    }

    static ArgumentAssigner ofArguments(Abi abi, Convention convention) {
        return new ArgumentAssigner(abi, convention, false);
    }

    /** The placement of a result, or null if it does not fit the registers and so goes through memory. */
    static @Nullable ArgumentAssigner ofResult(Abi abi, Convention convention, Type type, Attributes attributes) {
        ArgumentAssigner placement = new ArgumentAssigner(abi, convention, true);
        placement.add(type, attributes, false);
        return placement.stackBytes == 0 ? placement : null;
    }

    int stackBytes() {
        return (int) DataLayout.alignUp(stackBytes, abi.wordBytes);
    }

    /** How many of a bank's registers are taken or skipped. */
    int used(int bank) {
        return used[bank];
    }

    RegisterSet registers() {
        RegisterSet all = RegisterSet.EMPTY;
        for (ArgumentLocation place : places) {
            all = all.union(RegisterSet.of(place.registers()));
        }
        return all;
    }

    /** Adds a place for each scalar or vector in a value that has parts. */
    void add(Type type, Attributes attributes, boolean variadic) {
        int dedicated = forResult || !type.isPointer() ? Register.NONE : convention.dedicated(attributes);
        if (dedicated != Register.NONE) {
            ArgumentLocation.Kind kind =
                    attributes.has(Attribute.SWIFTERROR) ? ArgumentLocation.Kind.ERROR : ArgumentLocation.Kind.VALUE;
            places.add(new ArgumentLocation(kind, type, type, attributes, new int[] {dedicated}, 0));
        } else if (attributes.has(Attribute.BYVAL)) {
            addObject(type, attributes, variadic);
        } else if (hasMembers(type)) {
            addMembers(type, attributes, variadic);
        } else if (parts.count(type) > 0) {
            addLeaf(type, attributes, variadic);
        }
    }

    /** Whether a value is passed as its members are. */
    private boolean hasMembers(Type type) {
        return type.isAggregate() || (type.isVector() && vectorCarrier(type) == null);
    }

    /** The type as which a vector travels whole, or null if it goes lane by lane. */
    private @Nullable Type vectorCarrier(Type vector) {
        if (vector.lanes() == 1 && context.layout().bits(vector) == Double.SIZE) {
            return convention.has(Trait.SINGLE_LANES_AS_DOUBLES) ? Type.DOUBLE : null;
        }
        boolean halves = vector.element() == Type.HALF || vector.element() == Type.BFLOAT;
        Type carrier = halves ? context.types().vector(Type.I16, vector.lanes()) : vector;
        return parts.isPacked(carrier) ? carrier : null;
    }

    private void addObject(Type type, Attributes attributes, boolean variadic) {
        if (convention.has(Trait.BYVAL_BY_REFERENCE)) {
            assign(ArgumentLocation.Kind.OBJECT_REFERENCE, type, type, attributes, variadic);
            return;
        }
        Type object = Objects.requireNonNull(attributes.type());
        long alignment = Math.max(abi.carriers.objectAlignment(attributes), abi.wordBytes);
        long offset = reserve(context.layout().allocSize(object), alignment);
        places.add(new ArgumentLocation(ArgumentLocation.Kind.OBJECT, type, type, attributes, NO_REGISTERS, offset));
    }

    private void addMembers(Type type, Attributes attributes, boolean variadic) {
        int count = parts.count(type);
        if (count == 0) {
            return;
        }
        if (type.isArray() && convention.has(Trait.WHOLE_ARRAYS) && parts.count(type.element()) > 0) {
            Type element = type.element();
            if (!hasMembers(element) && !fitsWhole(type)) {
                long start = reserve(context.layout().allocSize(type), stackAlignment(element, attributes));
                for (int index = 0; index < type.length(); index++) {
                    long offset = start + context.layout().offsetOf(type, index);
                    places.add(new ArgumentLocation(
                            ArgumentLocation.Kind.VALUE, element, element, Attributes.NONE, NO_REGISTERS, offset));
                }
                return;
            }
        }
        for (int index = 0; index < type.length(); index++) {
            add(type.member(index), Attributes.NONE, variadic);
        }
    }

    /** Whether registers are left for all of an array. If not, no later argument gets one of that bank either. */
    private boolean fitsWhole(Type array) {
        Type carrier = carrier(array.element(), false);
        int bank = bankOf(carrier);
        boolean fits = used[bank] + array.length() * parts.count(carrier) <= available[bank].length;
        used[bank] = fits ? used[bank] : available[bank].length;
        return fits;
    }

    private void addLeaf(Type type, Attributes attributes, boolean variadic) {
        if (type == Type.FP80 && context.covers(Op.EXTENDED_PUSH, ValueType.VOID)) {
            places.add(
                    forResult && places.size() < 2
                            ? new ArgumentLocation(
                                    ArgumentLocation.Kind.EXTENDED, type, type, attributes, NO_REGISTERS, 0)
                            : onStack(ArgumentLocation.Kind.VALUE, type, type, attributes));
        } else if (isPassedByReference(type)) {
            assign(ArgumentLocation.Kind.REFERENCE, type, Type.PTR, attributes, variadic);
        } else {
            assign(ArgumentLocation.Kind.VALUE, type, carrier(type, variadic), attributes, variadic);
        }
    }

    boolean isPassedByReference(Type type) {
        return !forResult && !type.isVector() && parts.count(type) > 2 && convention.has(Trait.WIDE_BY_REFERENCE);
    }

    /** The type as which a scalar or vector would travel in the next registers. */
    Type carrier(Type type, boolean variadic) {
        if (type == Type.FP128 && convention.has(Trait.QUADS_IN_VECTORS)) {
            Type vector = context.types().vector(Type.I64, 2);
            return parts.isPacked(vector) ? vector : type;
        }
        if (type.isVector()) {
            return Objects.requireNonNullElse(vectorCarrier(type), type);
        }
        Type held = type == Type.HALF || type == Type.BFLOAT ? Type.FLOAT : type;
        if (!parts.isHeldFloat(held)) {
            return type;
        }
        int bank = bankOf(held);
        boolean asInteger = available[bank].length == 0
                || (variadic && convention.has(Trait.VARIADIC_FLOATS_AS_INTEGERS))
                || (used[bank] == available[bank].length && convention.has(Trait.FLOATS_OVERFLOW_TO_INTEGERS));
        return asInteger ? context.types().integer(type.bits()) : held;
    }

    private void assign(ArgumentLocation.Kind kind, Type type, Type carrier, Attributes attributes, boolean variadic) {
        int bank = bankOf(carrier);
        int count = parts.count(carrier);
        int total = variadic && convention.has(Trait.VARIADICS_ON_STACK) ? 0 : available[bank].length;
        boolean pair = count == 2 && bank == abi.integerBank;
        if (pair && (convention.has(Trait.EVEN_PAIRS) || (variadic && convention.has(Trait.EVEN_VARIADIC_PAIRS)))) {
            used[bank] = Math.min(available[bank].length, used[bank] + (used[bank] & 1));
        }
        int left = total - used[bank];
        if (left >= count || (pair && left == 1 && convention.has(Trait.SPLIT_PAIRS))) {
            int[] registers = Arrays.copyOfRange(available[bank], used[bank], used[bank] + Math.min(left, count));
            used[bank] += registers.length;
            long offset = left >= count ? 0 : reserve(abi.wordBytes, abi.wordBytes);
            places.add(new ArgumentLocation(kind, type, carrier, attributes, registers, offset));
            return;
        }
        if (!convention.has(Trait.BACKFILL)) {
            used[bank] = available[bank].length;
        }
        places.add(onStack(kind, type, kind == ArgumentLocation.Kind.VALUE ? type : carrier, attributes));
    }

    private ArgumentLocation onStack(ArgumentLocation.Kind kind, Type type, Type carrier, Attributes attributes) {
        long bytes = context.layout().allocSize(carrier);
        long offset = reserve(DataLayout.alignUp(bytes, abi.wordBytes), stackAlignment(carrier, attributes));
        return new ArgumentLocation(kind, type, carrier, attributes, NO_REGISTERS, offset + padding(carrier));
    }

    /** The bytes before a value in its stack word: one that is narrower lies at the word's low-order end. */
    long padding(Type type) {
        return context.machine.bigEndian()
                ? Math.max(0, abi.wordBytes - context.layout().storeSize(type))
                : 0;
    }

    int stackAlignment(Type type, Attributes attributes) {
        int natural = Math.max(context.layout().alignment(type), attributes.stackAlignment());
        return Math.max(abi.wordBytes, Math.min(natural, convention.stackAlignment));
    }

    private long reserve(long bytes, long alignment) {
        long offset = DataLayout.alignUp(stackBytes, alignment);
        stackBytes = offset + bytes;
        if (stackBytes > LARGEST_AREA) {
            throw context.error("the arguments are too large: they may take at most " + LARGEST_AREA + " bytes");
        }
        return offset;
    }

    int bankOf(Type carrier) {
        return abi.bankOf(parts.type(carrier, 0));
    }
}
