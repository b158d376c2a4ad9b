package dev.inlay.internal.ir.text;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.IntList;

/** The names of one function's values and blocks. Both may be used before they are defined. */
final class Locals {
    private static final int NONE = Body.NONE;

    private final Lexer lexer;
    private final Body body;
    private final NameTable names = new NameTable();

    // By entry of the name table.
    private final IntList values = new IntList();
    private final IntList blocks = new IntList();

    /** Where the name is defined, or until then where it is first used. */
    private final IntList positions = new IntList();

    /** Instructions whose targets are still entries. */
    private final IntList withTargets = new IntList();

    private int nextNumber;
    private int undefinedValues;

    Locals(Lexer lexer, Body body) {
        this.lexer = lexer;
        this.body = body;
    }

    void reset() {
        names.clear();
        values.clear();
        blocks.clear();
        positions.clear();
        withTargets.clear();
        nextNumber = 0;
        undefinedValues = 0;
    }

    /** The entry of the current name. */
    int entry() {
        return track(names.enter(lexer), lexer.position);
    }

    /** The entry of the current name, which is about to be defined. */
    int definedEntry() {
        if (lexer.isNumbered()) {
            if (lexer.nameHash < nextNumber) {
                throw lexer.error(
                        "numbers must increase: expected %" + nextNumber + " or above, but found " + lexer.describe());
            }
            nextNumber = lexer.nameHash + 1;
        }
        return entry();
    }

    /** The entry of the number that something without a name gets. */
    int unnamedEntry(int position) {
        return track(names.enterNumber(nextNumber++), position);
    }

    /** Consumes the name of a value that must have {@code type}. */
    int use(Type type) {
        int entry = entry();
        int value = values.get(entry);
        if (value == NONE) {
            value = body.create(Opcode.NONE, type, 0, 0);
            values.set(entry, value);
            undefinedValues++;
        } else if (body.type(value) != type) {
            throw mismatch(entry, body.type(value), type, lexer.position, positions.get(entry));
        }
        lexer.next();
        return value;
    }

    /** The value that has the current name, or {@link Body#NONE} if none has been mentioned. It does not count as a use. */
    int find() {
        int entry = names.find(lexer);
        return entry == NameTable.ABSENT ? NONE : values.get(entry);
    }

    void defineParameter(int entry, int parameter, int position) {
        requireFree(entry, position);
        values.set(entry, parameter);
    }

    /** Creates the instruction that a name stands for, under the id that earlier uses have. */
    int define(int entry, Opcode opcode, Type type, int operands, int targets, int position) {
        requireFree(entry, position);
        int value = values.get(entry);
        if (value == NONE) {
            value = body.create(opcode, type, operands, targets);
            values.set(entry, value);
        } else if (body.type(value) != type) {
            throw mismatch(entry, type, body.type(value), positions.get(entry), position);
        } else {
            body.redefine(value, opcode, type, operands, targets);
            undefinedValues--;
        }
        positions.set(entry, position);
        return value;
    }

    void defineBlock(int entry, int block, int position) {
        requireFree(entry, position);
        blocks.set(entry, block);
        positions.set(entry, position);
    }

    /** Notes an instruction whose targets were set to entries, to be turned into blocks by {@link #finish}. */
    void resolveTargetsLater(int instruction) {
        withTargets.add(instruction);
    }

    void finish() {
        for (int entry = 0; entry < names.size(); entry++) {
            int value = values.get(entry);
            boolean undefined = value == NONE
                    ? blocks.get(entry) == NONE
                    : undefinedValues > 0 && body.opcode(value) == Opcode.NONE;
            if (undefined) {
                throw new CompileError(
                        positions.get(entry),
                        "use of undefined " + (value == NONE ? "label " : "value ") + quote(entry));
            }
        }
        for (int index = 0; index < withTargets.size(); index++) {
            int instruction = withTargets.get(index);
            for (int target = body.targetCount(instruction) - 1; target >= 0; target--) {
                body.setTarget(
                        instruction, target, block(body.target(instruction, target), body.position(instruction)));
            }
        }
    }

    /** The block that has the current name, once all are defined. */
    int namedBlock() {
        int entry = names.find(lexer);
        if (entry == NameTable.ABSENT) {
            throw lexer.error(body.function() + " has no block " + lexer.describe());
        }
        return block(entry, lexer.position);
    }

    private int block(int entry, int position) {
        if (blocks.get(entry) == NONE) {
            throw new CompileError(position, "expected a label, but " + quote(entry) + " is a value");
        }
        return blocks.get(entry);
    }

    private int track(int entry, int position) {
        if (entry == values.size()) {
            values.add(NONE);
            blocks.add(NONE);
            positions.add(position);
        }
        return entry;
    }

    private void requireFree(int entry, int position) {
        int value = values.get(entry);
        if (blocks.get(entry) != NONE || (value != NONE && body.opcode(value) != Opcode.NONE)) {
            throw new CompileError(
                    position, quote(entry) + " is defined twice", positions.get(entry), "the first definition is here");
        }
    }

    private CompileError mismatch(int entry, Type actual, Type wanted, int use, int origin) {
        return new CompileError(
                use,
                "expected a value of type " + wanted + ", but " + quote(entry) + " has type " + actual,
                origin,
                "it gets its type here");
    }

    private String quote(int entry) {
        return "'" + names.spelling("%", entry) + "'";
    }
}
