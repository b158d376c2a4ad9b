package dev.inlay.internal.ir;

import org.jspecify.annotations.Nullable;

/** A global variable or constant. */
public final class GlobalVariable extends GlobalValue {
    private @Nullable Constant initializer;
    private boolean constant;
    private Attributes attributes = Attributes.NONE;

    public GlobalVariable(String name, int position) {
        super(name, position);
    }

    public @Nullable Constant initializer() {
        return initializer;
    }

    public void setInitializer(Constant initializer) {
        this.initializer = initializer;
    }

    public boolean isConstant() {
        return constant;
    }

    public void setConstant(boolean constant) {
        this.constant = constant;
    }

    public Attributes attributes() {
        return attributes;
    }

    public void setAttributes(Attributes attributes) {
        this.attributes = attributes;
    }

    @Override
    public boolean isDeclaration() {
        return initializer == null || linkage() == Linkage.AVAILABLE_EXTERNALLY;
    }
}
