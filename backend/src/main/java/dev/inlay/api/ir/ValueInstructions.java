package dev.inlay.api.ir;

import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Predicate;
import dev.inlay.internal.ir.Type;

/** The instructions of a {@link Block} that only compute a value. */
abstract sealed class ValueInstructions extends BlockWriter permits MemoryInstructions {
    ValueInstructions(Procedure procedure) {
        super(procedure);
    }

    /** Arithmetic on two scalars, or lane by lane on two vectors. */
    public Value apply(Operator operator, Value left, Value right, IrFlag... flags) {
        Checks.requireType(right, left.type);
        return append(flagged(create(Opcode.valueOf(operator.name()), left.type, left, right), flags));
    }

    /** LLVM's {@code fneg}: a floating-point value with the other sign. */
    public Value negate(Value value, IrFlag... flags) {
        return append(flagged(create(Opcode.FNEG, value.type, value), flags));
    }

    /** A comparison, which yields {@link IrType#I1} or a vector of it. */
    public Value compare(Comparison comparison, Value left, Value right, IrFlag... flags) {
        Checks.requireType(right, left.type);
        Predicate predicate = Predicate.valueOf(comparison.name());
        Opcode opcode = predicate.isFloat() ? Opcode.FCMP : Opcode.ICMP;
        return append(with(
                predicate, flagged(create(opcode, types.withShapeOf(left.type, Type.I1), left, right), flags)));
    }

    /** A value as another type. */
    public Value convert(Conversion conversion, Value value, IrType to, IrFlag... flags) {
        return append(flagged(create(Opcode.valueOf(conversion.name()), to.sized(), value), flags));
    }

    /** One of two values, both of which have been computed. */
    public Value select(Value condition, Value ifTrue, Value ifFalse, IrFlag... flags) {
        return select(condition, ifTrue, ifFalse, BranchWeights.UNKNOWN, flags);
    }

    /** A select that says how often it takes each value. */
    public Value select(Value condition, Value ifTrue, Value ifFalse, BranchWeights weights, IrFlag... flags) {
        int select = flagged(create(Opcode.SELECT, ifFalse.type, condition, ifTrue, ifFalse), flags);
        weights.apply(body, select, 2, false);
        return append(select);
    }

    /** The value itself, or some fixed value if it is poison or undefined. */
    public Value freeze(Value value) {
        return append(create(Opcode.FREEZE, value.type().sized(), value));
    }

    /** A phi, which goes to the start of the block even if that has been ended. */
    public Phi phi(IrType type, IrFlag... flags) {
        return new Phi(this, prepend(flagged(create(Opcode.PHI, type.sized()), flags)));
    }

    /** A member of a struct or array, or a lane of a vector. */
    public Value extract(Value whole, int index) {
        Type member = member(whole, index);
        return whole.type.isVector()
                ? extract(whole, Value.of(IrType.I32, index))
                : append(with(new int[] {index}, create(Opcode.EXTRACTVALUE, member, whole)));
    }

    /** The lane of a vector whose number is computed. */
    public Value extract(Value vector, Value lane) {
        return append(create(Opcode.EXTRACTELEMENT, element(vector), vector, lane));
    }

    /** A struct, array or vector with one member replaced. */
    public Value insert(Value whole, int index, Value member) {
        Checks.requireType(member, member(whole, index));
        return whole.type.isVector()
                ? insert(whole, Value.of(IrType.I32, index), member)
                : append(with(new int[] {index}, create(Opcode.INSERTVALUE, whole.type, whole, member)));
    }

    /** A vector with the lane replaced whose number is computed. */
    public Value insert(Value vector, Value lane, Value member) {
        Checks.requireType(member, element(vector));
        return append(create(Opcode.INSERTELEMENT, vector.type, vector, member, lane));
    }

    /** A vector of the lanes that {@code mask} numbers, where {@code right}'s follow {@code left}'s; -1 gives poison. */
    public Value shuffle(Value left, Value right, int... mask) {
        IrType type = procedure.builder.vectorType(new IrType(element(left)), mask.length);
        for (int lane : mask) {
            Checks.require(
                    lane >= -1 && lane < 2 * left.type.lanes(), "expected a lane below " + 2 * left.type.lanes(), lane);
        }
        return append(with(mask.clone(), create(Opcode.SHUFFLEVECTOR, type.type, left, right)));
    }

    /** A vector with a scalar in each of its lanes. */
    public Value broadcast(Value scalar, int lanes) {
        Value poison = Value.poison(procedure.builder.vectorType(scalar.type(), lanes));
        return shuffle(insert(poison, 0, scalar), poison, new int[lanes]);
    }

    private static Type element(Value vector) {
        Checks.require(vector.type.isVector(), "expected a vector", vector.type);
        return vector.type.element();
    }

    private static Type member(Value whole, int index) {
        Checks.require(
                (whole.type.isAggregate() || whole.type.isVector()) && index >= 0 && index < whole.type.length(),
                "expected a type with a member " + index,
                whole.type);
        return whole.type.member(index);
    }
}
