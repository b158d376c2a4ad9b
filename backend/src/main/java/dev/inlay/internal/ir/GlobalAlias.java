package dev.inlay.internal.ir;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A second name for an address, or an ifunc, whose address a resolver picks at load time. */
public final class GlobalAlias extends GlobalValue {
    private final boolean ifunc;
    private Constant.@Nullable GlobalRef target;

    public GlobalAlias(String name, int position, boolean ifunc) {
        super(name, position);
        this.ifunc = ifunc;
    }

    public boolean isIfunc() {
        return ifunc;
    }

    /** The aliasee, or the resolver of an ifunc. It may be another alias, but aliases never form a cycle. */
    public Constant.GlobalRef target() {
        return Objects.requireNonNull(target);
    }

    public void setTarget(Constant.GlobalRef target) {
        this.target = target;
    }

    @Override
    public boolean isDeclaration() {
        return linkage() == Linkage.AVAILABLE_EXTERNALLY;
    }
}
