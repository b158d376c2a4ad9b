package dev.inlay.internal.ir.text;

import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.CallingConvention;
import dev.inlay.internal.ir.Limits;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.requests.KeywordAttributes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads calling conventions and lists of attributes. */
final class AttributeParser {

    private final Lexer lexer;
    private final ModuleScope symbols;
    private final TypeParser types;

    // The list being read.
    private long mask;
    private @Nullable Type type;
    private long alignment;
    private int stackAlignment;
    private long dereferenceable;
    private Map<String, String> strings = Map.of();

    AttributeParser(Lexer lexer, ModuleScope symbols, TypeParser types) {
        this.lexer = lexer;
        this.symbols = symbols;
        this.types = types;
    }

    /** The calling convention that comes next, or C. */
    CallingConvention convention() {
        String text = lexer.word.text;
        if (lexer.word.type != null || !lexer.word.convention) {
            return CallingConvention.C;
        }
        int position = lexer.position;
        lexer.next();
        if (text.equals("cc")) {
            return CallingConvention.of(
                    lexer.unsigned(Integer.MAX_VALUE, "the number of a calling convention"), position);
        }
        return CallingConvention.of(text, position);
    }

    /** Any attributes and attribute groups that come next. */
    Attributes list() {
        mask = 0;
        type = null;
        alignment = 0;
        stackAlignment = 0;
        dereferenceable = 0;
        strings = Map.of();
        Attributes groups = Attributes.NONE;
        while (true) {
            if (lexer.token == Scanner.HASH && lexer.isNumbered()) {
                groups = groups.merge(symbols.group(lexer.nameHash));
                lexer.next();
            } else if (lexer.token == Scanner.STRING) {
                quoted();
            } else if (lexer.token != Scanner.WORD || lexer.word.type != null || !keyword()) {
                break;
            }
        }
        boolean none = mask == 0 && alignment == 0 && stackAlignment == 0 && dereferenceable == 0 && strings.isEmpty();
        return none
                ? groups
                : groups.merge(new Attributes(mask, type, alignment, stackAlignment, dereferenceable, strings));
    }

    private void quoted() {
        String key = lexer.string();
        put(key, lexer.accept('=') ? lexer.string() : "");
    }

    private void put(String key, String value) {
        if (strings.isEmpty()) {
            strings = new LinkedHashMap<>();
        }
        strings.put(key, value);
    }

    private boolean keyword() {
        Word word = lexer.word;
        Attribute attribute = word.attribute;
        if (attribute == null && (!word.otherAttribute || keywordWithArgument())) {
            return word.otherAttribute;
        }
        if (attribute == null) {
            KeywordAttributes.TABLE.check(word.text, "", lexer.position);
        }
        lexer.next();
        mask |= attribute == null ? 0 : attribute.mask();
        if (attribute == Attribute.BYVAL || attribute == Attribute.SRET || attribute == Attribute.ELEMENTTYPE) {
            lexer.expect('(');
            type = attribute == Attribute.BYVAL ? types.sized() : types.any();
            lexer.expect(')');
        } else if (lexer.token == '(' && symbols.keepsOptimizerFacts && word.text.equals("dereferenceable")) {
            lexer.next();
            dereferenceable = lexer.unsigned(Long.MAX_VALUE, "a number of bytes");
            lexer.expect(')');
        } else if (lexer.token == '(' && symbols.keepsOptimizerFacts && word.text.equals("captures")) {
            captures();
        } else if (lexer.token == '(' && (attribute == null || attribute == Attribute.UWTABLE)) {
            lexer.skipGroup();
        }
        return true;
    }

    private void captures() {
        lexer.next();
        if (lexer.accept("none") && lexer.token == ')') {
            mask |= Attribute.NOCAPTURE.mask();
        }
        while (lexer.token == Scanner.WORD || lexer.token == Scanner.LABEL || lexer.token == ',') {
            lexer.next();
        }
        lexer.expect(')');
    }

    private boolean keywordWithArgument() {
        switch (lexer.word.text) {
            case "align" -> alignment = alignmentArgument(Limits.PROMISED_ALIGNMENT);
            case "alignstack" -> stackAlignment = (int) alignmentArgument(Limits.ALIGNMENT);
            case "memory" -> memoryEffects();
            case "allocsize" -> allocatedSize();
            default -> {
                return false;
            }
        }
        return true;
    }

    private long alignmentArgument(long most) {
        lexer.next();
        boolean parenthesised = !lexer.accept('=') && lexer.accept('(');
        long bytes = lexer.alignment(most);
        if (parenthesised) {
            lexer.expect(')');
        }
        return bytes;
    }

    private void allocatedSize() {
        lexer.next();
        lexer.expect('(');
        List<String> indexes = new ArrayList<>();
        while (lexer.hasItem(indexes.isEmpty(), ')')) {
            indexes.add(Long.toString(lexer.unsigned(Integer.MAX_VALUE, "the index of a parameter")));
        }
        put(Attributes.ALLOCSIZE, String.join(",", indexes));
    }

    private void memoryEffects() {
        lexer.next();
        lexer.expect('(');
        boolean reads = false;
        boolean writes = false;
        boolean beyondArguments = false;
        for (boolean first = true; lexer.hasItem(first, ')'); first = false) {
            boolean arguments = lexer.token == Scanner.LABEL && lexer.nameIs("argmem");
            lexer.accept(Scanner.LABEL);
            if (!lexer.accept("none")) {
                if (!lexer.is("read") && !lexer.is("write") && !lexer.is("readwrite")) {
                    throw lexer.expected("'none', 'read', 'write' or 'readwrite'");
                }
                reads |= !lexer.is("write");
                writes |= !lexer.is("read");
                beyondArguments |= !arguments;
                lexer.next();
            }
        }
        mask |= Attribute.maskOfMemory(reads, writes, beyondArguments);
    }
}
