package dev.inlay.internal.ir;

import org.jspecify.annotations.Nullable;

/** A global variable or constant. */
public final class GlobalVariable extends GlobalValue {
    private @Nullable Constant initializer;
    private boolean constant;
    private Attributes attributes = Attributes.NONE;
    private boolean externallyInitialized;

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

    /** Whether something outside the module may change the initial value before the program starts. */
    public boolean isExternallyInitialized() {
        return externallyInitialized;
    }

    public void setExternallyInitialized(boolean externallyInitialized) {
        this.externallyInitialized = externallyInitialized;
    }

    @Override
    public boolean isDeclaration() {
        return initializer == null || linkage() == Linkage.AVAILABLE_EXTERNALLY;
    }
}
