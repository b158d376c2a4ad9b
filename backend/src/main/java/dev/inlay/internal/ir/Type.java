package dev.inlay.internal.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An LLVM type. Types are interned by their module's {@link Types}, so they are equal only if identical. Typed
 * pointers are read as opaque ones.
 */
public final class Type {
    /** The floating-point kinds are contiguous. */
    public enum Kind {
        VOID,
        LABEL,
        TOKEN,
        METADATA,
        INTEGER,
        HALF,
        BFLOAT,
        FLOAT,
        DOUBLE,
        FP80,
        FP128,
        DOUBLE_DOUBLE,
        POINTER,
        VECTOR,
        ARRAY,
        STRUCT,
        FUNCTION
    }

    public static final Type VOID = new Type(Kind.VOID, 0, 0);
    public static final Type LABEL = new Type(Kind.LABEL, 1, 0);
    public static final Type TOKEN = new Type(Kind.TOKEN, 2, 0);
    public static final Type METADATA = new Type(Kind.METADATA, 3, 0);
    public static final Type I1 = new Type(Kind.INTEGER, 4, 1);
    public static final Type I8 = new Type(Kind.INTEGER, 5, 8);
    public static final Type I16 = new Type(Kind.INTEGER, 6, 16);
    public static final Type I32 = new Type(Kind.INTEGER, 7, 32);
    public static final Type I64 = new Type(Kind.INTEGER, 8, 64);
    public static final Type I128 = new Type(Kind.INTEGER, 9, 128);
    public static final Type HALF = new Type(Kind.HALF, 10, 16);
    public static final Type BFLOAT = new Type(Kind.BFLOAT, 11, 16);
    public static final Type FLOAT = new Type(Kind.FLOAT, 12, 32);
    public static final Type DOUBLE = new Type(Kind.DOUBLE, 13, 64);
    public static final Type FP80 = new Type(Kind.FP80, 14, 80);
    public static final Type FP128 = new Type(Kind.FP128, 15, 128);
    public static final Type DOUBLE_DOUBLE = new Type(Kind.DOUBLE_DOUBLE, 16, 128);

    /** The pointer of address space 0. */
    public static final Type PTR = new Type(Kind.POINTER, 17, 0);

    static final int PREDEFINED = 18;

    private final Kind kind;
    private final int id;

    /** Bits, address space or length, by kind. */
    private final long size;

    private final @Nullable String name;

    /** The element; the fields; or the result followed by the parameters. */
    private Type[] members;

    private boolean packedOrVariadic;
    private boolean opaque;

    /** The weight, or -1 for a type without a size; 0 until it is asked for. */
    private int weight;

    /** Filled on demand. Threads may race to fill it, with equal immutable values. */
    DataLayout.@Nullable Shape shape;

    Type(Kind kind, int id, long size) {
        this(kind, id, size, new Type[0], false);
    }

    Type(Kind kind, int id, long size, Type[] members, boolean packedOrVariadic) {
        this.kind = kind;
        this.id = id;
        this.size = size;
        this.name = null;
        this.members = members;
        this.packedOrVariadic = packedOrVariadic;
    }

    Type(int id, String name) {
        this.kind = Kind.STRUCT;
        this.id = id;
        this.size = 0;
        this.name = name;
        this.members = new Type[0];
        this.opaque = true;
    }

    /** Gives a named struct its fields. Only for use while its module is being built. */
    public void define(List<Type> fields, boolean packed) {
        members = fields.toArray(new Type[0]);
        packedOrVariadic = packed;
        opaque = false;
    }

    public Kind kind() {
        return kind;
    }

    /** A small number, unique in the module, for keys. It varies from run to run, so never order output by it. */
    public int id() {
        return id;
    }

    /** Whether this is one of the constants here, which every module shares. */
    public boolean isPredefined() {
        return id < PREDEFINED;
    }

    public boolean isVoid() {
        return kind == Kind.VOID;
    }

    public boolean isInteger() {
        return kind == Kind.INTEGER;
    }

    /** Whether this is any scalar floating-point type. */
    public boolean isFloat() {
        return kind.ordinal() >= Kind.HALF.ordinal() && kind.ordinal() <= Kind.DOUBLE_DOUBLE.ordinal();
    }

    public boolean isPointer() {
        return kind == Kind.POINTER;
    }

    public boolean isVector() {
        return kind == Kind.VECTOR;
    }

    public boolean isArray() {
        return kind == Kind.ARRAY;
    }

    public boolean isStruct() {
        return kind == Kind.STRUCT;
    }

    public boolean isFunction() {
        return kind == Kind.FUNCTION;
    }

    /** Whether this is an array or a struct. */
    public boolean isAggregate() {
        return kind == Kind.ARRAY || kind == Kind.STRUCT;
    }

    /** The width of an integer or floating-point type. For others ask the {@link DataLayout}. */
    public int bits() {
        assert isInteger() || isFloat();
        return (int) size;
    }

    public int addressSpace() {
        assert isPointer();
        return (int) size;
    }

    /** The element of a vector or array. */
    public Type element() {
        return members[0];
    }

    /** The element of a vector; any other type is its own scalar. */
    public Type scalar() {
        return kind == Kind.VECTOR ? members[0] : this;
    }

    /** The length of a vector, and 1 for any other type. */
    public int lanes() {
        return kind == Kind.VECTOR ? (int) size : 1;
    }

    /** The number of elements of a vector or array, or of fields of a struct. */
    public long length() {
        return kind == Kind.STRUCT ? members.length : size;
    }

    /** The type at {@code index} of a struct, array or vector. */
    public Type member(int index) {
        return members[kind == Kind.STRUCT ? index : 0];
    }

    public int fieldCount() {
        return members.length;
    }

    public Type field(int index) {
        return members[index];
    }

    public boolean isPacked() {
        return packedOrVariadic;
    }

    /** Whether this is a named struct without fields, and so without a size. */
    public boolean isOpaque() {
        return opaque;
    }

    /** Whether values of the type can be stored in memory. */
    public boolean isSized() {
        return weight() > 0;
    }

    /**
     * How many scalars of up to 64 bits make a value of the type, where an empty aggregate counts as one. It saturates at the
     * largest int, and is -1 for a type without a size.
     */
    public int weight() {
        int known = weight;
        if (known == 0) {
            known = (int) Math.min(weigh(), Integer.MAX_VALUE);
            weight = known;
        }
        return known;
    }

    private long weigh() {
        if (kind.ordinal() < Kind.INTEGER.ordinal() || isFunction() || opaque) {
            return -1;
        }
        long total = isInteger() ? (size + 63) / 64 : 0;
        for (Type member : members) {
            if (!member.isSized()) {
                return -1;
            }
            total += member.weight() * (isStruct() ? 1 : Math.min(size, Integer.MAX_VALUE));
        }
        return Math.max(total, 1);
    }

    /** The name of a named struct. */
    public @Nullable String name() {
        return name;
    }

    public Type returnType() {
        return members[0];
    }

    public int parameterCount() {
        return members.length - 1;
    }

    public Type parameter(int index) {
        return members[index + 1];
    }

    public boolean isVariadic() {
        return packedOrVariadic;
    }

    /** The type as LLVM spells it. */
    @Override
    public String toString() {
        return Spelling.type(new StringBuilder(), this).toString();
    }
}
