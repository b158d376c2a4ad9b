package dev.inlay.internal.tools.selftest;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.legal.Operation;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Semantics;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A generic operation on other terms, a constant, or a variable. Terms may be shared, and are compared by identity. */
final class Term {
    /** The number of the variable that stands for a pattern's {@code undef()}. */
    static final int OPEN = -1;

    /** {@code UNDEF} for a variable. */
    final Op op;

    final ValueType type;
    /** A constant, held as {@link Semantics} says; or a variable's number. */
    final long number;

    final List<Term> operands;

    private Term(Op op, ValueType type, long number, List<Term> operands) {
        this.op = op;
        this.type = type;
        this.number = number;
        this.operands = operands;
    }

    static Term variable(ValueType type, int number) {
        return new Term(Op.UNDEF, type, number, List.of());
    }

    /** An integer, a float by its bits, or a splat of either. */
    static Term constant(ValueType type, long value) {
        long held = Semantics.wrap(value, type);
        return type.isVector()
                ? of(Op.SPLAT, type, constant(type.scalar(), held))
                : new Term(type.isFloat() ? Op.FCONST : Op.CONST, type, held, List.of());
    }

    /** Between types of different sizes, a {@code BITCAST} keeps the low bits and makes up any others. */
    static Term of(Op op, ValueType type, Term... operands) {
        return of(op, type, List.of(operands));
    }

    static Term of(Op op, ValueType type, List<Term> operands) {
        return new Term(op, type, 0, operands);
    }

    Term operand(int index) {
        return operands.get(index);
    }

    boolean isVariable() {
        return op == Op.UNDEF;
    }

    /** Whether a lane may hold anything, because no insert into {@code undef()} has reached it. */
    boolean leavesOpen(int lane) {
        return op == Op.INSERT
                ? operand(2).number != lane && operand(0).leavesOpen(lane)
                : isVariable() && number == OPEN;
    }

    boolean isConstant() {
        return op == Op.CONST || op == Op.FCONST;
    }

    ValueType source() {
        int index = op.shape().sourceOperand();
        return index < 0 ? type : operand(index).type;
    }

    /** The bytes that a memory operation moves. */
    int accessBytes() {
        return switch (op) {
            case SLOAD8, ULOAD8, STORE8 -> 1;
            case SLOAD16, ULOAD16, STORE16 -> 2;
            default -> source().bytes();
        };
    }

    /** This term and all that it uses, each once and after its operands. */
    List<Term> parts() {
        Set<Term> found = new LinkedHashSet<>();
        collect(found);
        return List.copyOf(found);
    }

    private void collect(Set<Term> found) {
        if (!found.contains(this)) {
            operands.forEach(operand -> operand.collect(found));
            found.add(this);
        }
    }

    /** What a register that holds this term gives when it is read as another type. */
    Term readAs(ValueType wanted) {
        if (wanted == type) {
            return this;
        }
        if (wanted == ValueType.I32 && type == ValueType.I64) {
            return op == Op.SEXT || op == Op.ZEXT ? operand(0) : of(Op.TRUNC, wanted, this);
        }
        return of(Op.BITCAST, wanted, this);
    }

    @Override
    public String toString() {
        if (isVariable()) {
            return number == OPEN ? "undef()" : Character.toString('a' + (int) number);
        }
        if (isConstant()) {
            return type.isInteger() && Math.abs(number >> 1) < 4096
                    ? Long.toString(number)
                    : LaneValues.text(type, number);
        }
        String name = new Operation(op, type, source()).toString();
        return operands.stream().map(Term::toString).collect(Collectors.joining(", ", name + "(", ")"));
    }
}
