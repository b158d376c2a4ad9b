package dev.inlay.internal.ir;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The target-independent intrinsics. A constant's name, in lower case with dots for underscores, follows {@code llvm.}
 * unless another is given.
 *
 * <p>The verifier checks each call against the constant's <em>shape</em>: the class of the overloaded type {@code T},
 * a colon, the result and the parameters. {@code lane} is the element of T; {@code mask}, {@code ints} and {@code ptrs}
 * are i1, any integer and any pointer with as many lanes as T; {@code int} and {@code ptr} are any scalar ones; and
 * {@code #} marks an argument that must be a constant.
 */
public enum Intrinsic {

    // Integers.
    ABS("int: T T #i1"),
    SMAX("int: T T T"),
    SMIN("int: T T T"),
    UMAX("int: T T T"),
    UMIN("int: T T T"),
    SCMP("int: ints T T"),
    UCMP("int: ints T T"),
    CTPOP("int: T T"),
    BSWAP("int: T T"),
    BITREVERSE("int: T T"),
    CTLZ("int: T T #i1"),
    CTTZ("int: T T #i1"),
    FSHL("int: T T T T"),
    FSHR("int: T T T T"),
    SADD_WITH_OVERFLOW("int: {T,mask} T T"),
    UADD_WITH_OVERFLOW("int: {T,mask} T T"),
    SSUB_WITH_OVERFLOW("int: {T,mask} T T"),
    USUB_WITH_OVERFLOW("int: {T,mask} T T"),
    SMUL_WITH_OVERFLOW("int: {T,mask} T T"),
    UMUL_WITH_OVERFLOW("int: {T,mask} T T"),
    SADD_SAT("int: T T T"),
    UADD_SAT("int: T T T"),
    SSUB_SAT("int: T T T"),
    USUB_SAT("int: T T T"),
    SSHL_SAT("int: T T T"),
    USHL_SAT("int: T T T"),
    SMUL_FIX("int: T T T #i32"),
    UMUL_FIX("int: T T T #i32"),
    SMUL_FIX_SAT("int: T T T #i32"),
    UMUL_FIX_SAT("int: T T T #i32"),
    SDIV_FIX("int: T T T #i32"),
    UDIV_FIX("int: T T T #i32"),
    SDIV_FIX_SAT("int: T T T #i32"),
    UDIV_FIX_SAT("int: T T T #i32"),

    // Floating point.
    SQRT("float: T T"),
    FABS("float: T T"),
    FLOOR("float: T T"),
    CEIL("float: T T"),
    TRUNC("float: T T"),
    RINT("float: T T"),
    NEARBYINT("float: T T"),
    ROUND("float: T T"),
    ROUNDEVEN("float: T T"),
    CANONICALIZE("float: T T"),
    SIN("float: T T"),
    COS("float: T T"),
    TAN("float: T T"),
    ASIN("float: T T"),
    ACOS("float: T T"),
    ATAN("float: T T"),
    SINH("float: T T"),
    COSH("float: T T"),
    TANH("float: T T"),
    EXP("float: T T"),
    EXP2("float: T T"),
    EXP10("float: T T"),
    LOG("float: T T"),
    LOG2("float: T T"),
    LOG10("float: T T"),
    ARITHMETIC_FENCE("float: T T"),
    POW("float: T T T"),
    ATAN2("float: T T T"),
    COPYSIGN("float: T T T"),
    MINNUM("float: T T T"),
    MAXNUM("float: T T T"),
    MINIMUM("float: T T T"),
    MAXIMUM("float: T T T"),
    MINIMUMNUM("float: T T T"),
    MAXIMUMNUM("float: T T T"),
    FMA("float: T T T T"),
    FMULADD("float: T T T T"),
    POWI("float: T T int"),
    LDEXP("float: T T ints"),
    FREXP("float: {T,ints} T"),
    SINCOS("float: {T,T} T"),
    MODF("float: {T,T} T"),
    LROUND("float: ints T"),
    LLROUND("float: ints T"),
    LRINT("float: ints T"),
    LLRINT("float: ints T"),
    FPTOSI_SAT("float: ints T"),
    FPTOUI_SAT("float: ints T"),
    IS_FPCLASS("float: mask T #i32"),
    CONVERT_TO_FP16("float: i16 T"),
    CONVERT_FROM_FP16("float: T i16"),
    GET_ROUNDING("i32"),
    SET_ROUNDING("void i32"),

    // Memory. The size argument that lifetime markers had before LLVM 22 is dropped by the reader.
    MEMCPY("void ptr ptr int #i1"),
    MEMCPY_INLINE("void ptr ptr int #i1"),
    MEMMOVE("void ptr ptr int #i1"),
    MEMSET("void ptr i8 int #i1"),
    MEMSET_INLINE("void ptr i8 int #i1"),
    LIFETIME_START("void ptr"),
    LIFETIME_END("void ptr"),
    INVARIANT_START("ptr #i64 ptr"),
    INVARIANT_END("void ptr #i64 ptr"),
    PREFETCH("void ptr #i32 #i32 #i32"),
    CLEAR_CACHE("clear_cache", "void ptr ptr"),
    OBJECTSIZE("int ptr #i1 #i1 #i1"),
    LOAD_RELATIVE("ptr ptr int"),
    LAUNDER_INVARIANT_GROUP("ptr: T T"),
    STRIP_INVARIANT_GROUP("ptr: T T"),
    THREADLOCAL_ADDRESS("ptr: T T"),
    PTRMASK("ptr: T T ints"),

    // Frames, variadic arguments and exceptions.
    VA_START("va_start", "void ptr"),
    VA_END("va_end", "void ptr"),
    VA_COPY("va_copy", "void ptr ptr"),
    STACKSAVE("ptr"),
    STACKADDRESS("ptr"),
    ADDRESSOFRETURNADDRESS("ptr"),
    SPONENTRY("ptr"),
    THREAD_POINTER("ptr"),
    STACKGUARD("ptr"),
    STACKRESTORE("void ptr"),
    STACKPROTECTOR("void ptr ptr"),
    GET_DYNAMIC_AREA_OFFSET("int"),
    RETURNADDRESS("ptr #i32"),
    FRAMEADDRESS("ptr #i32"),
    READ_REGISTER("read_register", "int metadata"),
    READ_VOLATILE_REGISTER("read_volatile_register", "int metadata"),
    WRITE_REGISTER("write_register", "void metadata int"),
    READCYCLECOUNTER("i64"),
    READSTEADYCOUNTER("i64"),
    EH_TYPEID_FOR("i32 ptr"),
    EH_DWARF_CFA("ptr i32"),
    EH_UNWIND_INIT("void"),
    EH_SJLJ_SETJMP("i32 ptr"),
    EH_SJLJ_LONGJMP("void ptr"),
    INIT_TRAMPOLINE("void ptr ptr ptr"),
    ADJUST_TRAMPOLINE("ptr ptr"),
    TRAP("void"),
    DEBUGTRAP("void"),
    UBSANTRAP("void #i8"),

    // Hints. Those with a result of type T yield their first argument.
    ASSUME("void i1"),
    EXPECT("any: T T T"),
    EXPECT_WITH_PROBABILITY("any: T T T #any"),
    IS_CONSTANT("i1 any"),
    SSA_COPY("any: T T"),
    ANNOTATION("any: T T ..."),
    PTR_ANNOTATION("any: T T ..."),
    VAR_ANNOTATION("void ..."),
    DONOTHING("void"),
    SIDEEFFECT("void"),
    FAKE_USE("void ..."),
    PSEUDOPROBE("void ..."),
    NOALIAS_SCOPE_DECL("experimental.noalias.scope.decl", "void metadata"),
    WIDENABLE_CONDITION("experimental.widenable.condition", "i1"),
    ALLOW_RUNTIME_CHECK("i1 any"),
    ALLOW_UBSAN_CHECK("i1 any"),

    // Inlay's own: a copy that counts as an effect. No pass sees through it, drops it or moves it.
    PIN("inlay.pin", "any: T T"),

    // Debug intrinsics. The reader drops their calls, as it drops debug records.
    DBG("void ..."),

    // Vectors.
    VECTOR_REDUCE_ADD("intvector: lane T"),
    VECTOR_REDUCE_MUL("intvector: lane T"),
    VECTOR_REDUCE_AND("intvector: lane T"),
    VECTOR_REDUCE_OR("intvector: lane T"),
    VECTOR_REDUCE_XOR("intvector: lane T"),
    VECTOR_REDUCE_SMAX("intvector: lane T"),
    VECTOR_REDUCE_SMIN("intvector: lane T"),
    VECTOR_REDUCE_UMAX("intvector: lane T"),
    VECTOR_REDUCE_UMIN("intvector: lane T"),
    STEPVECTOR("intvector: T"),
    GET_ACTIVE_LANE_MASK("intvector: T int int"),
    CTTZ_ELTS("experimental.cttz.elts", "intvector: int T #i1"),
    VECTOR_REDUCE_FADD("floatvector: lane lane T"),
    VECTOR_REDUCE_FMUL("floatvector: lane lane T"),
    VECTOR_REDUCE_FMAX("floatvector: lane T"),
    VECTOR_REDUCE_FMIN("floatvector: lane T"),
    VECTOR_REDUCE_FMAXIMUM("floatvector: lane T"),
    VECTOR_REDUCE_FMINIMUM("floatvector: lane T"),
    VECTOR_PARTIAL_REDUCE_ADD("intvector: T T any"),
    VECTOR_PARTIAL_REDUCE_FADD("floatvector: T T any"),
    VECTOR_EXTRACT_LAST_ACTIVE("vector: lane T mask lane"),
    VECTOR_SPLICE_LEFT("vector: T T T #i32"),
    VECTOR_SPLICE_RIGHT("vector: T T T #i32"),
    VECTOR_REVERSE("vector: T T"),
    VECTOR_SPLICE("vector: T T T #i32"),
    VECTOR_EXTRACT("vector: any T #i64"),
    VECTOR_INSERT("vector: T T any #i64"),
    VECTOR_INTERLEAVE2("vector: any T T"),
    VECTOR_DEINTERLEAVE2("vector: {T,T} any"),

    // Masked accesses, as of LLVM 22: the alignment is an attribute of the pointer. The reader upgrades older calls.
    MASKED_LOAD("vector: T ptr mask T"),
    MASKED_EXPANDLOAD("vector: T ptr mask T"),
    MASKED_STORE("vector: void T ptr mask"),
    MASKED_COMPRESSSTORE("vector: void T ptr mask"),
    MASKED_GATHER("vector: T ptrs mask T"),
    MASKED_SCATTER("vector: void T ptrs mask"),

    // Vector predication. The last argument is the number of active lanes.
    VP_LOAD("vector: T ptr mask i32"),
    VP_STORE("vector: void T ptr mask i32"),
    VP_GATHER("vector: T ptrs mask i32"),
    VP_SCATTER("vector: void T ptrs mask i32"),
    VP_STRIDED_LOAD("vector: T ptr int mask i32"),
    VP_STRIDED_STORE("vector: void T ptr int mask i32"),
    VP_SELECT("vector: T mask T T i32"),
    VP_MERGE("vector: T mask T T i32"),
    VP_SPLAT("vector: T lane mask i32"),
    VP_REVERSE("vector: T T mask i32"),
    VP_REDUCE("vector: lane lane T mask i32"),

    // Any other llvm.vp.NAME, and llvm.experimental.constrained.NAME. Preparation rewrites both to plain operations.
    VP("any ..."),
    CONSTRAINED("experimental.constrained", "any ..."),

    // Garbage collection and patching.
    GC_STATEPOINT("experimental.gc.statepoint", "token #i64 #i32 ptr #i32 #i32 ..."),
    GC_RESULT("experimental.gc.result", "any token"),
    GC_RELOCATE("experimental.gc.relocate", "any token #i32 #i32"),
    GC_GET_POINTER_BASE("experimental.gc.get.pointer.base", "ptr ptr"),
    GC_GET_POINTER_OFFSET("experimental.gc.get.pointer.offset", "i64 ptr"),
    STACKMAP("experimental.stackmap", "void #i64 #i32 ..."),
    PATCHPOINT("experimental.patchpoint", "any #i64 #i32 ptr #i32 ..."),
    DEOPTIMIZE("experimental.deoptimize", "any ..."),
    GCROOT("void ptr ptr"),
    GCREAD("ptr ptr ptr"),
    GCWRITE("void ptr ptr ptr"),

    // Copies and fills whose elements do not tear. The last argument is an element's size.
    MEMCPY_ELEMENT_UNORDERED_ATOMIC("void ptr ptr int #i32"),
    MEMMOVE_ELEMENT_UNORDERED_ATOMIC("void ptr ptr int #i32"),
    MEMSET_ELEMENT_UNORDERED_ATOMIC("void ptr i8 int #i32"),
    ;

    private static final Map<String, Intrinsic> BY_NAME = byName();

    private final String stem;
    private final String shape;

    Intrinsic(String shape) {
        this.stem = name().toLowerCase(Locale.ROOT).replace('_', '.');
        this.shape = shape;
    }

    Intrinsic(String stem, String shape) {
        this.stem = stem;
        this.shape = shape;
    }

    /** The name between {@code llvm.} and the type suffixes. */
    public String stem() {
        return stem;
    }

    public String shape() {
        return shape;
    }

    /** The full name of the variant for some overloaded types. */
    public String nameFor(List<Type> overloads) {
        StringBuilder name = new StringBuilder("llvm.").append(stem);
        for (Type overload : overloads) {
            Spelling.suffix(name.append('.'), overload);
        }
        return name.toString();
    }

    /** The intrinsic that a function called {@code llvm.SOMETHING} is, if any. */
    public static @Nullable Intrinsic named(String functionName) {
        String name = functionName.substring("llvm.".length());
        for (int end = name.length(); end > 0; end = name.lastIndexOf('.', end - 1)) {
            Intrinsic found = end > 64 ? null : BY_NAME.get(name.substring(0, end));
            if (found != null) {
                return found.isFamily() || areTypeSuffixes(name, end) ? found : null;
            }
        }
        return null;
    }

    /** Whether a call does nothing but compute numbers from its arguments. */
    public boolean isArithmetic() {
        return ordinal() <= CONVERT_FROM_FP16.ordinal();
    }

    /** Whether this is declared from {@code first} to {@code last}, as the members of a group are. */
    public boolean isBetween(Intrinsic first, Intrinsic last) {
        return ordinal() >= first.ordinal() && ordinal() <= last.ordinal();
    }

    /** Whether the stem is followed by the name of an operation, as in {@code llvm.vp.reduce.add}. */
    public boolean isFamily() {
        return this == VP || this == VP_REDUCE || this == CONSTRAINED || this == DBG;
    }

    /** Tells {@code memcpy.p0.p0.i64} from {@code memcpy.element.unordered.atomic}, which is another intrinsic. */
    private static boolean areTypeSuffixes(String name, int start) {
        int end = name.indexOf('.', start + 1);
        String first = name.substring(start, end < 0 ? name.length() : end);
        for (int index = 0; index < first.length(); index++) {
            if (Character.isDigit(first.charAt(index)) || first.charAt(index) == '_') {
                return true;
            }
        }
        return first.isEmpty() || first.equals(".void") || first.equals(".isVoid");
    }

    private static Map<String, Intrinsic> byName() {
        Map<String, Intrinsic> names = new HashMap<>(512);
        for (Intrinsic intrinsic : values()) {
            names.put(intrinsic.stem, intrinsic);
            if (intrinsic.stem.startsWith("v") || intrinsic == STEPVECTOR) {
                names.put("experimental.".concat(intrinsic.stem), intrinsic);
            }
        }
        names.put("flt.rounds", GET_ROUNDING);
        return names;
    }
}
