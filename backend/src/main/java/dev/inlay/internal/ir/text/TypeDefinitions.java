package dev.inlay.internal.ir.text;

import dev.inlay.internal.ir.Limits;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.source.TypeNesting;
import dev.inlay.internal.support.CompileError;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a module's named types, and makes sure that none contains itself or is nested too deeply. */
final class TypeDefinitions {
    private final Lexer lexer;
    private final ModuleScope symbols;
    private final TypeParser parser;
    private final List<Definition> definitions = new ArrayList<>();

    /** A definition; {@code struct} is null if it only gives another name to some type. */
    private record Definition(
            Outline.Entity entity, int entry, @Nullable Type struct) {}

    TypeDefinitions(Lexer lexer, ModuleScope symbols, TypeParser parser) {
        this.lexer = lexer;
        this.symbols = symbols;
        this.parser = parser;
    }

    void read() {
        for (Outline.Entity entity : symbols.outline.entities) {
            if (entity.kind == Outline.Kind.TYPE) {
                declare(entity);
            }
        }
        for (Definition definition : definitions) {
            define(definition);
        }
        TypeNesting nesting = new TypeNesting();
        for (Definition definition : definitions) {
            lexer.restart(definition.entity.start);
            nesting.check(symbols.type(lexer), lexer.position);
        }
    }

    private void declare(Outline.Entity entity) {
        lexer.restart(entity.start);
        int entry = symbols.addType(lexer);
        String name = lexer.isNumbered() ? "__unnamed_".concat(lexer.name()) : lexer.name();
        lexer.next();
        lexer.expect('=');
        lexer.expect("type");
        entity.resume = lexer.position;
        Type struct = null;
        if (lexer.token == '{' || lexer.is("opaque") || (lexer.token == '<' && lexer.isFollowedBy('{'))) {
            struct = symbols.module.types().newNamedStruct(name);
            symbols.setType(entry, struct);
        }
        definitions.add(new Definition(entity, entry, struct));
    }

    private void define(Definition definition) {
        lexer.restart(definition.entity.resume);
        Type struct = definition.struct;
        if (struct == null) {
            Type other = parser.any();
            if (other.isAggregate() && other.name() == null) {
                other = shallow(other, definition.entity.start);
            }
            symbols.setType(definition.entry, other);
        } else if (lexer.accept('<')) {
            struct.define(parser.fields(), true);
            lexer.expect('>');
        } else if (!lexer.accept("opaque")) {
            struct.define(parser.fields(), false);
        }
        if (lexer.position != definition.entity.end) {
            throw Outline.notAnEntity(lexer);
        }
    }

    /** A type with a second name is spelled out in messages, so a chain of such names must not make it huge. */
    private static Type shallow(Type type, int position) {
        if (type.toString().length() > 16 * Limits.NESTING) {
            throw new CompileError(position, "this type is too complex to be given a second name");
        }
        return type;
    }
}
