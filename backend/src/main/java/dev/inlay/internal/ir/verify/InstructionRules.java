package dev.inlay.internal.ir.verify;

import static dev.inlay.internal.ir.verify.Faults.require;
import static dev.inlay.internal.ir.verify.Faults.requireOperand;

import dev.inlay.internal.ir.AtomicOperation;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Ordering;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.TypeRules;
import dev.inlay.internal.support.LongIntMap;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.Set;

/** Checks that an instruction's operands have types that suit it. */
final class InstructionRules {
    private final LongIntMap cases = new LongIntMap();

    void check(Body body, int at) {
        Opcode opcode = body.opcode(at);
        Type type = body.type(at);
        int position = body.position(at);
        if (!type.isVoid()) {
            require(
                    type.isSized() || (type == Type.TOKEN && opcode != Opcode.PHI),
                    body,
                    at,
                    "this instruction cannot yield a value without a size");
            Faults.requireLight(type, position);
        }
        for (int index = body.operandCount(at) - 1; index >= 0; index--) {
            Faults.requireLight(body.operandType(at, index), position);
        }
        switch (opcode) {
            case COND_BR -> requireOperand(body.operandType(at, 0) == Type.I1, body, at, 0, "a condition of type i1");
            case SWITCH -> multiway(body, at);
            case INDIRECTBR, VA_ARG -> requirePointer(body, at, 0);
            case ICMP, FCMP -> TypeRules.requireComparable(opcode, body.operandType(at, 0), position);
            case SELECT ->
                TypeRules.requireSelectable(body.operandType(at, 0), body.operandType(at, 1), type, position);
            case ALLOCA -> alloca(body, at);
            case LOAD -> access(body, at, 0, type, Ordering.RELEASE);
            case STORE -> access(body, at, 1, body.operandType(at, 0), Ordering.ACQUIRE);
            case FENCE ->
                require(
                        body.ordering(at).compareTo(Ordering.ACQUIRE) >= 0,
                        body,
                        at,
                        "a fence must acquire or release");
            case CMPXCHG -> compareExchange(body, at);
            case ATOMICRMW -> readModifyWrite(body, at);
            case EXTRACTELEMENT -> requireInteger(body, at, 1);
            case INSERTELEMENT -> {
                requireType(body, at, 1, type.element());
                requireInteger(body, at, 2);
            }
            case SHUFFLEVECTOR -> requireType(body, at, 1, body.operandType(at, 0));
            case INSERTVALUE -> requireType(body, at, 1, TypeRules.member(type, body.indices(at), position));
            case LANDINGPAD, RESUME -> exception(body, at);
            default -> {
                if (opcode.isCast()) {
                    TypeRules.requireCast(opcode, body.operandType(at, 0), type, body.layout(), position);
                } else if (opcode.isIntegerBinary() || opcode.isFloatBinary() || opcode == Opcode.FNEG) {
                    TypeRules.requireArithmetic(opcode, type, position);
                }
            }
        }
    }

    private void multiway(Body body, int at) {
        requireInteger(body, at, 0);
        cases.clear();
        Set<BigInteger> wideCases = new HashSet<>();
        for (int index = 1; index < body.operandCount(at); index++) {
            int value = body.operand(at, index);
            if (!body.isConstant(value) || !(body.constant(value) instanceof Constant.Int integer)) {
                throw Faults.at(body, at, "each case of a switch must be an integer constant");
            }
            if (integer.wide() == null ? cases.get(integer.value(), 0) != 0 : !wideCases.add(integer.signedBig())) {
                throw Faults.at(body, at, "this switch has two cases for " + integer.signedBig());
            }
            if (integer.wide() == null) {
                cases.put(integer.value(), 1);
            }
        }
    }

    private static void alloca(Body body, int at) {
        requireInteger(body, at, 0);
        int count = body.operand(at, 0);
        if (body.isInt(count) && body.intValue(count) != 1) {
            long most = DataLayout.TOO_LARGE / Math.max(body.layout().allocSize(body.elementType(at)), 1);
            require(
                    Long.compareUnsigned(((Constant.Int) body.constant(count)).unsigned(), most) < 0,
                    body,
                    at,
                    "this alloca is too large");
        }
    }

    private static void access(Body body, int at, int address, Type accessed, Ordering meaningless) {
        requirePointer(body, at, address);
        Ordering ordering = body.ordering(at);
        if (ordering == Ordering.NOT_ATOMIC) {
            return;
        }
        if (ordering == meaningless || ordering == Ordering.ACQ_REL) {
            throw Faults.at(body, at, "a " + body.opcode(at).keyword() + " cannot be " + Spelling.keyword(ordering));
        }
        requireAtomicType(body, at, accessed, true);
    }

    private static void compareExchange(Body body, int at) {
        Type type = body.operandType(at, 1);
        requireUpdate(body, at, type, type.isInteger() || type.isPointer());
        requireType(body, at, 2, type);
        Ordering failure = body.failureOrdering(at);
        require(
                failure == Ordering.MONOTONIC || failure == Ordering.ACQUIRE || failure == Ordering.SEQ_CST,
                body,
                at,
                "the ordering on failure must be monotonic, acquire or seq_cst");
    }

    private static void readModifyWrite(Body body, int at) {
        Type type = body.type(at);
        AtomicOperation operation = body.atomicOperation(at);
        requireUpdate(
                body,
                at,
                type,
                operation.isFloat()
                        ? type.scalar().isFloat()
                        : type.isInteger() || (operation == AtomicOperation.XCHG && !type.isVector()));
    }

    private static void requireUpdate(Body body, int at, Type type, boolean suitsOperation) {
        requirePointer(body, at, 0);
        requireAtomicType(body, at, type, suitsOperation);
        require(body.ordering(at) != Ordering.UNORDERED, body, at, "only loads and stores can be unordered");
    }

    private static void requireAtomicType(Body body, int at, Type type, boolean suitsOperation) {
        long bits = body.layout().bits(type);
        if (!suitsOperation || type.isAggregate() || bits < Byte.SIZE || Long.bitCount(bits) != 1) {
            throw Faults.at(body, at, "this atomic " + body.opcode(at).keyword() + " cannot work on " + type);
        }
    }

    private static void exception(Body body, int at) {
        if (body.function().personality() == null) {
            throw Faults.at(body, at, body.opcode(at).keyword() + " needs a function with a personality");
        }
        if (body.opcode(at) == Opcode.LANDINGPAD) {
            require(
                    body.operandCount(at) > 0 || body.has(at, Flags.CLEANUP),
                    body,
                    at,
                    "a landingpad needs a clause or 'cleanup'");
            for (int index = 0; index < body.operandCount(at); index++) {
                Type clause = body.operandType(at, index);
                requireOperand(
                        (clause.isArray() ? clause.element() : clause).isPointer(),
                        body,
                        at,
                        index,
                        "type descriptors that are pointers");
            }
        }
    }

    private static void requirePointer(Body body, int at, int index) {
        requireOperand(body.operandType(at, index).isPointer(), body, at, index, "a pointer");
    }

    private static void requireInteger(Body body, int at, int index) {
        requireOperand(body.operandType(at, index).isInteger(), body, at, index, "an integer");
    }

    private static void requireType(Body body, int at, int index, Type wanted) {
        if (body.operandType(at, index) != wanted) {
            requireOperand(false, body, at, index, "a value of type " + wanted);
        }
    }
}
