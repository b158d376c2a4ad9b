package dev.inlay.internal.ir;

import dev.inlay.internal.dag.lower.value.Linkage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function's header. Its instructions are read separately, into a {@link Body}. */
public final class Function extends GlobalValue {
    private final @Nullable Intrinsic intrinsic;
    private final boolean reservedName;
    private final List<String> addressedBlocks = new ArrayList<>();
    private @Nullable Signature signature;
    private boolean hasBody;
    private @Nullable Constant personality;
    private @Nullable Constant prefix;
    private @Nullable Constant prologue;
    private @Nullable String gc;
    private int debugId = DebugInfo.NONE;

    public Function(String name, int position) {
        super(name, position);
        reservedName = name.startsWith("llvm.");
        intrinsic = reservedName ? Intrinsic.named(name) : null;
    }

    /** The type, convention and attributes. */
    public Signature signature() {
        return signature != null ? signature : Signature.plain(valueType());
    }

    public void setSignature(Signature signature) {
        this.signature = signature;
        setValueType(signature.type());
    }

    /** The function attributes. */
    public Attributes attributes() {
        return signature != null ? signature.attributes() : Attributes.NONE;
    }

    public boolean has(Attribute attribute) {
        return attributes().has(attribute);
    }

    /** Whether the name starts with {@code llvm.}. If {@link #intrinsic} is null, the target may know the name. */
    public boolean isIntrinsic() {
        return reservedName;
    }

    /** The target-independent intrinsic that this declares, if any. */
    public @Nullable Intrinsic intrinsic() {
        return intrinsic;
    }

    /** Whether the source has a body, as it does for {@code available_externally} functions too. */
    public boolean hasBody() {
        return hasBody;
    }

    public void setHasBody(boolean hasBody) {
        this.hasBody = hasBody;
    }

    @Override
    public boolean isDeclaration() {
        return !hasBody || linkage() == Linkage.AVAILABLE_EXTERNALLY;
    }

    public @Nullable Constant personality() {
        return personality;
    }

    public void setPersonality(Constant personality) {
        this.personality = personality;
    }

    /** Data to place just before the function's symbol. */
    public @Nullable Constant prefix() {
        return prefix;
    }

    public void setPrefix(Constant prefix) {
        this.prefix = prefix;
    }

    /** Data to place at the function's symbol, before its code. */
    public @Nullable Constant prologue() {
        return prologue;
    }

    public void setPrologue(Constant prologue) {
        this.prologue = prologue;
    }

    /** The name of the garbage collection strategy. */
    public @Nullable String gc() {
        return gc;
    }

    public void setGc(String gc) {
        this.gc = gc;
    }

    /** The id of its {@code DISubprogram}, or {@link DebugInfo#NONE}. */
    public int debugId() {
        return debugId;
    }

    public void setDebugId(int debugId) {
        this.debugId = debugId;
    }

    /**
     * The names of the blocks that a {@code blockaddress} anywhere in the module refers to. A block's index here is its
     * {@link Body#addressId} and its {@link Constant.BlockAddress#id}.
     */
    public List<String> addressedBlocks() {
        return addressedBlocks;
    }
}
