package dev.inlay.internal.ir.bitcode;

import dev.inlay.internal.ir.CallingConvention;
import dev.inlay.internal.ir.Comdat;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalAlias;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.GlobalVariable;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.Limits;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.TypeRules;
import dev.inlay.internal.ir.requests.KeywordAttributes;
import dev.inlay.internal.ir.requests.ModuleRequests;
import dev.inlay.internal.ir.source.ConstantExpressions;
import dev.inlay.internal.ir.source.IntrinsicUpgrade;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the records of the module itself: its comdats, variables, functions and aliases. */
final class GlobalRecords {
    static final int TRIPLE = 2;
    static final int DATA_LAYOUT = 3;

    private static final int VERSION = 1;
    private static final int ASSEMBLY = 4;
    private static final int SECTION = 5;
    private static final int VARIABLE = 7;
    private static final int FUNCTION = 8;
    private static final int COLLECTOR = 11;
    private static final int COMDAT = 12;
    private static final int ALIAS = 14;
    private static final int SOURCE_FILE = 16;
    private static final int IFUNC = 18;

    private static final int NAMES_IN_A_TABLE = 2;
    private static final int MEMORY_TAGGED = 4;
    private static final List<String> CODE_MODELS = List.of("small", "tiny", "small", "kernel", "medium", "large");
    private static final List<GlobalValue.TlsModel> TLS_MODELS = List.of(
            GlobalValue.TlsModel.NONE,
            GlobalValue.TlsModel.GENERAL_DYNAMIC,
            GlobalValue.TlsModel.LOCAL_DYNAMIC,
            GlobalValue.TlsModel.INITIAL_EXEC,
            GlobalValue.TlsModel.LOCAL_EXEC);
    private static final List<Comdat.Selection> SELECTIONS = List.of(
            Comdat.Selection.ANY,
            Comdat.Selection.EXACTMATCH,
            Comdat.Selection.LARGEST,
            Comdat.Selection.NODEDUPLICATE,
            Comdat.Selection.SAMESIZE);

    private record Declared(GlobalValue global, BitRecord record) {}

    /** The functions that have bodies, in the order of those. */
    final List<Function> defined = new ArrayList<>();

    private final ModuleOutline outline;
    private final ModuleTables tables;
    private final IrModule module;
    private final List<String> sections = new ArrayList<>();
    private final List<String> collectors = new ArrayList<>();
    private final List<Comdat> comdats = new ArrayList<>();
    private final List<Declared> declared = new ArrayList<>();

    /** Declares every global. What refers to constants waits for {@link #complete}. */
    GlobalRecords(ModuleOutline outline, ModuleTables tables) {
        this.outline = outline;
        this.tables = tables;
        this.module = tables.module;
        for (BitRecord record : outline.records) {
            note(record);
        }
        // Text lists and numbers the globals in this order, and the output must not depend on the form.
        Map<BitRecord, GlobalValue> globals = new HashMap<>();
        int unnamed = 0;
        for (int kind : new int[] {VARIABLE, ALIAS, IFUNC, FUNCTION}) {
            for (BitRecord record : outline.records) {
                if (record.code == kind) {
                    String name = outline.nameOf(record);
                    globals.put(
                            record, declare(name.isEmpty() ? "__unnamed_" + unnamed++ : Spelling.symbol(name), record));
                }
            }
        }
        for (BitRecord record : outline.records) {
            GlobalValue global = globals.get(record);
            if (global != null) {
                tables.addGlobal(global);
                declared.add(new Declared(global, record));
            }
        }
    }

    private void note(BitRecord record) {
        switch (record.code) {
            case VERSION -> {
                if (record.get(0) != NAMES_IN_A_TABLE) {
                    throw record.error("version " + record.get(0) + " of the format of modules is not supported");
                }
            }
            case SOURCE_FILE -> module.setSourceFileName(record.text());
            case ASSEMBLY -> {
                for (String line : record.text().split("\n")) {
                    module.addAssembly(line, record.position);
                }
            }
            case SECTION -> sections.add(record.text());
            case COLLECTOR -> collectors.add(record.text());
            case COMDAT -> {
                Comdat comdat = new Comdat(
                        Spelling.symbol(outline.nameOf(record)),
                        record.choose(record.get(2) - 1, SELECTIONS, "selection"),
                        record.position);
                comdats.add(comdat);
                if (module.comdats().put(comdat.name(), comdat) != null) {
                    throw record.error("comdat " + Spelling.name("$", comdat.name()) + " is defined twice");
                }
            }
            default -> {}
        }
    }

    private GlobalValue declare(String name, BitRecord record) {
        GlobalValue global = switch (record.code) {
            case VARIABLE -> variable(new GlobalVariable(name, record.position), record);
            case FUNCTION -> function(new Function(name, record.position), record);
            default -> alias(new GlobalAlias(name, record.position, record.code == IFUNC), record);
        };
        global.setLinkage(linkage(record.get(5), record));
        if (module.global(name) != null) {
            throw record.error(global + " is defined twice");
        }
        module.add(global);
        return global;
    }

    /**
     * After the name: type, constancy and address space, initialiser, linkage, alignment, section, visibility, thread-local
     * model, unnamed address, whether it is initialised outside, storage class, comdat, attributes, locality, partition (two), sanitizers, code model.
     */
    private GlobalValue variable(GlobalVariable variable, BitRecord record) {
        variable.setValueType(
                record.get(4) == 0 ? tables.types.value(record.get(2), record) : tables.sized(record.get(2), record));
        variable.setConstant((record.get(3) & 1) != 0);
        variable.setType(tables.types.pointer(record.get(3) >>> 2, record));
        place(variable, record, record.get(6), record.get(7), record.optional(13));
        setVisibility(variable, record, record.optional(8), record.optional(15), record.optional(17));
        variable.setTlsModel(record.choose(record.optional(9), TLS_MODELS, "thread-local model"));
        variable.setUnnamedAddr(record.optional(10) == 1);
        variable.setExternallyInitialized(record.optional(11) != 0);
        variable.setExternallyInitialized(record.optional(11) != 0);
        variable.setAttributes(tables.attributes.get(record.optional(14), record).function);
        if ((record.optional(18) & MEMORY_TAGGED) != 0) {
            KeywordAttributes.TABLE.check("sanitize_memtag", "", record.position);
        }
        ModuleRequests.checkCodeModel(record.choose(record.optional(19), CODE_MODELS, "code model"), record.position);
        return variable;
    }

    /**
     * After the name: type, convention, whether it is only declared, linkage, attributes, alignment, section, visibility,
     * collector, unnamed address, prologue, storage class, comdat, prefix, personality, locality, address space, partition.
     */
    private GlobalValue function(Function function, BitRecord record) {
        Type type = tables.types.function(record.get(2), record);
        AttributeTable.AttributeList list = tables.attributes.get(record.get(6), record);
        Signature written = new Signature(
                type,
                CallingConvention.of(record.get(3), record.position),
                list.function,
                list.result,
                list.parameters(type.parameterCount()));
        function.setSignature(IntrinsicUpgrade.ofDeclaration(function.intrinsic(), written, module.types()));
        function.setHasBody(record.get(4) == 0);
        if (function.hasBody()) {
            defined.add(function);
        }
        place(function, record, record.get(7), record.get(8), record.optional(14));
        setVisibility(function, record, record.get(9), record.optional(17), record.optional(20));
        if (record.optional(10) != 0) {
            function.setGc(record.choose(record.get(10) - 1, collectors, "collector"));
        }
        function.setUnnamedAddr(record.optional(11) == 1);
        if (record.optional(18) != 0) {
            throw record.error("functions outside address space 0 are not supported");
        }
        return function;
    }

    /**
     * After the name: type, address space, target, linkage, visibility. An alias goes on with storage class, thread-local
     * model and unnamed address. Both end with locality and partition.
     */
    private GlobalValue alias(GlobalAlias alias, BitRecord record) {
        alias.setValueType(tables.types.get(record.get(2), record));
        alias.setType(tables.types.pointer(record.get(3), record));
        int locality = alias.isIfunc() ? 7 : 10;
        setVisibility(alias, record, record.get(6), record.optional(locality), record.optional(locality + 2));
        if (!alias.isIfunc()) {
            alias.setTlsModel(record.choose(record.optional(8), TLS_MODELS, "thread-local model"));
            alias.setUnnamedAddr(record.optional(9) == 1);
        }
        return alias;
    }

    private void place(GlobalValue global, BitRecord record, long alignment, long section, long comdat) {
        global.setAlignment(record.alignment(alignment, Limits.ALIGNMENT));
        String name = section == 0 ? "" : record.choose(section - 1, sections, "section");
        if (name.indexOf(0) >= 0) {
            throw record.error("a section's name cannot hold a zero byte");
        } else if (!name.isEmpty()) {
            global.setSection(name);
        }
        if (comdat != 0) {
            global.setComdat(record.choose(comdat - 1, comdats, "comdat"));
        }
    }

    private static void setVisibility(
            GlobalValue global, BitRecord record, long visibility, long local, long partitionLength) {
        global.setVisibility(record.choose(visibility, List.of(GlobalValue.Visibility.values()), "visibility"));
        global.setDsoLocal(local == 1);
        if (partitionLength != 0) {
            throw record.error("partitions are not supported");
        }
    }

    private static GlobalValue.Linkage linkage(long code, BitRecord record) {
        return switch ((int) code) {
            case 0 -> GlobalValue.Linkage.EXTERNAL;
            case 2 -> GlobalValue.Linkage.APPENDING;
            case 3 -> GlobalValue.Linkage.INTERNAL;
            case 7 -> GlobalValue.Linkage.EXTERN_WEAK;
            case 8 -> GlobalValue.Linkage.COMMON;
            case 9 -> GlobalValue.Linkage.PRIVATE;
            case 12 -> GlobalValue.Linkage.AVAILABLE_EXTERNALLY;
            case 16 -> GlobalValue.Linkage.WEAK;
            case 17 -> GlobalValue.Linkage.WEAK_ODR;
            case 18 -> GlobalValue.Linkage.LINKONCE;
            case 19 -> GlobalValue.Linkage.LINKONCE_ODR;
            default -> throw record.damaged("there is no linkage " + code);
        };
    }

    /** Gives the globals their constants, once those have been read. Each is named by its number plus one, but a target. */
    void complete() {
        for (Declared each : declared) {
            BitRecord record = each.record;
            if (each.global instanceof GlobalVariable variable && record.get(4) != 0) {
                variable.setInitializer(tables.constants.operand(record.get(4) - 1, variable.valueType(), record));
            } else if (each.global instanceof GlobalAlias alias) {
                alias.setTarget(ConstantExpressions.aliasTarget(
                        tables.constants.operand(record.get(4), record), record.position));
            } else if (each.global instanceof Function function) {
                if (record.optional(12) != 0) {
                    function.setPrologue(data(record, 12));
                }
                if (record.optional(15) != 0) {
                    function.setPrefix(data(record, 15));
                }
                if (record.optional(16) != 0) {
                    function.setPersonality(data(record, 16));
                }
            }
        }
    }

    private Constant data(BitRecord record, int field) {
        Constant constant = tables.constants.operand(record.get(field) - 1, record);
        TypeRules.requireSized(constant.type(), module.layout(), record.position);
        return constant;
    }
}
