package dev.inlay.internal.ir.text;

import dev.inlay.dsl.internal.table.Header;
import dev.inlay.internal.ir.Comdat;
import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalAlias;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.GlobalVariable;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.ir.source.BodyReader;
import dev.inlay.internal.ir.source.MetadataTable;
import dev.inlay.internal.ir.source.ModuleMetadata;
import dev.inlay.internal.ir.source.ModuleSource;
import dev.inlay.internal.ir.text.GlobalParser.BodyText;
import dev.inlay.internal.ir.text.Outline.Entity;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.Place;
import dev.inlay.internal.support.Source;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A file of IR text. Its positions are byte offsets. */
public final class ModuleReader implements ModuleSource {
    private final Source source;
    private final Lexer lexer;
    private @Nullable Outline skimmed;
    private String triple = "";
    private int triplePosition = CompileError.NO_POSITION;
    private String fileName = "";
    private @Nullable DataLayout layout;
    private int layoutPosition = CompileError.NO_POSITION;
    private boolean keepsOptimizerFacts;
    private @Nullable ModuleScope symbols;
    private @Nullable BodyText[] bodies = new BodyText[0];

    public ModuleReader(Source source) {
        this.source = source;
        lexer = new Lexer(source.bytes());
    }

    @Override
    public Header header() {
        outline();
        return new Header(triple, triplePosition, layoutPosition);
    }

    @Override
    public void keepOptimizerFacts() {
        keepsOptimizerFacts = true;
    }

    @Override
    public IrModule read(String defaultLayout) {
        Outline outline = outline();
        IrModule module = new IrModule(triple, layout != null ? layout : new DataLayout(defaultLayout));
        module.setSourceFileName(fileName);
        ModuleScope names = new ModuleScope(module, outline, keepsOptimizerFacts);
        symbols = names;
        TypeParser types = new TypeParser(lexer, names);
        AttributeParser attributes = new AttributeParser(lexer, names, types);
        new TypeDefinitions(lexer, names, types).read();
        for (Entity entity : outline.entities) {
            declare(entity, names, attributes);
        }
        findAddressedBlocks(names);
        readGlobals(new GlobalParser(lexer, names, types, attributes), module);
        return module;
    }

    @Override
    public BodyReader newBodyReader() {
        return new BodyParser(source.bytes(), Objects.requireNonNull(symbols), bodies);
    }

    @Override
    public int bodySize(Function function) {
        BodyText body = function.hasBody() ? bodies[function.index()] : null;
        return body == null ? 0 : body.end() - body.start();
    }

    @Override
    public Place describe(int position) {
        return source.describe(position);
    }

    @Override
    public byte[] reproducer() {
        return source.bytes();
    }

    @Override
    public byte[] reproducer(Function kept) {
        StringBuilder out = new StringBuilder();
        String text = new String(source.bytes(), StandardCharsets.ISO_8859_1);
        int copied = 0;
        for (Function function : Objects.requireNonNull(symbols).module.functions()) {
            BodyText body = function.hasBody() ? bodies[function.index()] : null;
            if (body != null && function != kept && function.addressedBlocks().isEmpty()) {
                out.append(text, copied, body.start()).append("{ unreachable }");
                copied = body.end();
            }
        }
        return out.append(text, copied, text.length()).toString().getBytes(StandardCharsets.ISO_8859_1);
    }

    /** The symbol that the lexer's current name stands for. */
    static String symbolName(Lexer lexer) {
        String name = lexer.name();
        if (lexer.isNumbered()) {
            return "__unnamed_".concat(name);
        }
        return Spelling.symbol(name);
    }

    /** Skims the file when first asked, and reads what it says of its target. */
    private Outline outline() {
        if (skimmed == null) {
            refuseUtf16(source.bytes());
            skimmed = new Outline(lexer, source.textStart());
            for (Entity entity : skimmed.entities) {
                if (entity.kind == Outline.Kind.TARGET) {
                    lexer.restart(entity.start);
                    target();
                    requireEnd(entity);
                }
            }
        }
        return skimmed;
    }

    private static void refuseUtf16(byte[] bytes) {
        String start = new String(bytes, 0, Math.min(bytes.length, 4), StandardCharsets.ISO_8859_1);
        if (start.startsWith("\377\376") || start.startsWith("\376\377")) {
            throw new CompileError(CompileError.NO_POSITION, "this is UTF-16 text; save it as UTF-8");
        }
    }

    private void target() {
        boolean named = lexer.accept("source_filename");
        if (!named) {
            lexer.next();
        }
        boolean isTriple = !named && lexer.accept("triple");
        if (!named && !isTriple && !lexer.accept("datalayout")) {
            throw lexer.expected("'triple' or 'datalayout'");
        }
        lexer.expect('=');
        int position = lexer.position;
        String value = lexer.string();
        if (named) {
            fileName = value;
        } else if (isTriple) {
            triple = value;
            triplePosition = position;
        } else if (!value.isEmpty()) {
            setLayout(value, position);
        }
    }

    private void setLayout(String text, int position) {
        try {
            layout = new DataLayout(text);
            layoutPosition = position;
        } catch (IllegalArgumentException malformed) {
            throw new CompileError(position, String.valueOf(malformed.getMessage()));
        }
    }

    /** Reads an entity that refers to no global, and gives a global its name. */
    private void declare(Entity entity, ModuleScope names, AttributeParser attributes) {
        lexer.restart(entity.start);
        switch (entity.kind) {
            case VARIABLE, ALIAS, IFUNC, FUNCTION -> {
                declareGlobal(entity, names);
                return;
            }
            case ASSEMBLY -> assembly(names.module);
            case COMDAT -> comdat(names.module);
            case ATTRIBUTES -> attributeGroup(names, attributes);
            case NAMED_METADATA -> namedMetadata(names.module);
            default -> {
                return;
            }
        }
        requireEnd(entity);
    }

    private void declareGlobal(Entity entity, ModuleScope names) {
        boolean defined = lexer.is("define");
        if (entity.kind == Outline.Kind.FUNCTION) {
            if (entity.name < 0) {
                throw lexer.error("expected a function's name, such as '@main', after " + lexer.describe());
            }
            lexer.seek(entity.name);
        }
        String name = symbolName(lexer);
        GlobalValue global = switch (entity.kind) {
            case FUNCTION -> new Function(name, lexer.position);
            case VARIABLE -> new GlobalVariable(name, lexer.position);
            default -> new GlobalAlias(name, lexer.position, entity.kind == Outline.Kind.IFUNC);
        };
        if (global instanceof Function function) {
            function.setHasBody(defined);
        }
        names.addGlobal(lexer, global);
        entity.global = global;
    }

    private void assembly(IrModule module) {
        lexer.next();
        lexer.expect("asm");
        int position = lexer.position;
        module.addAssembly(lexer.string(), position);
    }

    private void comdat(IrModule module) {
        int position = lexer.position;
        String name = symbolName(lexer);
        lexer.next();
        lexer.expect('=');
        lexer.expect("comdat");
        Comdat.Selection selection = lexer.accept(Comdat.Selection.values());
        if (selection == null) {
            throw lexer.expected("a selection kind such as 'any'");
        }
        if (module.comdats().put(name, new Comdat(name, selection, position)) != null) {
            throw new CompileError(position, "comdat " + Spelling.name("$", name) + " is defined twice");
        }
    }

    private void attributeGroup(ModuleScope names, AttributeParser attributes) {
        lexer.next();
        if (lexer.token != Scanner.HASH || !lexer.isNumbered()) {
            throw lexer.expected("a group's number, such as '#0'");
        }
        int number = lexer.nameHash;
        lexer.next();
        lexer.expect('=');
        lexer.expect('{');
        names.addGroup(number, attributes.list());
        lexer.require('}', "an attribute or '}'");
        lexer.next();
    }

    private void namedMetadata(IrModule module) {
        String name = lexer.name();
        lexer.next();
        lexer.expect('=');
        int position = lexer.position;
        MetadataParser.skipInlineNode(lexer);
        if (ModuleMetadata.NAMES.contains(name)) {
            MetadataParser parser = new MetadataParser(source.bytes(), outline());
            MetadataTable shared = new SharedMetadata(source.bytes(), outline());
            for (Object item : parser.at(position).values()) {
                ModuleMetadata.add(module, name, parser.resolve(item), shared);
            }
        }
    }

    /** A body must know which of its blocks others refer to. Malformed references are reported where they are read. */
    private void findAddressedBlocks(ModuleScope names) {
        for (int index = 0; index < names.outline.blockAddresses.size(); index++) {
            lexer.restart(names.outline.blockAddresses.get(index));
            if (lexer.accept('(')
                    && lexer.token == Scanner.GLOBAL
                    && names.findGlobal(lexer) instanceof Function function) {
                lexer.next();
                if (lexer.accept(',') && lexer.token == Scanner.LOCAL) {
                    names.addAddressedBlock(function, lexer);
                }
            }
        }
    }

    private void readGlobals(GlobalParser parser, IrModule module) {
        BitSet hasValue = new BitSet();
        for (Entity entity : outline().entities) {
            GlobalValue global = entity.global;
            if (global != null && entity.kind != Outline.Kind.FUNCTION) {
                lexer.restart(entity.start);
                hasValue.set(global.index(), parser.head(global));
                entity.resume = lexer.position;
            }
        }
        bodies = new BodyText[module.globals().size()];
        for (Entity entity : outline().entities) {
            GlobalValue global = entity.global;
            if (global instanceof Function function) {
                lexer.restart(entity.start);
                bodies[function.index()] = parser.function(function);
                requireEndOfFunction(entity, function);
            } else if (global != null) {
                lexer.restart(entity.resume);
                if (hasValue.get(global.index())) {
                    parser.value(global);
                }
                parser.tail(global);
                requireEnd(entity);
            }
        }
    }

    /** What follows a body that ends too early is no entity, but the fault is more likely in the body. */
    private void requireEndOfFunction(Entity entity, Function function) {
        if (lexer.position != entity.end && function.hasBody()) {
            newBodyReader().read(function);
        }
        requireEnd(entity);
    }

    private void requireEnd(Entity entity) {
        if (lexer.position != entity.end) {
            throw Outline.notAnEntity(lexer);
        }
    }
}
