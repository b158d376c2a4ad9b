package dev.inlay.internal.ir.text;

import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.TypeRules;
import dev.inlay.internal.support.CompileError;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads constants and checks them against their types. */
final class ConstantParser {
    private final Lexer lexer;
    private final ModuleScope symbols;
    private final TypeParser types;
    private @Nullable ExpressionParser expressions;

    ConstantParser(Lexer lexer, ModuleScope symbols, TypeParser types) {
        this.lexer = lexer;
        this.symbols = symbols;
        this.types = types;
    }

    /** A type and a constant of it. */
    Constant typed() {
        return constant(types.value());
    }

    Constant constant(Type type) {
        int position = lexer.position;
        if (!type.isSized() && type != Type.TOKEN) {
            throw lexer.error("there are no constants of type " + type);
        }
        Constant constant = switch (lexer.token) {
            case Scanner.INTEGER -> advance(Constant.Int.of(require(type.isInteger(), type), lexer.integer));
            case Scanner.NUMBER -> advance(NumberLiterals.value(lexer, type));
            case Scanner.GLOBAL -> Constant.GlobalRef.of(global());
            case Scanner.WORD -> keyword(type);
            case '[' -> members(require(type.isArray(), type), ']');
            case '{' -> members(require(type.isStruct() && !type.isPacked(), type), '}');
            case '<' -> type.isVector() ? members(type, '>') : packedStruct(type);
            default -> throw lexer.expected("a value of type " + type);
        };
        TypeRules.requireType(constant.type(), type, position);
        return constant;
    }

    /** A constant expression, which needs no type before it. */
    Constant expression() {
        if (expressions == null) {
            expressions = new ExpressionParser(lexer, symbols.module, types, this);
        }
        lexer.enter();
        Constant constant = expressions.read();
        lexer.leave();
        return constant;
    }

    private Type require(boolean fits, Type type) {
        if (!fits) {
            throw lexer.expected("a value of type " + type);
        }
        return type;
    }

    private Constant advance(Constant constant) {
        lexer.next();
        return constant;
    }

    private GlobalValue global() {
        GlobalValue global = symbols.global(lexer);
        if (global instanceof Function function && function.isIntrinsic()) {
            throw lexer.error("an intrinsic has no address, so " + global + " can only be called");
        }
        lexer.next();
        return global;
    }

    private Constant keyword(Type type) {
        if (lexer.word.opcode != null) {
            return expression();
        }
        return switch (lexer.word.text) {
            case "null" -> advance(new Constant.Null(require(type.isPointer(), type)));
            case "true" -> advance(Constant.Int.of(Type.I1, 1));
            case "false" -> advance(Constant.Int.of(Type.I1, 0));
            case "undef" -> advance(new Constant.Undef(type, false));
            case "poison" -> advance(new Constant.Undef(type, true));
            case "zeroinitializer" -> advance(Constant.zero(type));
            case "none" -> advance(Constant.zero(Type.TOKEN));
            case "c" -> bytes();
            case "splat" -> splat(require(type.isVector(), type));
            case "blockaddress" -> blockAddress();
            case "no_cfi", "dso_local_equivalent" -> markedGlobal();
            case "ptrauth" -> throw lexer.unsupported("ptrauth constants are");
            default -> throw lexer.expected("a value of type " + type);
        };
    }

    private Constant markedGlobal() {
        boolean local = lexer.is("dso_local_equivalent");
        lexer.next();
        GlobalValue global = global();
        return local ? new Constant.DsoLocalEquivalent(global.type(), global) : Constant.GlobalRef.of(global);
    }

    private Constant bytes() {
        lexer.next();
        String bytes = lexer.string();
        return new Constant.Bytes(symbols.module.types().array(Type.I8, bytes.length()), bytes);
    }

    private Constant splat(Type type) {
        lexer.next();
        lexer.expect('(');
        Constant value = member(type.element());
        lexer.expect(')');
        return new Constant.Splat(type, value);
    }

    private Constant blockAddress() {
        lexer.next();
        lexer.expect('(');
        if (!(symbols.global(lexer) instanceof Function function) || !function.hasBody()) {
            throw lexer.expected("a function that this module defines");
        }
        lexer.next();
        lexer.expect(',');
        lexer.require(Scanner.LOCAL, "the name of a block");
        ModuleScope.AddressedBlocks blocks = symbols.addressedBlocks(function);
        int id = blocks == null ? NameTable.ABSENT : blocks.names().find(lexer);
        if (id == NameTable.ABSENT) {
            throw lexer.unsupported("a comment between 'blockaddress' and its '(' is");
        }
        lexer.next();
        lexer.expect(')');
        return new Constant.BlockAddress(function.type(), function, id);
    }

    private Constant packedStruct(Type type) {
        require(type.isStruct() && type.isPacked(), type);
        lexer.next();
        lexer.require('{', "'{'");
        Constant constant = members(type, '}');
        lexer.expect('>');
        return constant;
    }

    private Constant members(Type type, char close) {
        int position = lexer.position;
        lexer.enter();
        lexer.next();
        List<Constant> members = new ArrayList<>((int) Math.min(type.length(), 1024));
        while (lexer.hasItem(members.isEmpty(), close)) {
            if (members.size() == type.length()) {
                throw lexer.error("too many elements for " + type);
            }
            members.add(member(type.member(members.size())));
        }
        if (members.size() != type.length()) {
            throw new CompileError(
                    position, "expected " + type.length() + " elements for " + type + ", but found " + members.size());
        }
        lexer.leave();
        return new Constant.Aggregate(type, members);
    }

    private Constant member(Type type) {
        int position = lexer.position;
        TypeRules.requireType(types.any(), type, position);
        return constant(type);
    }
}
