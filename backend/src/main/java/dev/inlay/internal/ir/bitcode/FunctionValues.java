package dev.inlay.internal.ir.bitcode;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.TypeRules;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;
import org.jspecify.annotations.Nullable;

/**
 * The values of the function being read, by number: the module's constants, the parameters, the function's constants, and
 * then each instruction that yields one. An operand is mostly a distance back from the next number.
 */
final class FunctionValues {
    private static final int NONE = Body.NONE;

    final Body body;
    final BitRecord record;
    final IntList operands = new IntList();
    final IntList targets = new IntList();

    ConstantTable constants;
    MetadataScope metadata;

    /** Null in a module without debug information, whose records are skipped. */
    final @Nullable DebugRecordDecoder debug;

    private final ModuleTables tables;
    private final IntList results = new IntList();

    /** The values that were used before their instructions, by number. */
    private final LongIntMap awaited = new LongIntMap();

    private int undefined;

    FunctionValues(ModuleTables tables, BitRecord record) {
        this.tables = tables;
        this.record = record;
        this.body = new Body(tables.module);
        this.constants = tables.constants;
        this.metadata = tables.metadata.global;
        this.debug = tables.module.debugInfo() == null ? null : new DebugRecordDecoder(this);
    }

    void reset(int firstMetadataId) {
        constants = new ConstantTable(tables, tables.constants, tables.constants.limit() + body.parameterCount());
        metadata = new MetadataScope(tables.metadata.global, constants, firstMetadataId);
        results.clear();
        awaited.clear();
        undefined = 0;
        if (debug != null) {
            debug.records.clear();
        }
    }

    boolean awaitsAny() {
        return undefined > 0;
    }

    private int nextNumber() {
        return constants.limit() + results.size();
    }

    /** The number that lies a distance back. Writers subtract in 32 bits. */
    long numberAt(long distance) {
        return Integer.toUnsignedLong(nextNumber() - (int) distance);
    }

    /** Takes an operand that is followed by its type only if it is not defined yet. */
    int typed() {
        long number = numberAt(record.next());
        return number >= nextNumber()
                ? value(number, tables.types.value(record.next(), record))
                : defined((int) number);
    }

    /** As {@link #typed}, for what a call calls. */
    int callee() {
        long number = numberAt(record.peek());
        if (!constants.has(number)) {
            return typed();
        }
        record.next();
        Constant callee = constants.callee(number, record);
        return body.valueOf(callee instanceof Constant.InlineAsm assembly ? assembly.at(record.position) : callee);
    }

    /** Takes an operand whose type is known. */
    int of(Type type) {
        return value(numberAt(record.next()), type);
    }

    /** Takes an operand that must be a constant. */
    Constant constant() {
        long number = numberAt(record.next());
        return constants.operand(number, record);
    }

    int value(long number, Type type) {
        if (type == Type.METADATA) {
            Object first = metadata.value(number) instanceof String text
                    ? text
                    : metadata.nodeAt(number).item(0);
            return body.valueOf(new Constant.Metadata(type, first instanceof String text ? text : ""));
        }
        int value = number >= 0 && number < nextNumber() ? defined((int) number) : awaited.get(number, NONE);
        if (value == NONE) {
            value = body.create(Opcode.NONE, type, 0, 0);
            awaited.put(number, value);
            undefined++;
        }
        TypeRules.requireType(body.type(value), type, record.position);
        return value;
    }

    /** A parameter or an instruction, once the function has been read. */
    int local(long number) {
        return defined(record.below(number, nextNumber(), "value"));
    }

    private int defined(int number) {
        if (number >= constants.limit()) {
            return results.get(number - constants.limit());
        }
        return constants.has(number)
                ? body.valueOf(constants.operand(number, record))
                : number - tables.constants.limit();
    }

    /** Adds an operand, and gives its type. */
    Type add(int value) {
        operands.add(value);
        return body.type(value);
    }

    void addTarget(long block) {
        targets.add(record.below(block, body.blockCount(), "block"));
    }

    /** Makes an instruction of the operands and targets that were added, under the id that earlier uses have. */
    int create(Opcode opcode, Type type, int flags) {
        int instruction = type.isVoid() || undefined == 0 ? NONE : awaited.get(nextNumber(), NONE);
        if (instruction == NONE) {
            instruction = body.create(opcode, type, operands.size(), targets.size());
        } else {
            TypeRules.requireType(type, body.type(instruction), record.position);
            body.redefine(instruction, opcode, type, operands.size(), targets.size());
            undefined--;
        }
        if (!type.isVoid()) {
            results.add(instruction);
        }
        body.setOperands(instruction, operands, targets);
        body.setFlags(instruction, flags);
        body.setOrigin(instruction, record.position, DebugInfo.NONE);
        return instruction;
    }

    int create(Opcode opcode, Type type, int flags, Object payload) {
        int instruction = create(opcode, type, flags);
        body.setPayload(instruction, payload);
        return instruction;
    }
}
