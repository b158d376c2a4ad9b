package dev.inlay.internal.ir.text;

import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.CallingConvention;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Predicate;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.requests.KeywordAttributes;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A bare word of the input, with each meaning that is looked up often. A lexer makes one for each spelling. */
final class Word {
    private static final Map<String, Opcode> OPCODES = opcodes();
    private static final Map<String, Attribute> ATTRIBUTES = byKeyword(Attribute.values());

    /** Stands for every token that is not a word. */
    static final Word NONE = new Word("");

    /** Interned, so that the lexer can compare it with a literal by identity. */
    final String text;

    final @Nullable Opcode opcode;
    final @Nullable Attribute attribute;

    /** Whether it is an attribute that has no {@link #attribute} constant. */
    final boolean otherAttribute;

    final boolean convention;

    /** The {@link Flags} that the word sets on an instruction, or 0. */
    final int flags;

    /** The type that the word names, once the type parser has seen it. */
    @Nullable
    Type type;

    private @Nullable Predicate integerPredicate;
    private @Nullable Predicate floatPredicate;

    Word(String text) {
        this.text = text.intern();
        opcode = OPCODES.get(text);
        attribute = ATTRIBUTES.get(text);
        otherAttribute = attribute == null && KeywordAttributes.TABLE.find(text, "") != null;
        convention = !otherAttribute && (text.contains("cc") || CallingConvention.find(text) != null);
        flags = Flags.named(text);
    }

    @Nullable
    Predicate predicate(boolean floating) {
        if (integerPredicate == null && floatPredicate == null) {
            integerPredicate = constant(Predicate.values(), "");
            floatPredicate = constant(Predicate.values(), "F_");
        }
        return floating ? floatPredicate : integerPredicate;
    }

    /** The constant that is named after this word, if any. */
    <E extends Enum<E>> @Nullable E constant(E[] constants) {
        return constant(constants, "");
    }

    private <E extends Enum<E>> @Nullable E constant(E[] constants, String prefix) {
        for (E constant : constants) {
            String name = constant.name();
            if (name.length() == prefix.length() + text.length()
                    && name.startsWith(prefix)
                    && name.regionMatches(true, prefix.length(), text, 0, text.length())) {
                return constant;
            }
        }
        return null;
    }

    private static Map<String, Opcode> opcodes() {
        Map<String, Opcode> opcodes = new HashMap<>(128);
        for (Opcode opcode : Opcode.values()) {
            if (opcode.isInstruction()) {
                opcodes.putIfAbsent(opcode.keyword(), opcode);
            }
        }
        opcodes.put("ptrtoaddr", Opcode.PTRTOINT);
        return opcodes;
    }

    private static <E extends Enum<E>> Map<String, E> byKeyword(E[] constants) {
        Map<String, E> map = new HashMap<>(128);
        for (E constant : constants) {
            map.put(Spelling.keyword(constant), constant);
        }
        return map;
    }
}
