package dev.inlay.internal.ir.bitcode;

import dev.inlay.internal.ir.Keywords;
import dev.inlay.internal.ir.Limits;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.TypeRules;
import dev.inlay.internal.ir.Types;
import dev.inlay.internal.ir.source.TypeNesting;
import dev.inlay.internal.support.LongIntMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A module's types by number. Only a named struct may be mentioned before its own record, and pointees are ignored. */
final class TypeTable {
    private static final int COUNT = 1;
    private static final int VOID = 2;
    private static final int FLOAT = 3;
    private static final int DOUBLE = 4;
    private static final int LABEL = 5;
    private static final int OPAQUE = 6;
    private static final int INTEGER = 7;
    private static final int TYPED_POINTER = 8;
    private static final int HALF = 10;
    private static final int ARRAY = 11;
    private static final int VECTOR = 12;
    private static final int FP80 = 13;
    private static final int FP128 = 14;
    private static final int DOUBLE_DOUBLE = 15;
    private static final int METADATA = 16;
    private static final int MMX = 17;
    private static final int STRUCT = 18;
    private static final int NAME = 19;
    private static final int NAMED_STRUCT = 20;
    private static final int FUNCTION = 21;
    private static final int TOKEN = 22;
    private static final int BFLOAT = 23;
    private static final int AMX = 24;
    private static final int POINTER = 25;
    private static final int TARGET = 26;

    private static final int ADDRESS_SPACES = 1 << 24;

    /** The members that spelling one type out may take. Records share members, so a few could stand for billions. */
    private static final int MOST_SPELLED = 1 << 20;

    private final Types types;
    private final List<BitRecord> records = new ArrayList<>();
    private final List<@Nullable Type> table = new ArrayList<>();

    /** By the id of a type that has members and no name: what spelling it out takes. */
    private final LongIntMap spelled = new LongIntMap();

    TypeTable(List<BitRecord> block, Types types) {
        this.types = types;
        String name = "";
        int unnamed = 0;
        for (BitRecord record : block) {
            if (record.code == NAME) {
                name = record.text();
            } else if (record.code != COUNT) {
                boolean named = record.code == OPAQUE || record.code == NAMED_STRUCT;
                records.add(record);
                table.add(named ? types.newNamedStruct(name.isEmpty() ? "__unnamed_" + unnamed++ : name) : null);
                name = "";
            }
        }
        for (int number = 0; number < records.size(); number++) {
            BitRecord record = records.get(number);
            if (record.code == NAMED_STRUCT) {
                get(number, record).define(members(record, 1), record.get(0) != 0);
            } else if (record.code != OPAQUE) {
                table.set(number, noteSpelling(decode(record), record));
            }
        }
        TypeNesting nesting = new TypeNesting();
        for (int number = 0; number < records.size(); number++) {
            nesting.check(get(number, records.get(number)), records.get(number).position);
        }
    }

    Type get(long number, BitRecord user) {
        Type type = table.get(user.below(number, table.size(), "type"));
        if (type == null) {
            throw user.damaged("a type is used before it is defined");
        }
        return type;
    }

    /** The type of a value. */
    Type value(long number, BitRecord user) {
        Type type = get(number, user);
        if (type.isVoid() || type.isFunction() || type == Type.LABEL) {
            throw user.error("expected the type of a value, but found " + type);
        }
        return type;
    }

    Type function(long number, BitRecord user) {
        Type type = get(number, user);
        if (!type.isFunction()) {
            throw user.error("expected the type of a function, but found " + type);
        }
        return type;
    }

    Type pointer(long addressSpace, BitRecord user) {
        return types.pointer(user.below(addressSpace, ADDRESS_SPACES, "address space"));
    }

    /** What a parameter of a function type points to, if its type is a typed pointer. */
    @Nullable
    Type pointee(long function, int parameter) {
        BitRecord pointer = records.get((int) records.get((int) function).get(2 + parameter));
        return pointer.code == TYPED_POINTER ? get(pointer.get(0), pointer) : null;
    }

    private Type decode(BitRecord record) {
        return switch (record.code) {
            case VOID -> Type.VOID;
            case LABEL -> Type.LABEL;
            case TOKEN -> Type.TOKEN;
            case METADATA -> Type.METADATA;
            case HALF -> Type.HALF;
            case BFLOAT -> Type.BFLOAT;
            case FLOAT -> Type.FLOAT;
            case DOUBLE -> Type.DOUBLE;
            case FP80 -> Type.FP80;
            case FP128 -> Type.FP128;
            case DOUBLE_DOUBLE -> Type.DOUBLE_DOUBLE;
            case INTEGER -> integer(record);
            case POINTER -> pointer(record.get(0), record);
            case TYPED_POINTER -> pointer(record.optional(1), record);
            case ARRAY -> array(record);
            case VECTOR -> vector(record);
            case STRUCT -> types.struct(members(record, 1), record.get(0) != 0);
            case FUNCTION -> function(record);
            case MMX, AMX ->
                throw record.error(
                        "the type " + (record.code == MMX ? Keywords.MMX : Keywords.AMX) + " is not supported");
            case TARGET -> throw record.error("target extension types are not supported");
            default -> throw record.damaged("there is no kind of type " + record.code);
        };
    }

    private Type integer(BitRecord record) {
        long bits = record.get(0);
        if (bits < 1 || bits > Limits.INTEGER_BITS) {
            throw record.error(
                    "i" + Long.toUnsignedString(bits) + " is not within the limit of " + Limits.INTEGER_BITS + " bits");
        }
        return types.integer((int) bits);
    }

    private Type array(BitRecord record) {
        if (record.get(0) < 0) {
            throw record.error("an array is too long");
        }
        return types.array(member(record, 1), record.get(0));
    }

    private Type vector(BitRecord record) {
        long lanes = record.get(0);
        if (record.optional(2) != 0) {
            throw record.error("scalable vectors (vscale) are not supported");
        }
        if (lanes < 1 || lanes > Limits.VECTOR_LANES) {
            throw record.error("a vector has from 1 to " + Limits.VECTOR_LANES + " lanes, not " + lanes);
        }
        Type element = get(record.get(1), record);
        TypeRules.requireVector(element, (int) lanes, record.position);
        return types.vector(element, (int) lanes);
    }

    private Type function(BitRecord record) {
        Type result = get(record.get(1), record);
        TypeRules.requireResult(result, record.position);
        List<Type> parameters = new ArrayList<>();
        for (int index = 2; index < record.size(); index++) {
            parameters.add(value(record.get(index), record));
        }
        return types.function(result, parameters, record.get(0) != 0);
    }

    private List<Type> members(BitRecord record, int first) {
        List<Type> members = new ArrayList<>();
        for (int index = first; index < record.size(); index++) {
            members.add(member(record, index));
        }
        return members;
    }

    private Type member(BitRecord record, int index) {
        Type type = value(record.get(index), record);
        TypeRules.requireMember(type, record.position);
        return type;
    }

    private Type noteSpelling(Type type, BitRecord record) {
        long members = 1;
        for (int index = 1; (type.isAggregate() || type.isFunction()) && index < record.size(); index++) {
            members += spelled.get(get(record.get(index), record).id(), 1);
        }
        if (members > MOST_SPELLED) {
            throw record.error("a type without a name has more than " + MOST_SPELLED + " parts, which is the limit");
        }
        spelled.put(type.id(), (int) members);
        return type;
    }
}
