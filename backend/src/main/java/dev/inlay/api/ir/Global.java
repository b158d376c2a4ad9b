package dev.inlay.api.ir;

import dev.inlay.internal.ir.Comdat;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.built.Draft;
import dev.inlay.internal.ir.requests.ModuleRequests;
import dev.inlay.internal.support.CompileError;
import java.util.ArrayList;
import java.util.List;

/**
 * A function, variable or alias. As a value, it is a constant: its address.
 *
 * @param <G> the kind of global, which each setter returns
 */
public abstract sealed class Global<G extends Global<G>> extends Value permits Procedure, Variable, Alias {
    /** Who can see a name, and what becomes of two definitions of it. Named after LLVM's keywords. */
    public enum Linkage {
        /** Other modules can see it. This is the default. */
        EXTERNAL,
        /** Only this module can see it, and the symbol table leaves it out. */
        PRIVATE,
        /** Only this module can see it. */
        INTERNAL,
        /** A copy of another module's definition, which is never emitted. */
        AVAILABLE_EXTERNALLY,
        /** As {@link #WEAK}, but it may be dropped if this module does not use it. */
        LINKONCE,
        /** As {@link #LINKONCE}, and all definitions mean the same. */
        LINKONCE_ODR,
        /** Another definition may take its place. */
        WEAK,
        /** As {@link #WEAK}, and all definitions mean the same. */
        WEAK_ODR,
        /** A zeroed variable that merges with others of its name. */
        COMMON,
        /** An array that is joined to others of its name, such as {@code llvm.global_ctors}. */
        APPENDING,
        /** A declaration whose address is null if nothing defines it. */
        EXTERN_WEAK
    }

    /** What becomes of a name in a shared library. */
    public enum Visibility {
        /** It is exported, and another definition may take its place. */
        DEFAULT,
        /** It is not exported. */
        HIDDEN,
        /** It is exported, and the library itself always uses its own. */
        PROTECTED
    }

    final IrBuilder builder;
    private final GlobalValue global;

    Global(IrBuilder builder, GlobalValue global) {
        super(Constant.GlobalRef.of(global), builder.draft);
        this.builder = builder;
        this.global = global;
    }

    abstract G self();

    /** The constant address that lies some bytes after this one. */
    public Value plus(long bytes) {
        return new Value(new Constant.GlobalRef(type, global, bytes), builder.draft);
    }

    /** Sets the linkage. */
    public G linkage(Linkage linkage) {
        global.setLinkage(GlobalValue.Linkage.valueOf(linkage.name()));
        return self();
    }

    /** Hides it from other modules. */
    public G internal() {
        return linkage(Linkage.INTERNAL);
    }

    /** Sets the visibility. */
    public G visibility(Visibility visibility) {
        global.setVisibility(GlobalValue.Visibility.valueOf(visibility.name()));
        return self();
    }

    /** Promises that the definition is in the same program or library, so that it is reached directly. */
    public G dsoLocal() {
        global.setDsoLocal(true);
        return self();
    }

    /** Promises that only the contents matter, so that the linker may merge it with an equal one. */
    public G unnamedAddress() {
        global.setUnnamedAddr(true);
        return self();
    }

    /** Puts a function or variable in a section. */
    public G section(String name) {
        placed().setSection(Checks.name(name));
        return self();
    }

    /** Aligns a function or variable to a power of two. */
    public G aligned(long bytes) {
        placed().setAlignment(Checks.alignment(bytes));
        return self();
    }

    /** Puts a function or variable in a group, of which the linker keeps the first that has this name. */
    public G comdat(String name) {
        return comdat(name, true);
    }

    /** Puts a function or variable in a group, which the linker keeps or drops as a whole. */
    public G comdat(String name, boolean deduplicate) {
        Comdat.Selection selection = deduplicate ? Comdat.Selection.ANY : Comdat.Selection.NODEDUPLICATE;
        GlobalValue member = placed();
        Comdat group = new Comdat(Checks.name(name), selection, CompileError.NO_POSITION);
        Comdat known = builder.draft.module.comdats().putIfAbsent(group.name(), group);
        Checks.require(known == null || known.selection() == selection, "expected a group of the same kind", name);
        member.setComdat(known == null ? group : known);
        return self();
    }

    /**
     * Attaches metadata that consists of constants to a function or variable, such as {@code associated}.
     *
     * @throws IllegalArgumentException if Inlay refuses that kind
     */
    public G metadata(String kind, Value... constants) {
        Checks.require(kind.matches("[a-z_][a-z0-9_.]*") && !kind.equals("dbg"), "expected a kind of metadata", kind);
        List<Constant> items = new ArrayList<>();
        for (Value constant : constants) {
            items.add(constant.constantIn(builder.draft));
        }
        try {
            ModuleRequests.METADATA.check(kind, "", CompileError.NO_POSITION);
        } catch (CompileError error) {
            throw Draft.mistake(error);
        }
        placed().attach(kind, items);
        builder.draft.metadataKinds.add(kind);
        return self();
    }

    private GlobalValue placed() {
        Checks.require(!(this instanceof Alias), "expected a function or a variable", global);
        return global;
    }
}
