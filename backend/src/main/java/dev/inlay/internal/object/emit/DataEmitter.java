package dev.inlay.internal.object.emit;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.ir.GlobalAlias;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.GlobalValue.Linkage;
import dev.inlay.internal.ir.GlobalVariable;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.object.output.Output;
import dev.inlay.internal.support.CompileError;

/** Emits a module's variables, its lists of constructors and destructors, and its aliases. */
final class DataEmitter {
    /** LLVM's optimiser counts on this alignment for a larger variable that states none. */
    private static final int LARGE_ALIGNMENT = 16;

    private final ModuleEmitter emitter;
    private final DataLayout layout;
    private final Output out;
    private final ConstantWriter constants;

    DataEmitter(ModuleEmitter emitter, Output out) {
        this.emitter = emitter;
        this.out = out;
        layout = emitter.module.layout();
        constants = new ConstantWriter(layout, emitter.symbols, out);
    }

    static Constant initializer(GlobalVariable definition) {
        return requireNonNull(definition.initializer());
    }

    /** In a section that the source names, variables may form an array, so nothing is added to what they ask for. */
    static long alignment(GlobalVariable variable, DataLayout layout) {
        if (variable.alignment() == 0) {
            boolean isLarge = layout.allocSize(variable.valueType()) > LARGE_ALIGNMENT;
            return Math.max(layout.preferredAlignment(variable.valueType()), isLarge ? LARGE_ALIGNMENT : 1);
        }
        return variable.section() != null
                ? variable.alignment()
                : Math.max(variable.alignment(), layout.alignment(variable.valueType()));
    }

    void run() {
        for (GlobalVariable variable : emitter.module.variables()) {
            if (!variable.isDeclaration()) {
                variable(variable);
            }
        }
        for (GlobalAlias alias : emitter.module.aliases()) {
            if (!alias.isDeclaration()) {
                alias(alias);
            }
        }
    }

    private void variable(GlobalVariable variable) {
        String name = variable.name();
        if (name.equals("llvm.global_ctors") || name.equals("llvm.global_dtors")) {
            initializers(variable, name.equals("llvm.global_ctors"));
        } else if (name.equals("llvm.used")
                || name.equals("llvm.compiler.used")
                || "llvm.metadata".equals(variable.section())) {
            // These speak to the compiler alone.
            return;
        } else if (variable.linkage() == Linkage.APPENDING) {
            throw new CompileError(variable.position(), variable + " has appending linkage, which ELF does not have");
        } else {
            storage(variable);
        }
    }

    private void storage(GlobalVariable variable) {
        Symbol symbol = emitter.symbols.of(variable);
        long size = layout.allocSize(variable.valueType());
        if (variable.linkage() == Linkage.COMMON && variable.section() == null && !variable.isThreadLocal()) {
            out.common(symbol, Math.max(size, 1), alignment(variable, layout));
            return;
        }
        Section section = emitter.sections.of(variable);
        if (section.kind() == Section.Kind.ZEROS && !ConstantWriter.isBlank(initializer(variable))) {
            throw new CompileError(variable.position(), variable + " is not zero, but its section holds only zeros");
        }
        out.enter(section);
        out.align(alignment(variable, layout));
        emitter.symbols.define(variable, out);
        constants.write(initializer(variable), variable.position());
        out.setSize(symbol, size);
    }

    /** Each entry is a priority, a function and maybe a key. The linker sorts them by the names of their sections. */
    private void initializers(GlobalVariable list, boolean constructors) {
        if (!(list.initializer() instanceof Constant.Aggregate entries)) {
            return;
        }
        for (Constant entry : entries.elements()) {
            Type type = entry.type();
            if (!type.isStruct()
                    || type.fieldCount() < 2
                    || !type.field(1).isPointer()
                    || !(entry.element(0) instanceof Constant.Int priority)) {
                throw new CompileError(list.position(), "each entry of " + list + " must be a { i32, ptr, ptr }");
            }
            GlobalValue key =
                    type.fieldCount() > 2 && entry.element(2) instanceof Constant.GlobalRef ref ? ref.global() : null;
            if (!entry.element(1).isZero() && (key == null || !key.isDeclaration())) {
                long order = Math.min(priority.unsigned(), Sections.DEFAULT_PRIORITY);
                out.enter(emitter.sections.initializers(constructors, order, key));
                out.align(layout.alignment(type.field(1)));
                constants.write(entry.element(1), list.position());
            }
        }
    }

    /** An ifunc is an alias of its resolver that has a type of its own. */
    private void alias(GlobalAlias alias) {
        GlobalValue target = alias;
        long offset = 0;
        while (target instanceof GlobalAlias step) {
            offset += step.target().offset();
            target = step.target().global();
        }
        if (target.isDeclaration() || target.linkage() == Linkage.COMMON) {
            throw new CompileError(alias.position(), alias + " must lead to a definition that this module holds");
        }
        emitter.symbols.defineAlias(alias, target, offset, out);
        if (!alias.valueType().isFunction() && !alias.valueType().isOpaque()) {
            out.setSize(emitter.symbols.of(alias), layout.allocSize(alias.valueType()));
        }
    }
}
