package dev.inlay.internal.ir.text;

import dev.inlay.internal.ir.Keywords;
import dev.inlay.internal.ir.Limits;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.TypeRules;
import dev.inlay.internal.ir.Types;
import dev.inlay.internal.support.CompileError;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads types. */
final class TypeParser {
    private final Lexer lexer;
    private final ModuleScope symbols;
    private final Types types;
    private @Nullable Type pointee;

    TypeParser(Lexer lexer, ModuleScope symbols) {
        this.lexer = lexer;
        this.symbols = symbols;
        this.types = symbols.module.types();
    }

    /** Any type, void and function types included. */
    Type any() {
        int position = lexer.position;
        Type type = lexer.word.type;
        if (type != null) {
            lexer.next();
        } else {
            type = base();
        }
        pointee = null;
        boolean suffixed = lexer.token == '*' || lexer.token == '(' || lexer.is("addrspace");
        return suffixed ? suffixes(type, position) : type;
    }

    /** The type of a value. */
    Type value() {
        int position = lexer.position;
        Type type = any();
        if (type.isVoid() || type.isFunction() || type == Type.LABEL) {
            throw new CompileError(position, "expected the type of a value, but found " + type);
        }
        return type;
    }

    /** A type that can be stored in memory. */
    Type sized() {
        int position = lexer.position;
        Type type = any();
        TypeRules.requireSized(type, symbols.module.layout(), position);
        return type;
    }

    /** What the last type pointed to, if it was written as a typed pointer. */
    @Nullable
    Type pointee() {
        return pointee;
    }

    /** The fields of a struct, from its opening brace to its closing one. */
    List<Type> fields() {
        lexer.expect('{');
        List<Type> fields = new ArrayList<>();
        while (lexer.hasItem(fields.isEmpty(), '}')) {
            fields.add(member());
        }
        return fields;
    }

    private Type base() {
        if (lexer.token == Scanner.WORD || lexer.token == Scanner.LOCAL) {
            Type type = lexer.token == Scanner.WORD ? named(lexer.word) : symbols.type(lexer);
            lexer.next();
            return type;
        }
        lexer.enter();
        Type type = switch (lexer.token) {
            case '[' -> array();
            case '{' -> types.struct(fields(), false);
            case '<' -> vectorOrPackedStruct();
            default -> throw lexer.expected("a type");
        };
        lexer.leave();
        return type;
    }

    private Type named(Word word) {
        Type type = switch (word.text) {
            case "ptr" -> Type.PTR;
            case "void" -> Type.VOID;
            case "label" -> Type.LABEL;
            case "token" -> Type.TOKEN;
            case "metadata" -> Type.METADATA;
            case "half" -> Type.HALF;
            case "bfloat" -> Type.BFLOAT;
            case "float" -> Type.FLOAT;
            case "double" -> Type.DOUBLE;
            case "fp128" -> Type.FP128;
            case Keywords.FP80 -> Type.FP80;
            case Keywords.DOUBLE_DOUBLE, Keywords.MMX, Keywords.AMX ->
                throw lexer.unsupported("the type " + word.text + " is");
            case "target" -> throw lexer.unsupported("target extension types are");
            default -> integer(word.text);
        };
        word.type = type;
        return type;
    }

    private Type integer(String spelling) {
        long bits = 0;
        for (int index = 1; index < spelling.length() && bits >= 0; index++) {
            char digit = spelling.charAt(index);
            bits = Scanner.isDigit(digit) ? Math.min(bits * 10 + digit - '0', Integer.MAX_VALUE) : -1;
        }
        if (spelling.charAt(0) != 'i' || bits <= 0) {
            throw lexer.expected("a type");
        }
        if (bits > Limits.INTEGER_BITS) {
            throw lexer.error(spelling + " is wider than the limit of " + Limits.INTEGER_BITS + " bits");
        }
        return types.integer((int) bits);
    }

    private Type array() {
        lexer.next();
        lexer.splitLength();
        long length = lexer.unsigned(Long.MAX_VALUE, "the length of the array");
        lexer.expect("x");
        Type element = member();
        lexer.expect(']');
        return types.array(element, length);
    }

    private Type member() {
        int position = lexer.position;
        Type type = value();
        TypeRules.requireMember(type, position);
        return type;
    }

    private Type vectorOrPackedStruct() {
        lexer.next();
        Type type = lexer.token == '{' ? types.struct(fields(), true) : vector();
        lexer.expect('>');
        return type;
    }

    private Type vector() {
        if (lexer.is("vscale")) {
            throw lexer.unsupported("scalable vectors (vscale) are");
        }
        lexer.splitLength();
        if (lexer.token == Scanner.INTEGER && (lexer.integer < 1 || lexer.integer > Limits.VECTOR_LANES)) {
            throw lexer.error("a vector has from 1 to " + Limits.VECTOR_LANES + " lanes, not " + lexer.integer);
        }
        int lanes = (int) lexer.unsigned(Limits.VECTOR_LANES, "the length of the vector");
        lexer.expect("x");
        int position = lexer.position;
        Type element = any();
        TypeRules.requireVector(element, lanes, position);
        return types.vector(element, lanes);
    }

    private Type suffixes(Type base, int position) {
        Type type = base;
        while (true) {
            if (lexer.token == '(') {
                type = function(type, position);
                pointee = null;
            } else if (lexer.token == '*' || lexer.is("addrspace")) {
                int space = lexer.addressSpace();
                if (!type.isPointer() || lexer.token == '*') {
                    lexer.expect('*');
                    pointee = type;
                }
                type = types.pointer(space);
            } else {
                return type;
            }
        }
    }

    private Type function(Type result, int position) {
        TypeRules.requireResult(result, position);
        lexer.enter();
        lexer.next();
        List<Type> parameters = new ArrayList<>();
        boolean variadic = false;
        while (!variadic && lexer.hasItem(parameters.isEmpty(), ')')) {
            variadic = lexer.accept("...");
            if (variadic) {
                lexer.expect(')');
            } else {
                parameters.add(value());
            }
        }
        lexer.leave();
        return types.function(result, parameters, variadic);
    }
}
