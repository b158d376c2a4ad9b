package dev.inlay.internal.ir;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A function, variable, alias or ifunc. The setters are for whoever builds the module. */
public abstract sealed class GlobalValue permits Function, GlobalVariable, GlobalAlias {
    /** Named after the keywords. */
    public enum Linkage {
        EXTERNAL,
        PRIVATE,
        INTERNAL,
        AVAILABLE_EXTERNALLY,
        LINKONCE,
        LINKONCE_ODR,
        WEAK,
        WEAK_ODR,
        COMMON,
        APPENDING,
        EXTERN_WEAK;

        /** Whether the name is invisible outside the module. */
        public boolean isLocal() {
            return this == PRIVATE || this == INTERNAL;
        }

        /** Whether the symbol is weak in an object file. */
        public boolean isWeak() {
            return this == LINKONCE || this == LINKONCE_ODR || this == WEAK || this == WEAK_ODR || this == EXTERN_WEAK;
        }
    }

    /** Named after the keywords. */
    public enum Visibility {
        DEFAULT,
        HIDDEN,
        PROTECTED
    }

    /** The thread-local storage model that the source asks for. A target may use a faster one that is valid. */
    public enum TlsModel {
        NONE,
        GENERAL_DYNAMIC,
        LOCAL_DYNAMIC,
        INITIAL_EXEC,
        LOCAL_EXEC
    }

    private final String name;
    private final int position;
    private int index = -1;
    private Type type = Type.PTR;
    private Type valueType = Type.VOID;
    private Linkage linkage = Linkage.EXTERNAL;
    private Visibility visibility = Visibility.DEFAULT;
    private TlsModel tlsModel = TlsModel.NONE;
    private boolean dsoLocal;
    private boolean unnamedAddr;
    private long alignment;
    private @Nullable String section;
    private @Nullable Comdat comdat;
    private Map<String, List<Constant>> metadata = Map.of();

    GlobalValue(String name, int position) {
        this.name = name;
        this.position = position;
    }

    /** The raw name. A numbered global {@code @7} is called {@code __unnamed_7}. A leading byte 1 is removed. */
    public String name() {
        return name;
    }

    public int position() {
        return position;
    }

    /** The index in {@link IrModule#globals}. */
    public int index() {
        return index;
    }

    void setIndex(int index) {
        this.index = index;
    }

    /** The type of the global's address. */
    public Type type() {
        return type;
    }

    public void setType(Type type) {
        this.type = type;
    }

    /** The type of what lies at the address: for a function, its function type. */
    public Type valueType() {
        return valueType;
    }

    public void setValueType(Type valueType) {
        this.valueType = valueType;
    }

    /** Whether this module emits nothing for the global; true of {@code available_externally} ones too. */
    public abstract boolean isDeclaration();

    public Linkage linkage() {
        return linkage;
    }

    public void setLinkage(Linkage linkage) {
        this.linkage = linkage;
    }

    /** Whether the program will use a definition that behaves as this one does, though perhaps another copy. */
    public boolean isDefinitive() {
        return isExact()
                || linkage == Linkage.LINKONCE_ODR
                || linkage == Linkage.WEAK_ODR
                || linkage == Linkage.AVAILABLE_EXTERNALLY;
    }

    /** Whether the program will use this very definition. Another copy might have been optimised differently. */
    public boolean isExact() {
        return linkage == Linkage.EXTERNAL || linkage.isLocal();
    }

    public Visibility visibility() {
        return visibility;
    }

    public void setVisibility(Visibility visibility) {
        this.visibility = visibility;
    }

    public TlsModel tlsModel() {
        return tlsModel;
    }

    public boolean isThreadLocal() {
        return tlsModel != TlsModel.NONE;
    }

    public void setTlsModel(TlsModel tlsModel) {
        this.tlsModel = tlsModel;
    }

    /** Whether the symbol resolves within the linked unit: marked so, or implied by linkage or visibility. */
    public boolean isDsoLocal() {
        return dsoLocal || linkage.isLocal() || (visibility != Visibility.DEFAULT && linkage != Linkage.EXTERN_WEAK);
    }

    public void setDsoLocal(boolean dsoLocal) {
        this.dsoLocal = dsoLocal;
    }

    /** Whether the global is {@code unnamed_addr}, so that the linker may merge it with an equal one. */
    public boolean hasUnnamedAddr() {
        return unnamedAddr;
    }

    public void setUnnamedAddr(boolean unnamedAddr) {
        this.unnamedAddr = unnamedAddr;
    }

    /** The alignment in bytes, or 0 if the source gives none. */
    public long alignment() {
        return alignment;
    }

    public void setAlignment(long alignment) {
        this.alignment = alignment;
    }

    public @Nullable String section() {
        return section;
    }

    public void setSection(String section) {
        this.section = section;
    }

    public @Nullable Comdat comdat() {
        return comdat;
    }

    public void setComdat(Comdat comdat) {
        this.comdat = comdat;
    }

    /** Takes over what another global says of its symbol and its place in an object file. */
    public void takeSymbolProperties(GlobalValue other) {
        linkage = other.linkage;
        visibility = other.visibility;
        tlsModel = other.tlsModel;
        dsoLocal = other.dsoLocal;
        unnamedAddr = other.unnamedAddr;
        alignment = other.alignment;
        section = other.section;
        comdat = other.comdat;
    }

    /** The constants of an attachment that affects the output, such as {@code associated}; null if it is absent. */
    public @Nullable List<Constant> metadata(String name) {
        return metadata.get(name);
    }

    public Collection<List<Constant>> attachments() {
        return metadata.values();
    }

    public void attach(String name, List<Constant> constants) {
        metadata = new HashMap<>(metadata);
        metadata.put(name, constants);
    }

    /** The name as LLVM spells it, with its {@code @}. */
    @Override
    public String toString() {
        return Spelling.name("@", name);
    }
}
