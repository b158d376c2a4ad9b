package dev.inlay.dsl.internal.ops;

import dev.inlay.dsl.ValueType;
import java.util.Locale;

/** The generic operations. A pattern names one in lower case. */
public enum Op {
    // Leaves. They belong to no block.
    /** An integer; the payload is sign-extended from the type. */
    CONST(Shape.LEAF, Domain.SCALAR_INTEGER),
    /** A float; the payload is its bits, zero-extended. */
    FCONST(Shape.LEAF, Domain.SCALAR_FLOAT),
    /** Some value, the same at each use. */
    UNDEF(Shape.INTERNAL, Domain.ANY),
    /** The address of the stack slot in the payload. */
    FRAME(Shape.INTERNAL, Domain.SCALAR_INTEGER),
    /** The address of a symbol that the link defines within the same module. */
    SYMBOL(Shape.ADDRESS, Domain.SCALAR_INTEGER),
    /** The address of any symbol, read from the global offset table. */
    GOT(Shape.ADDRESS, Domain.SCALAR_INTEGER),
    /** The address of a thread-local of the executable. */
    TLS_LOCAL_EXEC(Shape.ADDRESS, Domain.SCALAR_INTEGER, Trait.OPTIONAL),
    /** The address of a thread-local of a module loaded at start. */
    TLS_INITIAL_EXEC(Shape.ADDRESS, Domain.SCALAR_INTEGER, Trait.OPTIONAL),
    /** The address of any thread-local. */
    TLS_GENERAL_DYNAMIC(Shape.ADDRESS, Domain.SCALAR_INTEGER, Trait.OPTIONAL),

    // Integers. Division by zero, an overflowing division and a shift by the width or more are undefined.
    ADD(Shape.BINARY, Domain.INTEGER, Trait.COMMUTATIVE),
    SUB(Shape.BINARY, Domain.INTEGER),
    MUL(Shape.BINARY, Domain.INTEGER, Trait.COMMUTATIVE),
    /** The upper half of the signed product. */
    MULHS(Shape.BINARY, Domain.INTEGER, Trait.COMMUTATIVE),
    MULHU(Shape.BINARY, Domain.INTEGER, Trait.COMMUTATIVE),
    SDIV(Shape.BINARY, Domain.INTEGER),
    UDIV(Shape.BINARY, Domain.INTEGER),
    SREM(Shape.BINARY, Domain.INTEGER),
    UREM(Shape.BINARY, Domain.INTEGER),
    AND(Shape.BINARY, Domain.INTEGER, Trait.COMMUTATIVE),
    OR(Shape.BINARY, Domain.INTEGER, Trait.COMMUTATIVE),
    XOR(Shape.BINARY, Domain.INTEGER, Trait.COMMUTATIVE),
    SHL(Shape.BINARY, Domain.INTEGER),
    LSHR(Shape.BINARY, Domain.INTEGER),
    ASHR(Shape.BINARY, Domain.INTEGER),
    /** Rotates by the count modulo the width. */
    ROTL(Shape.BINARY, Domain.INTEGER),
    ROTR(Shape.BINARY, Domain.INTEGER),
    SMIN(Shape.BINARY, Domain.INTEGER, Trait.COMMUTATIVE),
    SMAX(Shape.BINARY, Domain.INTEGER, Trait.COMMUTATIVE),
    UMIN(Shape.BINARY, Domain.INTEGER, Trait.COMMUTATIVE),
    UMAX(Shape.BINARY, Domain.INTEGER, Trait.COMMUTATIVE),
    ABS(Shape.UNARY, Domain.INTEGER),
    CTPOP(Shape.UNARY, Domain.INTEGER),
    /** Counts leading zeros; the width for zero. */
    CTLZ(Shape.UNARY, Domain.INTEGER),
    CTTZ(Shape.UNARY, Domain.INTEGER),
    /** Counts leading zeros; undefined for zero. */
    CTLZ_NONZERO(Shape.UNARY, Domain.SCALAR_INTEGER),
    CTTZ_NONZERO(Shape.UNARY, Domain.SCALAR_INTEGER),
    BSWAP(Shape.UNARY, Domain.INTEGER),
    BITREVERSE(Shape.UNARY, Domain.INTEGER),
    /** Extends the sign of the low byte. */
    SEXT8(Shape.UNARY, Domain.SCALAR_INTEGER),
    SEXT16(Shape.UNARY, Domain.SCALAR_INTEGER),
    SEXT(Shape.CONVERT, Domain.I64, Domain.I32),
    ZEXT(Shape.CONVERT, Domain.I64, Domain.I32),
    TRUNC(Shape.CONVERT, Domain.I32, Domain.I64),

    // Comparisons. Each stands next to its negation.
    EQ(Shape.COMPARE, Domain.INTEGER, Domain.INTEGER, Trait.COMMUTATIVE),
    NE(Shape.COMPARE, Domain.INTEGER, Domain.INTEGER, Trait.COMMUTATIVE),
    SLT(Shape.COMPARE, Domain.INTEGER, Domain.INTEGER),
    SGE(Shape.COMPARE, Domain.INTEGER, Domain.INTEGER),
    SGT(Shape.COMPARE, Domain.INTEGER, Domain.INTEGER),
    SLE(Shape.COMPARE, Domain.INTEGER, Domain.INTEGER),
    ULT(Shape.COMPARE, Domain.INTEGER, Domain.INTEGER),
    UGE(Shape.COMPARE, Domain.INTEGER, Domain.INTEGER),
    UGT(Shape.COMPARE, Domain.INTEGER, Domain.INTEGER),
    ULE(Shape.COMPARE, Domain.INTEGER, Domain.INTEGER),
    FOEQ(Shape.COMPARE, Domain.INTEGER, Domain.FLOAT, Trait.COMMUTATIVE),
    FUNE(Shape.COMPARE, Domain.INTEGER, Domain.FLOAT, Trait.COMMUTATIVE),
    FONE(Shape.COMPARE, Domain.INTEGER, Domain.FLOAT, Trait.COMMUTATIVE),
    FUEQ(Shape.COMPARE, Domain.INTEGER, Domain.FLOAT, Trait.COMMUTATIVE),
    FOLT(Shape.COMPARE, Domain.INTEGER, Domain.FLOAT),
    FUGE(Shape.COMPARE, Domain.INTEGER, Domain.FLOAT),
    FOGT(Shape.COMPARE, Domain.INTEGER, Domain.FLOAT),
    FULE(Shape.COMPARE, Domain.INTEGER, Domain.FLOAT),
    FOLE(Shape.COMPARE, Domain.INTEGER, Domain.FLOAT),
    FUGT(Shape.COMPARE, Domain.INTEGER, Domain.FLOAT),
    FOGE(Shape.COMPARE, Domain.INTEGER, Domain.FLOAT),
    FULT(Shape.COMPARE, Domain.INTEGER, Domain.FLOAT),
    FORD(Shape.COMPARE, Domain.INTEGER, Domain.FLOAT, Trait.COMMUTATIVE),
    FUNO(Shape.COMPARE, Domain.INTEGER, Domain.FLOAT, Trait.COMMUTATIVE),

    // Whether the operation overflows.
    SADDO(Shape.COMPARE, Domain.I32, Domain.SCALAR_INTEGER, Trait.COMMUTATIVE),
    UADDO(Shape.COMPARE, Domain.I32, Domain.SCALAR_INTEGER, Trait.COMMUTATIVE),
    SSUBO(Shape.COMPARE, Domain.I32, Domain.SCALAR_INTEGER),
    SMULO(Shape.COMPARE, Domain.I32, Domain.SCALAR_INTEGER, Trait.COMMUTATIVE),
    UMULO(Shape.COMPARE, Domain.I32, Domain.SCALAR_INTEGER, Trait.COMMUTATIVE),
    SELECT(Shape.SELECT, Domain.ANY),

    // Floats, by IEEE 754, rounding to nearest. Which NaN results is not defined.
    FADD(Shape.BINARY, Domain.FLOAT, Trait.COMMUTATIVE),
    FSUB(Shape.BINARY, Domain.FLOAT),
    FMUL(Shape.BINARY, Domain.FLOAT, Trait.COMMUTATIVE),
    FDIV(Shape.BINARY, Domain.FLOAT),
    FREM(Shape.BINARY, Domain.FLOAT),
    FMA(Shape.TERNARY, Domain.FLOAT, Trait.COMMUTATIVE),
    FNEG(Shape.UNARY, Domain.FLOAT),
    FABS(Shape.UNARY, Domain.FLOAT),
    FSQRT(Shape.UNARY, Domain.FLOAT),
    FCOPYSIGN(Shape.BINARY, Domain.FLOAT),
    /** The lesser operand, or the one that is not NaN; of two zeros, either. */
    FMINNUM(Shape.BINARY, Domain.FLOAT, Trait.COMMUTATIVE),
    FMAXNUM(Shape.BINARY, Domain.FLOAT, Trait.COMMUTATIVE),
    /** The lesser operand, or NaN if either is; -0 is less than +0. */
    FMINIMUM(Shape.BINARY, Domain.FLOAT, Trait.COMMUTATIVE),
    FMAXIMUM(Shape.BINARY, Domain.FLOAT, Trait.COMMUTATIVE),
    FFLOOR(Shape.UNARY, Domain.FLOAT),
    FCEIL(Shape.UNARY, Domain.FLOAT),
    FTRUNC(Shape.UNARY, Domain.FLOAT),
    /** Rounds in the current mode. */
    FRINT(Shape.UNARY, Domain.FLOAT),
    /** Rounds halves away from zero. */
    FROUND(Shape.UNARY, Domain.FLOAT),
    FROUNDEVEN(Shape.UNARY, Domain.FLOAT),
    FPEXT(Shape.CONVERT, Domain.F64, Domain.F32),
    FPTRUNC(Shape.CONVERT, Domain.F32, Domain.F64),
    SITOFP(Shape.CONVERT, Domain.FLOAT, Domain.INTEGER),
    UITOFP(Shape.CONVERT, Domain.FLOAT, Domain.INTEGER),
    /** Rounds toward zero; undefined if the result does not fit. */
    FPTOSI(Shape.CONVERT, Domain.INTEGER, Domain.FLOAT),
    FPTOUI(Shape.CONVERT, Domain.INTEGER, Domain.FLOAT),
    /** Rounds toward zero and clamps; NaN gives 0. */
    FPTOSI_SAT(Shape.CONVERT, Domain.INTEGER, Domain.FLOAT, Trait.OPTIONAL),
    FPTOUI_SAT(Shape.CONVERT, Domain.INTEGER, Domain.FLOAT, Trait.OPTIONAL),
    /** The value of the IEEE half in the low 16 bits.  */
    FPEXT_HALF(Shape.CONVERT, Domain.F32, Domain.I32, Trait.OPTIONAL),
    /** The bits of the nearest half, zero-extended. A NaN keeps the top of its payload and becomes quiet. */
    FPTRUNC_HALF(Shape.CONVERT, Domain.I32, Domain.SCALAR_FLOAT, Trait.OPTIONAL),
    /** The same bits as another type. Between vectors it is free and needs no pattern. */
    BITCAST(Shape.CONVERT, Domain.ANY, Domain.ANY),

    // Vectors.
    SPLAT(Shape.SPLAT, Domain.VECTOR),
    /** Reads a lane; a narrow one is zero-extended. */
    EXTRACT(Shape.EXTRACT, Domain.ANY, Domain.VECTOR),
    INSERT(Shape.INSERT, Domain.VECTOR),
    /** Takes each lane from the second operand where the mask is -1 and from the third where it is 0. */
    BLEND(Shape.BLEND, Domain.VECTOR),

    // Vector operations that lowering uses where a target has them. Floats are moved about as integers.
    /** Shifts every lane by one count, which is less than the lane's width. */
    SHL_ALL(Shape.COUNTED, Domain.INTEGER_VECTOR, Trait.OPTIONAL),
    LSHR_ALL(Shape.COUNTED, Domain.INTEGER_VECTOR, Trait.OPTIONAL),
    ASHR_ALL(Shape.COUNTED, Domain.INTEGER_VECTOR, Trait.OPTIONAL),
    /** Adds, and clamps the sum to the lane's range. */
    SADD_SAT(Shape.BINARY, Domain.INTEGER_VECTOR, Trait.COMMUTATIVE, Trait.OPTIONAL),
    UADD_SAT(Shape.BINARY, Domain.INTEGER_VECTOR, Trait.COMMUTATIVE, Trait.OPTIONAL),
    SSUB_SAT(Shape.BINARY, Domain.INTEGER_VECTOR, Trait.OPTIONAL),
    USUB_SAT(Shape.BINARY, Domain.INTEGER_VECTOR, Trait.OPTIONAL),
    /** The whole unsigned product of the low halves of each lane. */
    UMUL_HALVES(Shape.BINARY, Domain.INTEGER_VECTOR, Trait.COMMUTATIVE, Trait.OPTIONAL),
    /** Half the unsigned sum, rounded up. The sum does not wrap. */
    UAVG(Shape.BINARY, Domain.INTEGER_VECTOR, Trait.COMMUTATIVE, Trait.OPTIONAL),
    /** Multiplies the signed lanes, and adds each two neighbouring products. */
    SMUL_PAIRS(Shape.COMBINE, Domain.V4I32, Domain.V8I16, Trait.COMMUTATIVE, Trait.OPTIONAL),
    /** The sum of the absolute differences of each eight unsigned bytes. */
    SUM_DIFFERENCES(Shape.COMBINE, Domain.V2I64, Domain.V16I8, Trait.COMMUTATIVE, Trait.OPTIONAL),
    /** Interleaves the lanes of the low halves: a0 b0 a1 b1 and so on. */
    ZIP_LOW(Shape.BINARY, Domain.INTEGER_VECTOR, Trait.OPTIONAL),
    ZIP_HIGH(Shape.BINARY, Domain.INTEGER_VECTOR, Trait.OPTIONAL),
    /** The even lanes of the first operand, then those of the second. */
    UNZIP_EVEN(Shape.BINARY, Domain.INTEGER_VECTOR, Trait.OPTIONAL),
    UNZIP_ODD(Shape.BINARY, Domain.INTEGER_VECTOR, Trait.OPTIONAL),
    /** The lanes of the first operand, then those of the second, each clamped to a signed byte. */
    PACK_SAT(Shape.COMBINE, Domain.V16I8, Domain.V8I16, Trait.OPTIONAL),
    /** The same, but each signed lane is clamped to an unsigned byte. */
    PACK_USAT(Shape.COMBINE, Domain.V16I8, Domain.V8I16, Trait.OPTIONAL),
    /** The same, from 32 to 16 signed bits. */
    PACK_SAT16(Shape.COMBINE, Domain.V8I16, Domain.V4I32, Trait.OPTIONAL),
    /** The bytes of the first operand that those of the second number, from 0 to 15; zero where that is -128. */
    LOOKUP(Shape.BINARY, Domain.V16I8, Trait.OPTIONAL),
    /** Drops 1 to 15 bytes from the start of the first operand, and fills up from the start of the second. */
    SLIDE(Shape.SHUFFLE, Domain.V16I8, Trait.OPTIONAL),
    /** Two lanes of the first operand, then two of the second, each numbered by two bits of the constant. */
    PICK(Shape.SHUFFLE, Domain.V4I32, Trait.OPTIONAL),
    /** The sign of each lane, lane 0 in bit 0. */
    SIGN_BITS(Shape.CONVERT, Domain.I32, Domain.INTEGER_VECTOR, Trait.OPTIONAL),
    /** Converts the two low lanes. */
    FPEXT_LOW(Shape.CONVERT, Domain.V2F64, Domain.V4F32, Trait.OPTIONAL),
    SITOFP_LOW(Shape.CONVERT, Domain.V2F64, Domain.V4I32, Trait.OPTIONAL),
    /** Converts into the two low lanes, and clears the others. */
    FPTRUNC_LOW(Shape.CONVERT, Domain.V4F32, Domain.V2F64, Trait.OPTIONAL),
    FPTOSI_LOW(Shape.CONVERT, Domain.V4I32, Domain.V2F64, Trait.OPTIONAL),
    /** Extends as many low lanes as the result has. */
    ZEXT_LOW(Shape.CONVERT, Domain.INTEGER_VECTOR, Domain.INTEGER_VECTOR, Trait.OPTIONAL),
    SEXT_LOW(Shape.CONVERT, Domain.INTEGER_VECTOR, Domain.INTEGER_VECTOR, Trait.OPTIONAL),

    // Wide vectors. Any other operation from wide vectors to a wide vector works on each half by itself.
    LOW_HALF(Shape.CONVERT, Domain.V2I64, Domain.V2I64, Trait.OPTIONAL),
    HIGH_HALF(Shape.CONVERT, Domain.V2I64, Domain.V2I64, Trait.OPTIONAL),
    /** The wide vector of two halves, the low one first. */
    CONCAT(Shape.COMBINE, Domain.V2I64, Domain.V2I64, Trait.OPTIONAL),
    /** Any four lanes of a wide vector, each numbered by two bits of a constant. */
    PERMUTE(Shape.COUNTED, Domain.V2I64, Trait.OPTIONAL),

    // Memory. These keep their order.
    LOAD(Shape.LOAD, Domain.ANY),
    SLOAD8(Shape.LOAD, Domain.I32),
    ULOAD8(Shape.LOAD, Domain.I32),
    SLOAD16(Shape.LOAD, Domain.I32),
    ULOAD16(Shape.LOAD, Domain.I32),
    STORE(Shape.STORE, Domain.VOID, Domain.ANY),
    STORE8(Shape.STORE, Domain.VOID, Domain.I32),
    STORE16(Shape.STORE, Domain.VOID, Domain.I32),
    /** Loads the lanes in which a mask is -1, and clears those in which it is 0 without touching their memory. */
    MASKED_LOAD(Shape.UPDATE, Domain.INTEGER_VECTOR, Trait.OPTIONAL),
    /** Stores those lanes of the third operand in which the second is -1. */
    MASKED_STORE(Shape.MASKED_STORE, Domain.VOID, Domain.INTEGER_VECTOR, Trait.OPTIONAL),
    PREFETCH(Shape.ON_ADDRESS, Domain.VOID, Trait.OPTIONAL),

    // Floats of 80 bits, on a stack of registers.
    /** Pushes the float at an address. */
    EXTENDED_PUSH(Shape.ON_ADDRESS, Domain.VOID, Trait.OPTIONAL),
    EXTENDED_PUSH_F32(Shape.ON_ADDRESS, Domain.VOID, Trait.OPTIONAL),
    EXTENDED_PUSH_F64(Shape.ON_ADDRESS, Domain.VOID, Trait.OPTIONAL),
    EXTENDED_PUSH_I64(Shape.ON_ADDRESS, Domain.VOID, Trait.OPTIONAL),
    /** Pops a float to an address. */
    EXTENDED_POP(Shape.ON_ADDRESS, Domain.VOID, Trait.OPTIONAL),
    EXTENDED_POP_F32(Shape.ON_ADDRESS, Domain.VOID, Trait.OPTIONAL),
    EXTENDED_POP_F64(Shape.ON_ADDRESS, Domain.VOID, Trait.OPTIONAL),

    // Atomics. Each is sequentially consistent and gives the old value, if any.
    ATOMIC_LOAD(Shape.FETCH, Domain.SCALAR_INTEGER, Trait.OPTIONAL),
    ATOMIC_STORE(Shape.STORE, Domain.VOID, Domain.SCALAR_INTEGER, Trait.OPTIONAL),
    CMPXCHG(Shape.EXCHANGE, Domain.SCALAR_INTEGER, Trait.OPTIONAL),
    ATOMIC_XCHG(Shape.UPDATE, Domain.SCALAR_INTEGER, Trait.OPTIONAL),
    ATOMIC_ADD(Shape.UPDATE, Domain.SCALAR_INTEGER, Trait.OPTIONAL),
    ATOMIC_AND(Shape.UPDATE, Domain.SCALAR_INTEGER, Trait.OPTIONAL),
    ATOMIC_OR(Shape.UPDATE, Domain.SCALAR_INTEGER, Trait.OPTIONAL),
    ATOMIC_XOR(Shape.UPDATE, Domain.SCALAR_INTEGER, Trait.OPTIONAL),
    ATOMIC_SMIN(Shape.UPDATE, Domain.SCALAR_INTEGER, Trait.OPTIONAL),
    ATOMIC_SMAX(Shape.UPDATE, Domain.SCALAR_INTEGER, Trait.OPTIONAL),
    ATOMIC_UMIN(Shape.UPDATE, Domain.SCALAR_INTEGER, Trait.OPTIONAL),
    ATOMIC_UMAX(Shape.UPDATE, Domain.SCALAR_INTEGER, Trait.OPTIONAL),
    FENCE(Shape.EFFECT, Domain.VOID, Trait.OPTIONAL),
    FENCE_ACQUIRE(Shape.EFFECT, Domain.VOID, Trait.OPTIONAL),
    FENCE_RELEASE(Shape.EFFECT, Domain.VOID, Trait.OPTIONAL),

    // Control.
    NOP(Shape.EFFECT, Domain.VOID),
    TRAP(Shape.EFFECT, Domain.VOID),
    DEBUGTRAP(Shape.EFFECT, Domain.VOID, Trait.OPTIONAL),
    /** Calls the first operand; a site describes the others and the results. */
    CALL(Shape.ON_ADDRESS, Domain.VOID),
    JUMP(Shape.JUMP, Domain.VOID),
    BRANCH(Shape.BRANCH, Domain.VOID),
    JUMP_INDIRECT(Shape.ON_ADDRESS, Domain.VOID),
    TAIL_CALL(Shape.ON_ADDRESS, Domain.VOID, Trait.OPTIONAL),
    RETURN(Shape.EFFECT, Domain.VOID),
    UNREACHABLE(Shape.INTERNAL, Domain.VOID),

    // Generic code's own.
    /** One operand for each predecessor, in their order. */
    PHI(Shape.INTERNAL, Domain.ANY),
    /** Its operand, in a register of its own; nothing is folded through it. */
    COPY(Shape.INTERNAL, Domain.ANY),
    /** The result, numbered in the payload, of a node that has a site. */
    RESULT(Shape.INTERNAL, Domain.ANY),
    /** Starts the function; its results are the arguments in registers. */
    ENTRY(Shape.INTERNAL, Domain.VOID),
    /** Starts a landing pad; its results are the exception and the selector. */
    LANDING(Shape.INTERNAL, Domain.VOID),
    /** Reads the reserved register in the payload. */
    READ_REGISTER(Shape.INTERNAL, Domain.SCALAR_INTEGER),
    WRITE_REGISTER(Shape.INTERNAL, Domain.VOID),
    INLINE_ASM(Shape.INTERNAL, Domain.VOID),
    /** A stack map, or a patchable area with one. */
    STACK_MAP(Shape.INTERNAL, Domain.VOID),
    /** The operation in the payload, on floats that have no places on their stack of registers yet. */
    STACKED(Shape.INTERNAL, Domain.ANY),
    /** The target's intrinsic numbered in the payload, with a site that gives its result types. */
    MACHINE(Shape.INTERNAL, Domain.VOID);

    private enum Trait {
        COMMUTATIVE,
        OPTIONAL
    }

    private static final Op[] ALL = values();

    private final Shape shape;
    private final Domain types;
    private final Domain sources;
    private final boolean commutative;
    private final boolean optional;

    Op(Shape shape, Domain types, Trait... traits) {
        this(shape, types, types, traits);
    }

    Op(Shape shape, Domain types, Domain sources, Trait... traits) {
        this.shape = shape;
        this.types = types;
        this.sources = sources;
        this.commutative = has(traits, Trait.COMMUTATIVE);
        this.optional = has(traits, Trait.OPTIONAL);
    }

    private static boolean has(Trait[] traits, Trait wanted) {
        for (Trait trait : traits) {
            if (trait == wanted) {
                return true;
            }
        }
        return false;
    }

    public static Op of(int ordinal) {
        return ALL[ordinal];
    }

    public Shape shape() {
        return shape;
    }

    /** Whether the first two operands may be exchanged. */
    public boolean isCommutative() {
        return commutative;
    }

    /** Whether a target may lack it: lowering asks first, then takes another way or refuses the input. */
    public boolean isOptional() {
        return optional;
    }

    /** Whether a node of this operation may have the given type and source type. */
    public boolean accepts(ValueType type, ValueType source) {
        if (!types.contains(type) || !sources.contains(source) || !acceptsWidths(type, source)) {
            return false;
        }
        return switch (shape) {
            case COMPARE -> type == truthOf(source);
            case CONVERT ->
                this == BITCAST
                        ? type != source && type.bits() == source.bits()
                        : within(SIGN_BITS, HIGH_HALF) || type.lanes() == source.lanes();
            case EXTRACT -> type == source.scalar();
            case STORE, MASKED_STORE, COMBINE -> true;
            default -> type == source;
        };
    }

    private boolean acceptsWidths(ValueType type, ValueType source) {
        return switch (this) {
            case LOW_HALF, HIGH_HALF -> !type.isWide() && source.isWide();
            case CONCAT -> type.isWide() && !source.isWide();
            case PERMUTE -> type.isWide();
            case ZEXT_LOW, SEXT_LOW -> !source.isWide() && type.laneBits() > source.laneBits();
            case FPEXT_LOW, SITOFP_LOW, EXTRACT, INSERT, SELECT -> !source.isWide();
            case FPTRUNC_LOW, FPTOSI_LOW -> !type.isWide();
            default -> !type.isVector() || type.isWide() == source.isWide();
        };
    }

    /** Whether, on wide vectors, it makes each half of its result from the same half of each vector operand. */
    public boolean worksOnHalves() {
        return isPure() && this != SPLAT && !within(SIGN_BITS, PERMUTE);
    }

    /** The type that comparing two values of {@code source} gives. */
    public static ValueType truthOf(ValueType source) {
        return source.isVector() ? source.asInteger() : ValueType.I32;
    }

    public boolean isCompare() {
        return shape == Shape.COMPARE;
    }

    public boolean isLoad() {
        return shape == Shape.LOAD;
    }

    public boolean isStore() {
        return shape == Shape.STORE;
    }

    public boolean isTerminator() {
        return within(JUMP, UNREACHABLE);
    }

    /** Whether the result depends on the operands and the payload alone. */
    public boolean isPure() {
        return ordinal() < LOAD.ordinal() || this == COPY;
    }

    /** Whether it belongs to no block. */
    public boolean isLeaf() {
        return within(CONST, GOT);
    }

    /** Whether it may fault, and so must not run on a path that would not have reached it. */
    public boolean mayTrap() {
        return within(SDIV, UREM) || !isPure();
    }

    /** Whether {@link #negated} is defined: for all comparisons but those of overflow. */
    public boolean hasNegation() {
        return within(EQ, FUNO);
    }

    /** The comparison that holds when this one does not. */
    public Op negated() {
        return ALL[EQ.ordinal() + (ordinal() - EQ.ordinal() ^ 1)];
    }

    /** For a signed order, the unsigned one; any other operation is its own. */
    public Op unsigned() {
        return within(SLT, SLE) ? ALL[ordinal() - SLT.ordinal() + ULT.ordinal()] : this;
    }

    /** Whether {@link #swapped} is defined. */
    public boolean canSwap() {
        return commutative || hasNegation();
    }

    /** The operation that gives the same result with the first two operands exchanged. */
    public Op swapped() {
        // The ordering comparisons come in fours: one, its negation, its mirror, the mirror's negation.
        Op first = within(SLT, ULE) ? SLT : FOLT;
        return commutative ? this : ALL[first.ordinal() + (ordinal() - first.ordinal() ^ 2)];
    }

    private boolean within(Op first, Op last) {
        return ordinal() >= first.ordinal() && ordinal() <= last.ordinal();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
