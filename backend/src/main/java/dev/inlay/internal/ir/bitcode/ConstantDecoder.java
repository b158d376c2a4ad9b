package dev.inlay.internal.ir.bitcode;

import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.TypeRules;
import dev.inlay.internal.ir.source.ConstantExpressions;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Turns one record of a block of constants into a constant. */
final class ConstantDecoder {
    static final int BLOCK_ADDRESS = 21;

    private static final int NULL = 2;
    private static final int UNDEF = 3;
    private static final int INTEGER = 4;
    private static final int WIDE_INTEGER = 5;
    private static final int FLOAT = 6;
    private static final int AGGREGATE = 7;
    private static final int STRING = 8;
    private static final int C_STRING = 9;
    private static final int BINARY = 10;
    private static final int CAST = 11;
    private static final int OLD_ADDRESS = 12;
    private static final int SELECT = 13;
    private static final int COMPARISON = 17;
    private static final int OLD_ADDRESS_IN_BOUNDS = 20;
    private static final int DATA = 22;
    private static final int OLD_ADDRESS_IN_RANGE = 24;
    private static final int NEGATION = 25;
    private static final int POISON = 26;
    private static final int LOCAL_EQUIVALENT = 27;
    private static final int UNTYPED_ASSEMBLY = 28;
    private static final int NO_CFI = 29;
    private static final int ASSEMBLY = 30;
    private static final int ADDRESS_IN_RANGE = 31;
    private static final int ADDRESS = 32;
    private static final int SIGNED_POINTER = 33;
    private static final int SIGNED_POINTER_2 = 34;

    private final ModuleTables tables;
    private final ConstantTable constants;
    private final ConstantExpressions expressions;

    ConstantDecoder(ModuleTables tables, ConstantTable constants) {
        this.tables = tables;
        this.constants = constants;
        this.expressions = new ConstantExpressions(tables.module);
    }

    Constant decode(BitRecord record, Type type) {
        if (!type.isSized() && type != Type.TOKEN) {
            throw record.error("there are no constants of type " + type);
        }
        return switch (record.code) {
            case NULL -> Constant.zero(type);
            case UNDEF, POISON -> new Constant.Undef(type, record.code == POISON);
            case INTEGER, WIDE_INTEGER, FLOAT ->
                type.isVector() ? new Constant.Splat(type, number(record, type.element())) : number(record, type);
            case AGGREGATE, DATA -> members(record, type);
            case STRING, C_STRING ->
                bytes(record.code == STRING ? record.text() : record.text().concat("\0"));
            case BINARY -> binary(record, type);
            case NEGATION -> negation(record, type);
            case CAST -> cast(record, type);
            case COMPARISON -> comparison(record);
            case SELECT ->
                expressions.select(
                        constants.operand(record.get(0), record),
                        constants.operand(record.get(1), record),
                        constants.operand(record.get(2), type, record),
                        record.position);
            case OLD_ADDRESS, OLD_ADDRESS_IN_BOUNDS, OLD_ADDRESS_IN_RANGE, ADDRESS_IN_RANGE, ADDRESS -> address(record);
            case BLOCK_ADDRESS -> tables.blockAddress(record);
            case LOCAL_EQUIVALENT -> new Constant.DsoLocalEquivalent(type, tables.global(record.get(1), record));
            case NO_CFI -> constants.operand(record.get(1), record);
            case ASSEMBLY, UNTYPED_ASSEMBLY -> assembly(record, record.code == ASSEMBLY ? 1 : 0);
            case SIGNED_POINTER, SIGNED_POINTER_2 -> throw record.error("ptrauth constants are not supported");
            default -> throw record.error("the kind of constant with the code " + record.code + " is not supported");
        };
    }

    private static Constant number(BitRecord record, Type type) {
        if (record.code == FLOAT ? !type.isFloat() : !type.isInteger()) {
            throw record.damaged("a number has the type " + type);
        }
        if (record.code == INTEGER) {
            return Constant.Int.of(type, BitRecord.signed(record.get(0)));
        } else if (record.code == WIDE_INTEGER) {
            BigInteger value = BigInteger.ZERO;
            for (int index = Math.min(record.size(), type.bits() / Long.SIZE + 1) - 1; index >= 0; index--) {
                BigInteger word = Constant.Int.of(Type.I64, BitRecord.signed(record.get(index)))
                        .unsignedBig();
                value = value.shiftLeft(Long.SIZE).or(word);
            }
            return Constant.Int.of(type, value);
        } else if (type == Type.FP80) {
            // The sign, the exponent and the upper bits of the significand come first.
            long upper = record.get(0);
            return new Constant.Fp(
                    type, upper << Short.SIZE | record.get(1) & 0xFFFF, upper >>> Long.SIZE - Short.SIZE);
        }
        return type.bits() > Long.SIZE
                ? new Constant.Fp(type, record.get(0), record.get(1))
                : lane(type, record.get(0));
    }

    private static Constant lane(Type type, long bits) {
        return type.isInteger() ? Constant.Int.of(type, bits) : new Constant.Fp(type, bits & -1L >>> -type.bits(), 0);
    }

    private Constant bytes(String bytes) {
        return new Constant.Bytes(tables.module.types().array(Type.I8, bytes.length()), bytes);
    }

    private Constant members(BitRecord record, Type type) {
        if (!(type.isAggregate() || type.isVector()) || record.size() != type.length()) {
            throw record.damaged("a constant of type " + type + " has " + record.size() + " elements");
        }
        List<Constant> members = new ArrayList<>(record.size());
        boolean alike = true;
        for (int index = 0; index < record.size(); index++) {
            Type member = type.member(index);
            if (record.code == DATA && (!(member.isInteger() || member.isFloat()) || member.bits() > Long.SIZE)) {
                throw record.damaged("plain data has the type " + type);
            }
            members.add(
                    record.code == DATA
                            ? lane(member, record.get(index))
                            : constants.operand(record.get(index), member, record));
            alike &= record.get(index) == record.get(0);
        }
        boolean isSplat = alike
                && type.isVector()
                && (members.get(0) instanceof Constant.Int || members.get(0) instanceof Constant.Fp);
        return isSplat ? new Constant.Splat(type, members.get(0)) : new Constant.Aggregate(type, members);
    }

    private Constant binary(BitRecord record, Type type) {
        Opcode opcode = OperationCodes.binary(record.get(0), type, record);
        TypeRules.requireArithmetic(opcode, type, record.position);
        return expressions.binary(
                opcode,
                constants.operand(record.get(1), type, record),
                constants.operand(record.get(2), type, record),
                record.position);
    }

    private Constant negation(BitRecord record, Type type) {
        TypeRules.requireArithmetic(Opcode.FNEG, type, record.position);
        return ConstantExpressions.expression(
                type, Opcode.FNEG, List.of(constants.operand(record.get(1), type, record)), record.position);
    }

    private Constant cast(BitRecord record, Type type) {
        Opcode opcode = OperationCodes.cast(record.get(0), record);
        Constant value = constants.operand(record.get(2), record);
        TypeRules.requireCast(opcode, value.type(), type, tables.module.layout(), record.position);
        return expressions.cast(opcode, value, type, record.position);
    }

    private Constant comparison(BitRecord record) {
        Constant left = constants.operand(record.get(1), record);
        Constant right = constants.operand(record.get(2), left.type(), record);
        return expressions.compare(OperationCodes.predicate(record.get(3), record), left, right, record.position);
    }

    private Constant address(BitRecord record) {
        Type element = tables.sized(record.next(), record);
        if (record.code != OLD_ADDRESS && record.code != OLD_ADDRESS_IN_BOUNDS) {
            record.next();
        }
        if (record.code == ADDRESS_IN_RANGE) {
            AttributeTable.skipRanges(record, 1);
        }
        List<Constant> operands = new ArrayList<>();
        do {
            Type type = tables.types.get(record.next(), record);
            operands.add(constants.operand(record.next(), type, record));
        } while (record.remaining() > 0);
        Type result = operands.get(0).type();
        TypeRules.requireAddress(result, record.position);
        Type current = element;
        for (int index = 1; index < operands.size(); index++) {
            result = TypeRules.addressAfterIndex(
                    tables.module.types(), result, operands.get(index).type(), record.position);
            current = index == 1 ? element : TypeRules.indexed(current, operands.get(index), record.position);
        }
        return expressions.address(element, operands, result, record.position);
    }

    /** The flags stand at {@code start}, and each of the two strings follows its length. */
    private static Constant assembly(BitRecord record, int start) {
        long flags = record.get(start);
        String text = record.text(start + 2, record.get(start + 1));
        int second = start + 2 + text.length();
        String constraints = record.text(second + 1, record.get(second));
        return new Constant.InlineAsm(
                Type.PTR,
                text,
                constraints,
                (flags & 1) != 0,
                (flags & 2) != 0,
                (flags & 4) != 0,
                (flags & 8) != 0,
                record.position,
                record.position);
    }
}
