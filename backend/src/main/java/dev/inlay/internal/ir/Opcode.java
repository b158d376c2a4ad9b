package dev.inlay.internal.ir;

/** What a value of a {@link Body} is. Each comment lists the operands, then the targets after a semicolon. */
public enum Opcode {
    /** A parameter. Its value id is its index. */
    PARAMETER,
    /** See {@link Body#constant}. */
    CONSTANT,
    /** A value that was removed, or is not defined yet. */
    NONE,

    /** The result, if any. */
    RET,
    /** None; the destination. */
    BR,
    /** The condition; the true and the false destination. */
    COND_BR,
    /** The value, then the case constants; the default, then the cases' destinations. Operand i goes to target i. */
    SWITCH,
    /** The address; the possible destinations. */
    INDIRECTBR,
    /** As for {@link #CALL}; the normal and the unwind destination. */
    INVOKE,
    /** As for {@link #CALL}; the fall-through destination, then the indirect ones. */
    CALLBR,
    /** The exception. */
    RESUME,
    UNREACHABLE,

    ADD,
    SUB,
    MUL,
    UDIV,
    SDIV,
    UREM,
    SREM,
    SHL,
    LSHR,
    ASHR,
    AND,
    OR,
    XOR,
    FADD,
    FSUB,
    FMUL,
    FDIV,
    FREM,
    FNEG,

    /** The first cast. The keyword {@code ptrtoaddr} is read as {@link #PTRTOINT}. */
    TRUNC,
    ZEXT,
    SEXT,
    FPTRUNC,
    FPEXT,
    FPTOUI,
    FPTOSI,
    UITOFP,
    SITOFP,
    PTRTOINT,
    INTTOPTR,
    BITCAST,
    ADDRSPACECAST,

    /** Two values; see {@link Body#predicate}. */
    ICMP,
    FCMP,
    /** The condition, the value if true, the value if false. */
    SELECT,
    /** One value for each incoming edge, so a predecessor may repeat; the edges' source blocks. */
    PHI,
    FREEZE,

    /** The count, always present; see {@link Body#elementType}, {@link Body#alignment} and {@link Body#isStaticAlloca}. */
    ALLOCA,
    /** The address. */
    LOAD,
    /** The value, the address. */
    STORE,
    /** The base, then the indices; see {@link Body#elementType}. */
    GETELEMENTPTR,
    FENCE,
    /** The address, the expected value, the new value. */
    CMPXCHG,
    /** The address, the value; see {@link Body#atomicOperation}. */
    ATOMICRMW,

    /** The vector, the index. */
    EXTRACTELEMENT,
    /** The vector, the element, the index. */
    INSERTELEMENT,
    /** Two vectors; {@link Body#indices} is the mask, with -1 for a poison lane. */
    SHUFFLEVECTOR,
    /** The aggregate; see {@link Body#indices}. */
    EXTRACTVALUE,
    /** The aggregate, the member; see {@link Body#indices}. */
    INSERTVALUE,

    /** The callee, the arguments, then the operands of the bundles; see {@link Body#signature}. */
    CALL,
    /** The address of the list. */
    VA_ARG,
    /** The clauses, all constants: an array is a filter and a pointer is a catch. See {@link Flags#CLEANUP}. */
    LANDINGPAD;

    public boolean isInstruction() {
        return ordinal() >= RET.ordinal();
    }

    public boolean isTerminator() {
        return between(RET, UNREACHABLE);
    }

    public boolean isIntegerBinary() {
        return between(ADD, XOR);
    }

    public boolean isFloatBinary() {
        return between(FADD, FREM);
    }

    public boolean isCast() {
        return between(TRUNC, ADDRSPACECAST);
    }

    public boolean isCall() {
        return this == CALL || this == INVOKE || this == CALLBR;
    }

    /** Whether an instruction of this kind does nothing but yield its value. */
    public boolean isPure() {
        return between(ADD, FREEZE) || this == GETELEMENTPTR || between(EXTRACTELEMENT, INSERTVALUE);
    }

    public String keyword() {
        return Spelling.keyword(this == COND_BR ? BR : this);
    }

    private boolean between(Opcode first, Opcode last) {
        return ordinal() >= first.ordinal() && ordinal() <= last.ordinal();
    }
}
