package dev.inlay.api.ir;

import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.built.Draft;
import dev.inlay.internal.ir.text.AttributeText;
import dev.inlay.internal.support.CompileError;
import org.jspecify.annotations.Nullable;

/** An attribute of a function, a call, a parameter or a result. Those without a constant here come from {@link #of}. */
public final class IrAttribute {
    /** What can have an attribute. */
    private enum Bearer {
        FUNCTION,
        INTEGER,
        POINTER,
        VALUE,
        ANYTHING
    }

    /** The function never returns. */
    public static final IrAttribute NO_RETURN = plain(Attribute.NORETURN, Bearer.FUNCTION);

    /** No exception leaves the function. */
    public static final IrAttribute NO_UNWIND = plain(Attribute.NOUNWIND, Bearer.FUNCTION);

    /** The function may return a second time, as {@code setjmp} does. */
    public static final IrAttribute RETURNS_TWICE = plain(Attribute.RETURNS_TWICE, Bearer.FUNCTION);

    /** The function is seldom called. */
    public static final IrAttribute COLD = plain(Attribute.COLD, Bearer.FUNCTION);

    /** The function is never inlined. */
    public static final IrAttribute NO_INLINE = plain(Attribute.NOINLINE, Bearer.FUNCTION);

    /** The function is inlined wherever {@code -O3} can. */
    public static final IrAttribute ALWAYS_INLINE = plain(Attribute.ALWAYSINLINE, Bearer.FUNCTION);

    /** No collection happens during the function, so a call of it needs no statepoint. */
    public static final IrAttribute GC_LEAF = quoted("gc-leaf-function", "");

    /** The integer is extended to a whole register with its sign. */
    public static final IrAttribute SIGN_EXTEND = plain(Attribute.SIGNEXT, Bearer.INTEGER);

    /** The integer is extended to a whole register with zeros. */
    public static final IrAttribute ZERO_EXTEND = plain(Attribute.ZEROEXT, Bearer.INTEGER);

    /** The value is passed in a register where the convention has a choice. */
    public static final IrAttribute IN_REGISTER = plain(Attribute.INREG, Bearer.VALUE);

    /** No other pointer reaches this one's memory. */
    public static final IrAttribute NO_ALIAS = plain(Attribute.NOALIAS, Bearer.POINTER);

    /** The pointer is not null. */
    public static final IrAttribute NON_NULL = plain(Attribute.NONNULL, Bearer.POINTER);

    private final Attributes attributes;
    private final Bearer bearer;

    private IrAttribute(Attributes attributes, Bearer bearer) {
        this.attributes = attributes;
        this.bearer = bearer;
    }

    /** {@code byval}: the callee gets a copy of what the pointer points to. */
    public static IrAttribute byValue(IrType type) {
        return new IrAttribute(Attributes.NONE.with(Attribute.BYVAL, type.sized()), Bearer.POINTER);
    }

    /** {@code sret}: the pointer is where the function's real result goes. */
    public static IrAttribute structReturn(IrType type) {
        return new IrAttribute(Attributes.NONE.with(Attribute.SRET, type.sized()), Bearer.POINTER);
    }

    /** {@code elementtype}: what a memory operand of inline assembly points to. */
    public static IrAttribute elementType(IrType type) {
        return new IrAttribute(Attributes.NONE.with(Attribute.ELEMENTTYPE, type.type), Bearer.POINTER);
    }

    /** {@code align}: the pointer is a multiple of a power of two. */
    public static IrAttribute aligned(long bytes) {
        return new IrAttribute(Attributes.NONE.withAlignment(Checks.alignment(bytes)), Bearer.POINTER);
    }

    /** Short for {@code of(name, "")}, as in {@code of("minsize")}. */
    public static IrAttribute of(String name) {
        return of(name, "");
    }

    /**
     * Any attribute, by LLVM's name for it. A keyword is the real attribute, with the value as its argument: {@code
     * of("memory", "read")}. Any other name is a quoted attribute: {@code of("frame-pointer", "all")}. A keyword that
     * cannot change Inlay's code is accepted, and left out of the text.
     *
     * @throws IllegalArgumentException if Inlay refuses the keyword, or the value does not suit it
     */
    public static IrAttribute of(String name, String value) {
        Attributes keyword = isWord(name) ? read(value.isEmpty() ? name : name + "(" + value + ")") : null;
        if (keyword == null) {
            return quoted(Checks.name(name), Spelling.raw(value));
        }
        Checks.require(keyword.type() == null, "expected byValue, structReturn or elementType for a type", name);
        return new IrAttribute(keyword, keyword.alignment() != 0 ? Bearer.POINTER : Bearer.ANYTHING);
    }

    static IrAttribute quoted(String name, String value) {
        return new IrAttribute(Attributes.quoted(name, value), Bearer.ANYTHING);
    }

    static Attributes ofFunction(IrAttribute[] all) {
        Attributes merged = Attributes.NONE;
        for (IrAttribute each : all) {
            Checks.require(
                    each.bearer == Bearer.FUNCTION || each.bearer == Bearer.ANYTHING,
                    "expected an attribute of a function",
                    "one of a parameter or result");
            merged = merged.merge(each.attributes);
        }
        return merged;
    }

    static Attributes ofValue(Type type, IrAttribute[] all) {
        Attributes merged = Attributes.NONE;
        for (IrAttribute each : all) {
            Checks.require(
                    each.bearer != Bearer.FUNCTION,
                    "expected an attribute of a parameter or result",
                    "one of a function");
            Checks.require(each.bearer != Bearer.INTEGER || type.isInteger(), "expected an integer type", type);
            Checks.require(each.bearer != Bearer.POINTER || type.scalar().isPointer(), "expected a pointer", type);
            Checks.require(!type.isVoid(), "expected a value", type);
            merged = merged.merge(each.attributes);
        }
        return merged;
    }

    private static IrAttribute plain(Attribute attribute, Bearer bearer) {
        return new IrAttribute(Attributes.NONE.with(attribute), bearer);
    }

    private static boolean isWord(String name) {
        for (int index = 0; index < name.length(); index++) {
            char letter = name.charAt(index);
            if ((letter < 'a' || letter > 'z') && letter != '_') {
                return false;
            }
        }
        return true;
    }

    private static @Nullable Attributes read(String text) {
        try {
            return AttributeText.read(text);
        } catch (CompileError error) {
            throw Draft.mistake(error);
        }
    }
}
