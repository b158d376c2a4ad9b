package dev.inlay.internal.ir;

import dev.inlay.internal.support.CompileError;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One translation unit, without its function bodies. It is filled by one thread and only read afterwards. */
public final class IrModule {
    private final Types types = new Types();
    private final String triple;
    private final DataLayout layout;
    private final List<GlobalValue> globals = new ArrayList<>();
    private final List<Function> functions = new ArrayList<>();
    private final List<GlobalVariable> variables = new ArrayList<>();
    private final List<GlobalAlias> aliases = new ArrayList<>();
    private final Map<String, GlobalValue> byName = new HashMap<>();
    private final Map<String, Comdat> comdats = new LinkedHashMap<>();
    private final Map<String, String> flags = new LinkedHashMap<>();
    private final Map<String, List<String>> namedStrings = new HashMap<>();
    private @Nullable Set<GlobalValue> namedByData;
    private final Map<String, Function> implicit = new ConcurrentHashMap<>();
    private final StringBuilder assembly = new StringBuilder();
    private int assemblyPosition = CompileError.NO_POSITION;
    private String sourceFileName = "";
    private @Nullable DebugInfo debugInfo;

    public IrModule(String triple, DataLayout layout) {
        this.triple = triple;
        this.layout = layout;
    }

    public Types types() {
        return types;
    }

    /** The target triple, or the empty string. */
    public String triple() {
        return triple;
    }

    public DataLayout layout() {
        return layout;
    }

    /** The {@code source_filename}, or the empty string. */
    public String sourceFileName() {
        return sourceFileName;
    }

    public void setSourceFileName(String name) {
        sourceFileName = name;
    }

    /** Every global value in source order, which is the order of {@link GlobalValue#index}. */
    public List<GlobalValue> globals() {
        return globals;
    }

    /** Definitions and declarations, in source order. */
    public List<Function> functions() {
        return functions;
    }

    /** Variables in source order, with the special ones such as {@code llvm.global_ctors} and {@code llvm.used}. */
    public List<GlobalVariable> variables() {
        return variables;
    }

    /** Aliases and ifuncs, in source order. */
    public List<GlobalAlias> aliases() {
        return aliases;
    }

    public @Nullable GlobalValue global(String name) {
        return byName.get(name);
    }

    /** Adds a global whose name is not taken, and gives it its index. */
    public void add(GlobalValue global) {
        global.setIndex(globals.size());
        globals.add(global);
        byName.put(global.name(), global);
        list(global);
    }

    private void list(GlobalValue global) {
        if (global instanceof Function function) {
            functions.add(function);
        } else if (global instanceof GlobalVariable variable) {
            variables.add(variable);
        } else {
            aliases.add((GlobalAlias) global);
        }
    }

    /** Takes the globals with these indices out of the module. Only {@link #globals} keeps them, so that no index changes. */
    public void drop(BitSet indices) {
        functions.clear();
        variables.clear();
        aliases.clear();
        for (GlobalValue global : globals) {
            if (indices.get(global.index())) {
                byName.remove(global.name());
            } else {
                list(global);
            }
        }
    }

    /**
     * The declaration of an intrinsic or a runtime's routine that a body calls, whether or not the source declares it with that type. An undeclared one is in
     * none of the lists and its index is -1. Safe for use by many threads.
     */
    public Function intrinsic(String name, Type functionType) {
        if (byName.get(name) instanceof Function declared && declared.valueType() == functionType) {
            return declared;
        }
        String key = name.concat(" ").concat(Integer.toString(functionType.id()));
        Function known = implicit.get(key);
        if (known != null) {
            return known;
        }
        Function fresh = new Function(name, CompileError.NO_POSITION);
        fresh.setValueType(functionType);
        Function raced = implicit.putIfAbsent(key, fresh);
        return raced == null ? fresh : raced;
    }

    /** The comdats by name, in source order. */
    public Map<String, Comdat> comdats() {
        return comdats;
    }

    /** The module-level assembly, each line ended by a newline. */
    public String assembly() {
        return assembly.toString();
    }

    public int assemblyPosition() {
        return assemblyPosition;
    }

    public void addAssembly(String line, int position) {
        if (assembly.length() == 0) {
            assemblyPosition = position;
        }
        if (!line.isEmpty()) {
            assembly.append(line).append('\n');
        }
    }

    /**
     * The module flags whose values are strings or integers, the latter in decimal: {@code "PIC Level"}, {@code "PIE
     * Level"}, {@code "target-abi"}, {@code "frame-pointer"}, {@code "Dwarf Version"} and so on.
     */
    /** Whether an initialiser or an alias holds a global's address. Ask only once the module is complete. */
    public synchronized boolean isNamedByData(GlobalValue global) {
        if (namedByData == null) {
            namedByData = new HashSet<>();
            for (GlobalVariable variable : variables) {
                collect(variable.initializer(), namedByData);
            }
            for (GlobalAlias alias : aliases) {
                collect(alias.target(), namedByData);
            }
        }
        return namedByData.contains(global);
    }

    private static void collect(@Nullable Constant constant, Set<GlobalValue> named) {
        if (constant instanceof Constant.GlobalRef reference) {
            named.add(reference.global());
        } else if (constant instanceof Constant.DsoLocalEquivalent equivalent) {
            named.add(equivalent.global());
        } else if (constant instanceof Constant.Splat splat) {
            collect(splat.value(), named);
        }
        List<Constant> parts = constant instanceof Constant.Aggregate aggregate
                ? aggregate.elements()
                : constant instanceof Constant.Expr expression ? expression.operands() : List.of();
        for (Constant part : parts) {
            collect(part, named);
        }
    }

    /** The strings in the nodes of a named list that is for the linker. */
    public synchronized List<String> stringsOf(String list) {
        List<String> strings = namedStrings.getOrDefault(list, new ArrayList<>());
        namedStrings.put(list, strings);
        return strings;
    }

    public Map<String, String> flags() {
        return flags;
    }

    public int intFlag(String name, int absent) {
        try {
            String value = flags.get(name);
            return value == null ? absent : Integer.parseInt(value);
        } catch (NumberFormatException notAnInteger) {
            return absent;
        }
    }

    /** The debug information, if the module has a compile unit. */
    public @Nullable DebugInfo debugInfo() {
        return debugInfo;
    }

    public void setDebugInfo(DebugInfo info) {
        debugInfo = info;
    }
}
