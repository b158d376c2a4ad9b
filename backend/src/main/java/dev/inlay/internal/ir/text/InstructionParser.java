package dev.inlay.internal.ir.text;

import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Predicate;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.TypeRules;
import dev.inlay.internal.ir.Types;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.IntList;

/** Reads one instruction, from its keyword up to its metadata. */
final class InstructionParser {
    private static final int INTEGER_FLAGS = Flags.NUW | Flags.NSW | Flags.EXACT | Flags.DISJOINT;
    private static final int CAST_FLAGS = Flags.NUW | Flags.NSW | Flags.NNEG | Flags.FAST;

    private final Lexer lexer;
    private final Operands operands;
    private final Types types;
    private final MemoryParser memory;
    private final CallParser calls;
    private final IntList indices = new IntList();

    InstructionParser(Operands operands, ModuleScope symbols) {
        this.lexer = operands.lexer;
        this.operands = operands;
        this.types = symbols.module.types();
        this.memory = new MemoryParser(operands);
        this.calls = new CallParser(operands, symbols);
    }

    /** The new instruction, or {@link Body#NONE} for the call of a debug intrinsic. */
    int read() {
        int tail = lexer.flags(Flags.TAIL | Flags.MUSTTAIL | Flags.NOTAIL);
        Opcode opcode = lexer.word.opcode;
        if (opcode == null || (tail != 0 && opcode != Opcode.CALL)) {
            throw tail != 0 ? lexer.expected("'call'") : notAnInstruction();
        }
        lexer.next();
        return switch (opcode) {
            case LOAD -> memory.load();
            case STORE -> memory.store();
            case GETELEMENTPTR -> memory.address();
            case ALLOCA -> memory.alloca();
            case FENCE -> memory.fence();
            case CMPXCHG -> memory.compareExchange();
            case ATOMICRMW -> memory.readModifyWrite();
            case CALL, INVOKE, CALLBR -> calls.read(opcode, tail);
            case RET -> ret();
            case BR -> branch();
            case SWITCH -> multiway();
            case INDIRECTBR -> indirectBranch();
            case RESUME -> resume();
            case UNREACHABLE -> operands.create(opcode, Type.VOID, 0);
            case ICMP, FCMP -> comparison(opcode);
            case SELECT -> select();
            case PHI -> phi();
            case FNEG, FREEZE -> unary(opcode);
            case EXTRACTELEMENT, INSERTELEMENT -> element(opcode);
            case SHUFFLEVECTOR -> shuffle();
            case EXTRACTVALUE, INSERTVALUE -> member(opcode);
            case VA_ARG -> variadicArgument();
            case LANDINGPAD -> landingPad();
            default -> opcode.isCast() ? cast(opcode) : binary(opcode);
        };
    }

    private CompileError notAnInstruction() {
        return switch (lexer.word.text) {
            case "catchswitch", "catchpad", "catchret", "cleanuppad", "cleanupret" ->
                lexer.error(lexer.describe() + " belongs to Windows funclets, which are not supported");
            default -> lexer.expected("an instruction");
        };
    }

    private int ret() {
        int position = lexer.position;
        Type type = operands.types.any();
        Type wanted = operands.body.function().valueType().returnType();
        if (type != wanted) {
            throw new CompileError(position, "expected the function's result type " + wanted + ", but found " + type);
        }
        if (!type.isVoid()) {
            operands.value(type);
        }
        return operands.create(Opcode.RET, Type.VOID, 0);
    }

    private int branch() {
        if (lexer.is("label")) {
            operands.label();
            return operands.create(Opcode.BR, Type.VOID, 0);
        }
        operands.typed();
        lexer.expect(',');
        operands.label();
        lexer.expect(',');
        operands.label();
        return operands.create(Opcode.COND_BR, Type.VOID, 0);
    }

    private int multiway() {
        Type type = operands.typed();
        lexer.expect(',');
        operands.label();
        lexer.expect('[');
        while (!lexer.accept(']')) {
            int position = lexer.position;
            TypeRules.requireType(operands.typed(), type, position);
            lexer.expect(',');
            operands.label();
        }
        return operands.create(Opcode.SWITCH, Type.VOID, 0);
    }

    private int indirectBranch() {
        operands.typed();
        lexer.expect(',');
        operands.labels();
        return operands.create(Opcode.INDIRECTBR, Type.VOID, 0);
    }

    private int resume() {
        operands.typed();
        return operands.create(Opcode.RESUME, Type.VOID, 0);
    }

    private int unary(Opcode opcode) {
        int flags = lexer.flags(opcode == Opcode.FNEG ? Flags.FAST : 0);
        return operands.create(opcode, operands.typed(), flags);
    }

    private int binary(Opcode opcode) {
        int flags = lexer.flags(opcode.isFloatBinary() ? Flags.FAST : INTEGER_FLAGS);
        return operands.create(opcode, pair(), flags);
    }

    private Type pair() {
        Type type = operands.typed();
        lexer.expect(',');
        operands.value(type);
        return type;
    }

    private int cast(Opcode opcode) {
        int flags = lexer.flags(CAST_FLAGS);
        operands.typed();
        lexer.expect("to");
        return operands.create(opcode, operands.types.value(), flags);
    }

    private int comparison(Opcode opcode) {
        int flags = lexer.flags(opcode == Opcode.FCMP ? Flags.FAST : Flags.SAMESIGN);
        Predicate predicate = ExpressionParser.predicate(lexer, opcode);
        return operands.create(opcode, types.withShapeOf(pair(), Type.I1), flags, predicate);
    }

    private int select() {
        int flags = lexer.flags(Flags.FAST);
        operands.typed();
        operands.nextTyped();
        return operands.create(Opcode.SELECT, operands.nextTyped(), flags);
    }

    private int phi() {
        int flags = lexer.flags(Flags.FAST);
        Type type = operands.types.value();
        for (boolean more = lexer.token == '['; more; more = lexer.accept(',')) {
            lexer.expect('[');
            operands.value(type);
            lexer.expect(',');
            operands.block();
            lexer.expect(']');
        }
        return operands.create(Opcode.PHI, type, flags);
    }

    private Type vector() {
        int position = lexer.position;
        Type type = operands.typed();
        if (!type.isVector()) {
            throw new CompileError(position, "expected a vector, but found a value of type " + type);
        }
        return type;
    }

    private int element(Opcode opcode) {
        Type vector = vector();
        if (opcode == Opcode.INSERTELEMENT) {
            operands.nextTyped();
        }
        operands.nextTyped();
        return operands.create(opcode, opcode == Opcode.INSERTELEMENT ? vector : vector.element(), 0);
    }

    private int shuffle() {
        Type vector = vector();
        operands.nextTyped();
        lexer.expect(',');
        int position = lexer.position;
        int[] lanes = TypeRules.shuffleMask(operands.constants.typed(), vector, position);
        return operands.create(Opcode.SHUFFLEVECTOR, types.vector(vector.element(), lanes.length), 0, lanes);
    }

    private int member(Opcode opcode) {
        Type aggregate = operands.typed();
        if (opcode == Opcode.INSERTVALUE) {
            operands.nextTyped();
        }
        lexer.expect(',');
        int position = lexer.position;
        indices.clear();
        do {
            indices.add((int) lexer.unsigned(Integer.MAX_VALUE, "an index"));
        } while (lexer.accept(','));
        int[] path = indices.toArray();
        Type member = TypeRules.member(aggregate, path, position);
        return operands.create(opcode, opcode == Opcode.INSERTVALUE ? aggregate : member, 0, path);
    }

    private int variadicArgument() {
        operands.typed();
        lexer.expect(',');
        return operands.create(Opcode.VA_ARG, operands.types.sized(), 0);
    }

    private int landingPad() {
        Type type = operands.types.value();
        int flags = lexer.accept("cleanup") ? Flags.CLEANUP : 0;
        while (lexer.is("catch") || lexer.is("filter")) {
            boolean filter = lexer.is("filter");
            lexer.next();
            int position = lexer.position;
            Constant clause = operands.constants.typed();
            if (filter != clause.type().isArray()) {
                throw new CompileError(
                        position, filter ? "expected an array of type descriptors" : "expected a type descriptor");
            }
            operands.values.add(operands.body.valueOf(clause));
        }
        return operands.create(Opcode.LANDINGPAD, type, flags);
    }
}
