package dev.inlay.internal.ir.text;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.IntList;
import org.jspecify.annotations.Nullable;

/** Reads the operands and targets of one instruction, and then creates it. */
final class Operands {
    final Lexer lexer;
    final Body body;
    final TypeParser types;
    final ConstantParser constants;
    final IntList values = new IntList();

    /** Null in a module without debug information, whose records are skipped. */
    final @Nullable DebugRecordParser debug;

    private final Locals locals;
    private final IntList targets = new IntList();
    private int position;
    private int resultEntry;

    Operands(Lexer lexer, ModuleScope symbols, Body body, Locals locals) {
        this.lexer = lexer;
        this.body = body;
        this.locals = locals;
        this.types = new TypeParser(lexer, symbols);
        this.constants = new ConstantParser(lexer, symbols, types);
        this.debug = symbols.module.debugInfo() == null ? null : new DebugRecordParser(this, locals, symbols);
    }

    /** Consumes the arguments of a debug record or of a debug intrinsic, given what follows {@code dbg} in its name. */
    void debugRecord(String kind, boolean isCall) {
        if (debug == null) {
            lexer.skipGroup();
        } else {
            debug.read(kind, isCall);
        }
    }

    /** Starts an instruction, and consumes the name of its result if it has one. */
    void begin() {
        values.clear();
        targets.clear();
        position = lexer.position;
        resultEntry = NameTable.ABSENT;
        if (lexer.token == Scanner.LOCAL) {
            resultEntry = locals.definedEntry();
            lexer.next();
            lexer.expect('=');
        }
    }

    /** Where the instruction starts. */
    int position() {
        return position;
    }

    /** Consumes a value that is not to be an operand, or not yet. */
    int read(Type type) {
        if (lexer.token == Scanner.LOCAL) {
            return locals.use(type);
        }
        if (lexer.token == Scanner.INTEGER && type.isInteger()) {
            int value = body.integer(type, lexer.integer);
            lexer.next();
            return value;
        }
        return body.valueOf(constants.constant(type));
    }

    /** Adds an operand whose type is known. */
    void value(Type type) {
        values.add(read(type));
    }

    /** Adds an operand that is written with its type, and returns the type. */
    Type typed() {
        Type type = types.value();
        value(type);
        return type;
    }

    /** Adds a typed operand that follows a comma. */
    Type nextTyped() {
        lexer.expect(',');
        return typed();
    }

    /** Adds a target that is written as {@code label %name}. */
    void label() {
        lexer.expect("label");
        block();
    }

    /** Adds the targets of a list in square brackets. */
    void labels() {
        lexer.expect('[');
        for (boolean first = true; lexer.hasItem(first, ']'); first = false) {
            label();
        }
    }

    /** Adds a target that is written as {@code %name}. */
    void block() {
        lexer.require(Scanner.LOCAL, "the name of a block");
        targets.add(locals.entry());
        lexer.next();
    }

    int create(Opcode opcode, Type type, int flags) {
        int instruction;
        if (!type.isVoid()) {
            int entry = resultEntry != NameTable.ABSENT ? resultEntry : locals.unnamedEntry(position);
            instruction = locals.define(entry, opcode, type, values.size(), targets.size(), position);
        } else if (resultEntry == NameTable.ABSENT) {
            instruction = body.create(opcode, type, values.size(), targets.size());
        } else {
            throw new CompileError(position, "this instruction yields no value, so it cannot have a name");
        }
        if (resultEntry != NameTable.ABSENT) {
            body.setNamePosition(instruction, position + 1);
        }
        body.setOperands(instruction, values, targets);
        body.setFlags(instruction, flags);
        if (!targets.isEmpty()) {
            locals.resolveTargetsLater(instruction);
        }
        return instruction;
    }

    int create(Opcode opcode, Type type, int flags, Object payload) {
        int instruction = create(opcode, type, flags);
        body.setPayload(instruction, payload);
        return instruction;
    }
}
