package dev.inlay.internal.object.emit;

import static dev.inlay.internal.object.image.Section.ALLOCATE;
import static dev.inlay.internal.object.image.Section.EXECUTE;
import static dev.inlay.internal.object.image.Section.MERGE;
import static dev.inlay.internal.object.image.Section.RETAIN;
import static dev.inlay.internal.object.image.Section.STRINGS;
import static dev.inlay.internal.object.image.Section.THREAD_LOCAL;
import static dev.inlay.internal.object.image.Section.WRITE;

import dev.inlay.internal.ir.Comdat;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalAlias;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.GlobalVariable;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.Section.Kind;
import dev.inlay.internal.support.CompileError;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Chooses the section of each function, variable and table. */
final class Sections {
    /** The sections whose names say what they hold, each before any whose name is a prefix of its own. */
    private enum Standard {
        TEXT(".text", Kind.BITS, EXECUTE),
        READ_ONLY(".rodata", Kind.BITS, 0),
        RELOCATED(".data.rel.ro", Kind.BITS, WRITE),
        DATA(".data", Kind.BITS, WRITE),
        ZEROS(".bss", Kind.ZEROS, WRITE),
        SMALL_ZEROS(".sbss", Kind.ZEROS, WRITE),
        THREAD_DATA(".tdata", Kind.BITS, WRITE | THREAD_LOCAL),
        THREAD_ZEROS(".tbss", Kind.ZEROS, WRITE | THREAD_LOCAL),
        EXCEPTIONS(".gcc_except_table", Kind.BITS, 0),
        CONSTRUCTORS(".init_array", Kind.CONSTRUCTORS, WRITE),
        DESTRUCTORS(".fini_array", Kind.DESTRUCTORS, WRITE),
        EARLY_CONSTRUCTORS(".preinit_array", Kind.EARLY_CONSTRUCTORS, WRITE),
        NOTE(".note", Kind.NOTE, 0);

        final String prefix;
        final Kind kind;
        final int flags;

        Standard(String prefix, Kind kind, int flags) {
            this.prefix = prefix;
            this.kind = kind;
            this.flags = flags | ALLOCATE;
        }
    }

    static final int DEFAULT_PRIORITY = 65535;

    /** From this size on, a constant that is all zeros is not worth its room in the file. */
    private static final long HUGE = 1 << 24;

    private static final String STRINGS_NAME = ".rodata.str1.1";
    private static final String CONSTANTS_PREFIX = ".rodata.cst";

    final Section text;

    private final IrModule module;
    private final ModuleSymbols symbols;
    private final EmitOptions options;
    private final boolean[] retained;

    /** For each section that the source names, the flags that all its contents need. */
    private final Map<String, Integer> namedFlags = new HashMap<>();

    private final Section[] shared = new Section[Standard.values().length];

    Sections(IrModule module, ModuleSymbols symbols, EmitOptions options) {
        this.symbols = symbols;
        this.module = module;
        this.options = options;
        retained = retainedGlobals(module);
        for (GlobalValue global : module.globals()) {
            String name = global.isDeclaration() ? null : statedName(global);
            if (name != null) {
                if (name.indexOf('\0') >= 0) {
                    throw new CompileError(global.position(), "the name of a section cannot hold a zero byte");
                }
                int flags = standardFor(global).flags | (retained[global.index()] ? RETAIN : 0);
                namedFlags.put(name, namedFlags.getOrDefault(name, 0) | flags);
            }
        }
        for (Standard standard : Standard.values()) {
            shared[standard.ordinal()] = section(standard, standard.prefix, 0, null);
        }
        text = shared[Standard.TEXT.ordinal()];
    }

    Section of(GlobalValue global) {
        Section plain = plain(global);
        GlobalValue associated = associated(global);
        if (global.metadata("exclude") != null && global.section() != null) {
            return plain.withFlags(Section.EXCLUDE | plain.flags() & Section.UNSHARED_GROUP);
        }
        return associated == null
                ? plain
                : new Section(plain.name(), plain.kind(), plain.flags(), 0, plain.group(), symbols.of(associated));
    }

    /** The definition whose section the linker keeps or drops a global's with. */
    private static @Nullable GlobalValue associated(GlobalValue global) {
        List<Constant> operands = global.metadata("associated");
        return operands != null
                        && !operands.isEmpty()
                        && operands.get(0) instanceof Constant.GlobalRef other
                        && !other.global().isDeclaration()
                        && other.global().linkage() != GlobalValue.Linkage.COMMON
                ? other.global()
                : null;
    }

    /** The section that the source names for a definition, by itself or by an attribute for its kind. */
    private @Nullable String statedName(GlobalValue global) {
        if (global.section() != null || global instanceof GlobalAlias) {
            return global.section();
        }
        if (!(global instanceof GlobalVariable variable)) {
            return ((Function) global).attributes().string("implicit-section-name");
        }
        if (variable.attributes().isEmpty()) {
            return null;
        }
        return switch (standardFor(variable)) {
            case ZEROS -> variable.attributes().string("bss-section");
            case DATA -> variable.attributes().string("data-section");
            case READ_ONLY -> variable.attributes().string("rodata-section");
            case RELOCATED -> variable.attributes().string("relro-section");
            default -> null;
        };
    }

    private Section plain(GlobalValue global) {
        String name = statedName(global);
        if (name != null && !name.isEmpty()) {
            boolean zeros = global.section() == null && standardFor(global) == Standard.ZEROS;
            return section(zeros ? Standard.ZEROS : standardNamed(name), name, 0, global);
        }
        Standard standard = standardFor(global);
        boolean separate = global instanceof Function ? options.functionSections() : options.dataSections();
        if (retained[global.index()] || global.comdat() != null || associated(global) != null) {
            return own(standard, global, retained[global.index()] ? RETAIN : 0);
        }
        Section mergeable = standard == Standard.READ_ONLY ? mergeable((GlobalVariable) global) : null;
        return mergeable != null ? mergeable : separate ? own(standard, global, 0) : shared[standard.ordinal()];
    }

    /** Where a constant of a function's pool goes. Its alignment is its size rounded up to a power of two. */
    Section pool(int size) {
        Section mergeable = mergeableConstants(size);
        return mergeable != null ? mergeable : shared[Standard.READ_ONLY.ordinal()];
    }

    Section jumpTables(Function function) {
        return beside(Standard.READ_ONLY, function);
    }

    Section exceptionTable(Function function) {
        return beside(Standard.EXCEPTIONS, function);
    }

    /** Where the address of a constructor or destructor goes. It is dropped along with its key. */
    Section initializers(boolean constructors, long priority, @Nullable GlobalValue key) {
        Standard standard = constructors ? Standard.CONSTRUCTORS : Standard.DESTRUCTORS;
        String suffix = priority == DEFAULT_PRIORITY ? "" : ".".concat(Long.toString(priority));
        return section(standard, standard.prefix.concat(suffix), 0, key);
    }

    /** The name of the group of which the linker keeps one copy, with a global in it. */
    static @Nullable String groupOf(GlobalValue global) {
        Comdat comdat = global.comdat();
        if (comdat == null || comdat.selection() == Comdat.Selection.NODEDUPLICATE) {
            return null;
        }
        if (comdat.selection() != Comdat.Selection.ANY) {
            throw new CompileError(
                    comdat.position(),
                    "ELF has no comdat of the kind '" + Spelling.keyword(comdat.selection())
                            + "'; use 'any' or 'nodeduplicate'");
        }
        if (comdat.name().indexOf('\0') >= 0) {
            throw new CompileError(comdat.position(), "the name of a comdat cannot hold a zero byte");
        }
        return comdat.name();
    }

    /** A table points into its function, so it must go wherever the linker sends that. */
    private Section beside(Standard standard, Function function) {
        boolean alone = options.functionSections() || function.comdat() != null || statedName(function) != null;
        return alone ? own(standard, function, 0) : shared[standard.ordinal()];
    }

    private Section own(Standard standard, GlobalValue global, int flags) {
        String name = standard.prefix.concat(".").concat(global.name().replace('\0', '?'));
        boolean taken = name.equals(STRINGS_NAME) || name.startsWith(CONSTANTS_PREFIX);
        return section(standard, taken ? name.concat(".own") : name, flags, global);
    }

    /** @param member a global whose comdat the section joins */
    private Section section(@Nullable Standard standard, String name, int flags, @Nullable GlobalValue member) {
        GlobalValue namesake = options.object() ? null : module.global(name);
        if (namesake != null && namesake.linkage() != GlobalValue.Linkage.PRIVATE) {
            throw new CompileError(
                    namesake.position(),
                    "assembly text cannot tell " + namesake + " from the section of that name; use -filetype=obj");
        }
        int all = flags | namedFlags.getOrDefault(name, 0) | (standard == null ? 0 : standard.flags);
        Kind kind = standard == null ? Kind.BITS : standard.kind;
        Comdat comdat = member == null ? null : member.comdat();
        return comdat != null && comdat.selection() == Comdat.Selection.NODEDUPLICATE
                ? new Section(
                        name,
                        kind,
                        all | Section.UNSHARED_GROUP,
                        0,
                        comdat.name().replace('\0', '?'))
                : new Section(name, kind, all, 0, member == null ? null : groupOf(member));
    }

    private Standard standardFor(GlobalValue global) {
        if (!(global instanceof GlobalVariable variable)) {
            return Standard.TEXT;
        }
        Constant initializer = DataEmitter.initializer(variable);
        if (variable.isThreadLocal()) {
            return ConstantWriter.isBlank(initializer) ? Standard.THREAD_ZEROS : Standard.THREAD_DATA;
        }
        if (!variable.isConstant() || (size(variable) >= HUGE && ConstantWriter.isBlank(initializer))) {
            return ConstantWriter.isBlank(initializer) ? Standard.ZEROS : Standard.DATA;
        }
        return options.positionIndependent() && ConstantWriter.holdsAddress(initializer)
                ? Standard.RELOCATED
                : Standard.READ_ONLY;
    }

    private static @Nullable Standard standardNamed(String name) {
        for (Standard standard : Standard.values()) {
            if (name.equals(standard.prefix)
                    || (name.startsWith(standard.prefix) && name.charAt(standard.prefix.length()) == '.')) {
                return standard;
            }
        }
        return null;
    }

    private @Nullable Section mergeable(GlobalVariable variable) {
        Constant initializer = DataEmitter.initializer(variable);
        if (!variable.hasUnnamedAddr() || !variable.linkage().isLocal() || ConstantWriter.holdsAddress(initializer)) {
            return null;
        }
        long size = size(variable);
        long alignment = DataEmitter.alignment(variable, module.layout());
        if (alignment == 1
                && size > 0
                && initializer instanceof Constant.Bytes string
                && string.bytes().indexOf('\0') == size - 1) {
            return merged(STRINGS_NAME, STRINGS, 1);
        }
        return alignment <= size ? mergeableConstants(size) : null;
    }

    private @Nullable Section mergeableConstants(long size) {
        boolean common = size == 4 || size == 8 || size == 16 || size == 32;
        return common ? merged(CONSTANTS_PREFIX.concat(Long.toString(size)), 0, (int) size) : null;
    }

    private @Nullable Section merged(String name, int flags, int entrySize) {
        return namedFlags.containsKey(name)
                ? null
                : new Section(name, Kind.BITS, ALLOCATE | MERGE | flags, entrySize, null);
    }

    private long size(GlobalVariable variable) {
        return module.layout().allocSize(variable.valueType());
    }

    private static boolean[] retainedGlobals(IrModule module) {
        boolean[] retained = new boolean[module.globals().size()];
        if (module.global("llvm.used") instanceof GlobalVariable used
                && used.initializer() instanceof Constant.Aggregate list) {
            for (Constant element : list.elements()) {
                if (element instanceof Constant.GlobalRef reference) {
                    retained[reference.global().index()] = true;
                }
            }
        }
        return retained;
    }
}
