package dev.inlay.internal.ir.text;

import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.CallingConvention;
import dev.inlay.internal.ir.Comdat;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalAlias;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.GlobalVariable;
import dev.inlay.internal.ir.Limits;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.TypeRules;
import dev.inlay.internal.ir.requests.KeywordAttributes;
import dev.inlay.internal.ir.requests.ModuleRequests;
import dev.inlay.internal.ir.source.ConstantExpressions;
import dev.inlay.internal.ir.source.IntrinsicUpgrade;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.IntList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads variables, aliases and the headers of functions. */
final class GlobalParser {
    private static final GlobalValue.Linkage[] LINKAGES = GlobalValue.Linkage.values();
    private static final GlobalValue.Visibility[] VISIBILITIES = GlobalValue.Visibility.values();

    /** Where a function's braces are, and its parameters' names; -1 for a parameter without one. */
    record BodyText(int start, int end, int[] parameterNames) {}

    private final Lexer lexer;
    private final ModuleScope symbols;
    private final TypeParser types;
    private final ConstantParser constants;
    private final AttributeParser attributes;
    private final GlobalMetadata metadata;
    private final IntList parameterNames = new IntList();

    GlobalParser(Lexer lexer, ModuleScope symbols, TypeParser types, AttributeParser attributes) {
        this.lexer = lexer;
        this.symbols = symbols;
        this.types = types;
        this.constants = new ConstantParser(lexer, symbols, types);
        this.attributes = attributes;
        this.metadata = new GlobalMetadata(lexer, symbols.outline, constants);
    }

    /** Reads a variable or alias up to its value, which may need the types of later ones. Says whether it has one. */
    boolean head(GlobalValue global) {
        lexer.next();
        lexer.expect('=');
        boolean external = lexer.is("external") || lexer.is("extern_weak");
        linkage(global);
        threadLocal(global);
        unnamedAddress(global);
        global.setType(symbols.module.types().pointer(lexer.addressSpace()));
        boolean initializedOutside = lexer.accept("externally_initialized");
        if (global instanceof GlobalVariable variable) {
            variable.setExternallyInitialized(initializedOutside);
            variable.setConstant(lexer.is("constant"));
            if (!lexer.accept("constant") && !lexer.accept("global")) {
                throw lexer.expected("'global', 'constant', 'alias' or 'ifunc'");
            }
            global.setValueType(external ? types.value() : types.sized());
            return !external;
        }
        lexer.expect(((GlobalAlias) global).isIfunc() ? "ifunc" : "alias");
        global.setValueType(types.any());
        lexer.expect(',');
        return true;
    }

    void value(GlobalValue global) {
        if (global instanceof GlobalVariable variable) {
            variable.setInitializer(constants.constant(global.valueType()));
            return;
        }
        int position = lexer.position;
        Constant target = lexer.word.opcode != null ? constants.expression() : constants.typed();
        global.setType(target.type());
        ((GlobalAlias) global).setTarget(ConstantExpressions.aliasTarget(target, position));
    }

    /** Reads what follows the value of a variable or alias. */
    void tail(GlobalValue global) {
        while (lexer.accept(',') || lexer.accept(Scanner.ATTACHMENT)) {
            if (lexer.token == Scanner.METADATA) {
                metadata.attachment(global);
            } else if (lexer.accept("code_model")) {
                codeModel();
            } else if (lexer.word.text.contains("sanitize_")) {
                KeywordAttributes.TABLE.check(lexer.word.text, "", lexer.position);
                lexer.next();
            } else if (!placement(global)) {
                throw lexer.expected("'section', 'comdat', 'align' or metadata");
            }
        }
        Attributes own = attributes.list();
        if (global instanceof GlobalVariable variable) {
            variable.setAttributes(own);
        }
    }

    private void codeModel() {
        int position = lexer.position;
        ModuleRequests.checkCodeModel(lexer.string(), position);
    }

    /** Reads a function's header, and passes over its body if it has one. */
    @Nullable
    BodyText function(Function function) {
        lexer.next();
        while (lexer.token == Scanner.METADATA) {
            metadata.attachment(function);
        }
        linkage(function);
        function.setSignature(signature(function));
        trailer(function);
        if (!function.hasBody()) {
            return null;
        }
        lexer.require('{', "'{' to start the function's body");
        int start = lexer.position;
        int end = symbols.outline.braces.get(start, -1);
        if (end < 0) {
            throw lexer.error("the brackets before this body do not match");
        }
        lexer.seek(end);
        return new BodyText(start, end, parameterNames.toArray());
    }

    private Signature signature(Function function) {
        CallingConvention convention = attributes.convention();
        Attributes result = attributes.list();
        int resultPosition = lexer.position;
        Type resultType = types.any();
        TypeRules.requireResult(resultType, resultPosition);
        lexer.require(Scanner.GLOBAL, "the function's name");
        lexer.next();
        List<Attributes> parameters = new ArrayList<>();
        Type type = parameters(resultType, parameters);
        unnamedAddress(function);
        if (lexer.addressSpace() != 0) {
            throw new CompileError(function.position(), "functions outside address space 0 are not supported");
        }
        Attributes own = attributes.list();
        if (own.alignment() > Limits.ALIGNMENT) {
            throw new CompileError(function.position(), "a function's alignment must be at most " + Limits.ALIGNMENT);
        }
        function.setAlignment(own.alignment());
        Signature signature =
                new Signature(type, convention, own.alignment() == 0 ? own : own.withAlignment(0), result, parameters);
        return IntrinsicUpgrade.ofDeclaration(function.intrinsic(), signature, symbols.module.types());
    }

    private Type parameters(Type result, List<Attributes> parameterAttributes) {
        lexer.expect('(');
        parameterNames.clear();
        List<Type> parameters = new ArrayList<>();
        while (lexer.hasItem(parameters.isEmpty(), ')')) {
            if (lexer.accept("...")) {
                lexer.expect(')');
                return symbols.module.types().function(result, parameters, true);
            }
            parameters.add(types.value());
            parameterAttributes.add(attributes.list());
            parameterNames.add(lexer.token == Scanner.LOCAL ? lexer.position : -1);
            lexer.accept(Scanner.LOCAL);
        }
        return symbols.module.types().function(result, parameters, false);
    }

    private void trailer(Function function) {
        while (lexer.token != '{') {
            if (lexer.token == Scanner.METADATA && function.hasBody()) {
                boolean debug = lexer.nameIs("dbg");
                int id = metadata.attachment(function);
                function.setDebugId(debug ? id : function.debugId());
            } else if (lexer.accept("gc")) {
                function.setGc(lexer.string());
            } else if (lexer.accept("prefix")) {
                function.setPrefix(data());
            } else if (lexer.accept("prologue")) {
                function.setPrologue(data());
            } else if (lexer.accept("personality")) {
                function.setPersonality(data());
            } else if (!placement(function)) {
                return;
            }
        }
    }

    private Constant data() {
        return constants.constant(types.sized());
    }

    private boolean placement(GlobalValue global) {
        if (lexer.accept("align")) {
            global.setAlignment(lexer.alignment());
        } else if (lexer.accept("section")) {
            section(global);
        } else if (lexer.is("comdat")) {
            comdat(global);
        } else if (lexer.is("partition")) {
            throw lexer.unsupported("partitions are");
        } else {
            return false;
        }
        return true;
    }

    private void section(GlobalValue global) {
        int position = lexer.position;
        String name = lexer.string();
        if (name.indexOf(0) >= 0) {
            throw new CompileError(position, "a section's name cannot hold a zero byte");
        }
        if (!name.isEmpty()) {
            global.setSection(name);
        }
    }

    private void comdat(GlobalValue global) {
        int position = lexer.position;
        lexer.next();
        String name = global.name();
        if (lexer.accept('(')) {
            lexer.require(Scanner.COMDAT, "the name of a comdat");
            name = ModuleReader.symbolName(lexer);
            lexer.next();
            lexer.expect(')');
        }
        Comdat comdat = symbols.module.comdats().get(name);
        if (comdat == null) {
            throw new CompileError(position, "use of undefined comdat " + Spelling.name("$", name));
        }
        global.setComdat(comdat);
    }

    private void linkage(GlobalValue global) {
        GlobalValue.Linkage linkage = lexer.accept(LINKAGES);
        if (linkage != null) {
            global.setLinkage(linkage);
        }
        global.setDsoLocal(!lexer.accept("dso_preemptable") && lexer.accept("dso_local"));
        GlobalValue.Visibility visibility = lexer.accept(VISIBILITIES);
        if (visibility != null) {
            global.setVisibility(visibility);
        }
        if (!lexer.accept("dllimport")) {
            lexer.accept("dllexport");
        }
    }

    private void threadLocal(GlobalValue global) {
        if (!lexer.accept("thread_local")) {
            return;
        }
        global.setTlsModel(GlobalValue.TlsModel.GENERAL_DYNAMIC);
        if (lexer.accept('(')) {
            global.setTlsModel(
                    switch (lexer.word.text) {
                        case "localdynamic" -> GlobalValue.TlsModel.LOCAL_DYNAMIC;
                        case "initialexec" -> GlobalValue.TlsModel.INITIAL_EXEC;
                        case "localexec" -> GlobalValue.TlsModel.LOCAL_EXEC;
                        default -> throw lexer.expected("'localdynamic', 'initialexec' or 'localexec'");
                    });
            lexer.next();
            lexer.expect(')');
        }
    }

    private void unnamedAddress(GlobalValue global) {
        global.setUnnamedAddr(!lexer.accept("local_unnamed_addr") && lexer.accept("unnamed_addr"));
    }
}
