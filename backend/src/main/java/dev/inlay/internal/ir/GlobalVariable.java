package dev.inlay.internal.ir;

import dev.inlay.internal.dag.lower.value.Linkage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A global variable or constant. */
public final class GlobalVariable extends GlobalValue {
    private List<Integer> debugIds = List.of();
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

    /** The ids of its {@code DIGlobalVariableExpression}s. */
    public List<Integer> debugIds() {
        return debugIds;
    }

    public void addDebugId(int id) {
        debugIds = debugIds.isEmpty() ? new ArrayList<>(1) : debugIds;
        debugIds.add(id);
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
