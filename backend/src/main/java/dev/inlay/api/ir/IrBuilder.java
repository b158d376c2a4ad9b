package dev.inlay.api.ir;

import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalAlias;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.GlobalVariable;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.built.Draft;
import dev.inlay.internal.ir.verify.Verifier;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.Place;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Builds one module. Unless it is told a {@link #target}, it can be compiled for any, and as often as wanted.
 *
 * <pre>{@code
 * IrBuilder module = new IrBuilder();
 * Procedure twice = module.procedure("twice", module.functionType(I32, I32));
 * Block entry = twice.newBlock();
 * entry.ret(entry.apply(Operator.ADD, twice.parameter(0), twice.parameter(0)));
 * Result result = Inlay.builder().build().compile("twice", module);
 * }</pre>
 */
public final class IrBuilder extends TypeMaker {
    private static final int NOWHERE = CompileError.NO_POSITION;

    final Verifier verifier = new Verifier();

    @Nullable
    SourceLocation location;

    private final Map<String, Procedure> procedures = new HashMap<>();
    private final Map<String, Variable> strings = new HashMap<>();

    /** An empty module. */
    public IrBuilder() {
        super(new Draft());
    }

    /**
     * Adds a function, exported and with the C calling convention. It is a declaration until it has a block. An
     * intrinsic is declared in the same way, under its full name.
     */
    public Procedure procedure(String name, IrType functionType) {
        Procedure procedure = new Procedure(this, add(new Function(symbol(name), NOWHERE), functionType.function()));
        procedures.put(name, procedure);
        return procedure;
    }

    /** Adds a variable with a constant as its first value. */
    public Variable variable(String name, Value initial, boolean exported) {
        initial.constantIn(draft);
        return external(name, initial.type())
                .initialize(initial)
                .linkage(exported ? Global.Linkage.EXTERNAL : Global.Linkage.INTERNAL);
    }

    /** Adds read-only data. */
    public Variable constant(String name, Value contents, boolean exported) {
        return variable(name, contents, exported).readOnly();
    }

    /** Declares a variable. It is another module's unless it is {@linkplain Variable#initialize initialised} later. */
    public Variable external(String name, IrType type) {
        return external(name, type, 0);
    }

    /** Declares a variable in any address space. */
    public Variable external(String name, IrType type, int addressSpace) {
        GlobalVariable variable = new GlobalVariable(symbol(name), NOWHERE);
        variable.setType(pointerType(addressSpace).type);
        return new Variable(this, add(variable, type.sized()));
    }

    /** The address of a read-only string: UTF-8, with a zero byte after it. */
    public Value string(String text) {
        Variable address = strings.get(text);
        if (address == null) {
            address = constant(
                    ".string." + strings.size(), bytes(text.concat("\0").getBytes(StandardCharsets.UTF_8)), false);
            strings.put(text, address);
        }
        return address;
    }

    /** A constant array of {@link IrType#I8}. */
    public Value bytes(byte[] contents) {
        return new Value(new Constant.Bytes(
                arrayType(IrType.I8, contents.length).type, new String(contents, StandardCharsets.ISO_8859_1)));
    }

    /** Adds a second name for a global that this module defines, or for an address {@linkplain Global#plus in one}. */
    public Alias alias(String name, IrType type, Value target) {
        return alias(
                new GlobalAlias(symbol(name), NOWHERE, false),
                type.type.isFunction() ? type.type : type.sized(),
                target);
    }

    /** Adds a function whose address {@code resolver} returns when the program is loaded. */
    public Alias ifunc(String name, IrType functionType, Procedure resolver) {
        return alias(new GlobalAlias(symbol(name), NOWHERE, true), functionType.function(), resolver);
    }

    /** Adds lines of assembly outside any function. */
    public IrBuilder assembly(String text) {
        draft.module.addAssembly(Spelling.raw(text), NOWHERE);
        return this;
    }

    /** Names the target that the module is for, as in {@code target triple}. */
    public IrBuilder target(String triple) {
        draft.triple = Spelling.raw(triple);
        return this;
    }

    /** Replaces the target's data layout, as in {@code target datalayout}. */
    public IrBuilder dataLayout(String layout) {
        draft.layout = layout.isEmpty() ? null : new DataLayout(layout);
        return this;
    }

    /** Sets the name of the source file that the object's symbol table has. */
    public IrBuilder sourceFileName(String name) {
        draft.module.setSourceFileName(Spelling.raw(name));
        return this;
    }

    /** Sets a module flag, such as {@code "PIE Level"} or {@code "Dwarf Version"}. */
    public IrBuilder flag(String name, int value) {
        draft.flags.put(Spelling.raw(name), (long) value);
        return this;
    }

    /** Sets a module flag whose value is a string, such as {@code "target-abi"}. */
    public IrBuilder flag(String name, String value) {
        draft.flags.put(Spelling.raw(name), Spelling.raw(value));
        return this;
    }

    /**
     * Says where in the user's source the globals and instructions that are added from now on come from; null for
     * nowhere. Diagnostics point there, and so does the line table.
     */
    public IrBuilder at(@Nullable SourceLocation newLocation) {
        location = newLocation;
        return this;
    }

    /** Short for {@code at(new SourceLocation(file, line, column))}. */
    public IrBuilder at(String file, int line, int column) {
        return at(new SourceLocation(file, line, column));
    }

    /**
     * Tells debuggers about the source. Without this they take it for C.
     *
     * @param dwarfName the language as DWARF spells it, such as {@code DW_LANG_Rust}
     * @param producer the front end's name and version
     */
    public IrBuilder language(String dwarfName, String producer) {
        Checks.require(dwarfName.matches("DW_LANG_\\w+"), "expected a name such as DW_LANG_C", dwarfName);
        draft.debug.setLanguage(dwarfName, Spelling.raw(producer));
        return this;
    }

    /**
     * The module as LLVM IR text, which LLVM accepts too.
     *
     * @throws IllegalStateException if a block has not been ended
     */
    public String text() {
        return draft.text();
    }

    /** The declaration of an intrinsic, which is added if it is new. */
    Procedure intrinsic(String name, Type function) {
        Checks.require(name.startsWith("llvm."), "expected a name that starts with llvm.", name);
        Procedure known = procedures.get(name);
        return known != null ? known : procedure(name, new IrType(function));
    }

    /** The current location, for something that cannot do without one. */
    SourceLocation requireLocation() {
        if (location == null) {
            throw new IllegalStateException("debug information needs a location: call IrBuilder.at first");
        }
        return location;
    }

    private Alias alias(GlobalAlias alias, Type type, Value target) {
        if (!(target.constantIn(draft) instanceof Constant.GlobalRef reference)) {
            throw new IllegalArgumentException("expected the address of a global, with or without an offset");
        }
        alias.setTarget(reference);
        alias.setType(reference.type());
        alias.setTlsModel(reference.global().tlsModel());
        return new Alias(this, add(alias, type));
    }

    /** A leading byte 1 only tells LLVM not to mangle the name. */
    private static String symbol(String name) {
        return Checks.name(name.startsWith("\1") ? name.substring(1) : name);
    }

    private <G extends GlobalValue> G add(G global, Type type) {
        Checks.require(draft.module.global(global.name()) == null, "expected a new name", global);
        global.setValueType(type);
        draft.module.add(global);
        if (location != null) {
            draft.debug.place(global, new Place(location.file(), location.line(), location.column(), null));
        }
        return global;
    }
}
