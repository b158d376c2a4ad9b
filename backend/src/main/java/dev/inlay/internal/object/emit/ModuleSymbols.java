package dev.inlay.internal.object.emit;

import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalAlias;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.GlobalValue.Linkage;
import dev.inlay.internal.ir.GlobalValue.Visibility;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.object.image.Symbol.Binding;
import dev.inlay.internal.object.output.Output;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.LongIntMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The symbols that functions share. Threads may ask for them in any order, which never shows in the output. */
final class ModuleSymbols {
    private static final String CELL_PREFIX = "DW.ref.";

    private final IrModule module;
    private final String labelPrefix;
    private final Symbol[] globals;
    private final @Nullable Symbol[] localAliases;
    private final Map<String, Symbol> implicit = new TreeMap<>();
    private final Map<Integer, Symbol> cells = new TreeMap<>();
    private final Map<Long, Symbol> blockAddresses = new HashMap<>();

    ModuleSymbols(IrModule module, Machine machine, EmitOptions options) {
        this.module = module;
        labelPrefix = unusedPrefix(module, machine.platform().privatePrefix());
        globals = new Symbol[module.globals().size()];
        localAliases = new Symbol[globals.length];
        boolean mayBeShared = options.positionIndependent() && module.intFlag("PIE Level", 0) == 0;
        for (GlobalValue global : module.globals()) {
            globals[global.index()] = symbolFor(global);
            if (mayBeShared && needsLocalAlias(global)) {
                // Only a symbol that is known to be a function gets the bit.
                Symbol.Type type = machine.objectFiles().functionBit() != 0 ? typeOf(global) : Symbol.Type.NONE;
                localAliases[global.index()] = privateSymbol(global, generatedName(global, "_local"), type);
            }
        }
    }

    String labelPrefix() {
        return labelPrefix;
    }

    Symbol of(GlobalValue global) {
        return globals[global.index()];
    }

    /** The symbol through which instructions reach the global with this index. */
    Symbol forCode(int index) {
        Symbol alias = localAliases[index];
        return alias != null ? alias : globals[index];
    }

    /** Defines a global's symbols at the current place. */
    void define(GlobalValue global, Output out) {
        out.define(of(global));
        Symbol alias = localAliases[global.index()];
        if (alias != null) {
            out.define(alias);
        }
    }

    /** Defines a global's symbols by another's. */
    void defineAlias(GlobalValue global, GlobalValue target, long offset, Output out) {
        out.alias(of(global), of(target), offset);
        Symbol alias = localAliases[global.index()];
        if (alias != null) {
            out.alias(alias, of(target), offset);
        }
    }

    /** A routine or variable of the run-time libraries, which the module may declare or define itself. */
    Symbol library(String name) {
        GlobalValue own = module.global(name);
        return own != null && own.linkage() != Linkage.PRIVATE
                ? forCode(own.index())
                : implicit(name, Binding.GLOBAL, Symbol.Type.NONE, Visibility.DEFAULT);
    }

    /** A local symbol with a name of its own, unless the module has taken that name. */
    Symbol marker(String name) {
        return module.global(name) == null
                ? implicit(name, Binding.LOCAL, Symbol.Type.NONE, Visibility.DEFAULT)
                : Symbol.label(Symbol.NONE, "marker");
    }

    synchronized Symbol blockAddress(int function, int id) {
        Long key = LongIntMap.pair(function, id);
        Symbol label = blockAddresses.get(key);
        if (label == null) {
            label = Symbol.label(function, "address", id);
            blockAddresses.put(key, label);
        }
        return label;
    }

    /** A word of data that holds a global's address, for read-only tables that must not be relocated at load time. */
    synchronized Symbol cell(int index) {
        Symbol cell = cells.get(index);
        if (cell == null) {
            String name = sharedCellName(index);
            cell = name == null
                    ? Symbol.label(index, "cell")
                    : implicit(name, Binding.WEAK, Symbol.Type.OBJECT, Visibility.HIDDEN);
            cells.put(index, cell);
        }
        return cell;
    }

    synchronized void emitCells(Output out, int pointerBytes) {
        for (Map.Entry<Integer, Symbol> cell : cells.entrySet()) {
            String name = sharedCellName(cell.getKey());
            String section = name == null ? ".data.rel.ro" : ".data.rel.ro.".concat(name);
            out.enter(new Section(section, Section.Kind.BITS, Section.ALLOCATE | Section.WRITE, 0, name));
            out.align(pointerBytes);
            out.define(cell.getValue());
            out.address(globals[cell.getKey()], 0, pointerBytes);
            out.setSize(cell.getValue(), pointerBytes);
        }
    }

    synchronized List<Symbol> all() {
        List<Symbol> all = new ArrayList<>(globals.length + implicit.size());
        for (int index = 0; index < globals.length; index++) {
            all.add(globals[index]);
            Symbol alias = localAliases[index];
            if (alias != null) {
                all.add(alias);
            }
        }
        all.addAll(implicit.values());
        return all;
    }

    /** The name under which other compilers make the same cell, so that the linker keeps one. */
    private @Nullable String sharedCellName(int index) {
        GlobalValue global = module.globals().get(index);
        String name = CELL_PREFIX.concat(global.name());
        return global.linkage().isLocal() || !Symbol.isPlain(name) || module.global(name) != null ? null : name;
    }

    private synchronized Symbol implicit(String name, Binding binding, Symbol.Type type, Visibility visibility) {
        Symbol symbol = implicit.get(name);
        if (symbol == null) {
            symbol = Symbol.implicit(name, binding, type, visibility);
            implicit.put(name, symbol);
        }
        return symbol;
    }

    private Symbol symbolFor(GlobalValue global) {
        String name = global.name();
        Linkage linkage = global.linkage();
        if (linkage == Linkage.PRIVATE) {
            String kept = Symbol.isPlain(name) ? labelPrefix.concat(name) : generatedName(global, "_private");
            return privateSymbol(global, kept, typeOf(global));
        }
        if (name.indexOf('\0') >= 0) {
            throw new CompileError(global.position(), "the name of a symbol cannot hold a zero byte");
        }
        Binding binding = linkage.isLocal() ? Binding.LOCAL : linkage.isWeak() ? Binding.WEAK : Binding.GLOBAL;
        Visibility visibility = linkage.isLocal() ? Visibility.DEFAULT : global.visibility();
        return Symbol.global(name, binding, typeOf(global), visibility, global.index(), global.position());
    }

    private String generatedName(GlobalValue global, String role) {
        return labelPrefix.concat(Integer.toString(global.index())).concat(role);
    }

    private static Symbol privateSymbol(GlobalValue global, String name, Symbol.Type type) {
        return Symbol.global(name, Binding.PRIVATE, type, Visibility.DEFAULT, global.index(), global.position());
    }

    private static Symbol.Type typeOf(GlobalValue global) {
        GlobalValue named = global;
        while (named instanceof GlobalAlias alias) {
            if (alias.isIfunc()) {
                return Symbol.Type.INDIRECT_FUNCTION;
            }
            named = alias.target().global();
        }
        if (named.isThreadLocal()) {
            return Symbol.Type.THREAD_LOCAL;
        }
        if (global.isDeclaration()) {
            return Symbol.Type.NONE;
        }
        return named instanceof Function || global.valueType().isFunction() ? Symbol.Type.FUNCTION : Symbol.Type.OBJECT;
    }

    /** Code reaches a {@code dso_local} definition directly, which a shared library allows only under a local name. */
    private static boolean needsLocalAlias(GlobalValue global) {
        if (!global.isDsoLocal() || global.linkage() != Linkage.EXTERNAL || global.visibility() != Visibility.DEFAULT) {
            return false;
        }
        Symbol.Type type = typeOf(global);
        return global.comdat() == null && (type == Symbol.Type.FUNCTION || type == Symbol.Type.OBJECT);
    }

    /** Assemblers drop names that start with the prefix. A module may use such names too, so the prefix can grow. */
    private static String unusedPrefix(IrModule module, String prefix) {
        int underscores = 0;
        for (GlobalValue global : module.globals()) {
            String name = global.name();
            if (global.linkage() != Linkage.PRIVATE && name.startsWith(prefix)) {
                int end = prefix.length();
                while (name.startsWith("_", end)) {
                    end++;
                }
                underscores = Math.max(underscores, end - prefix.length() + 1);
            }
        }
        return prefix.concat("_".repeat(underscores));
    }
}
