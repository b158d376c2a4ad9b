package dev.inlay.internal.ir.built;

import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.support.CompileError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A module under construction. Nothing in it has a position yet. */
public final class Draft {
    /** Stands in for the layout where a rule needs one. */
    public static final DataLayout ANY_TARGET = new DataLayout("");

    public final IrModule module = new IrModule("", ANY_TARGET);
    public final DraftDebugInfo debug = new DraftDebugInfo();

    /** The module flags: each value is a {@code Long} or a {@code String}. */
    public final Map<String, Object> flags = new LinkedHashMap<>();

    /** The kinds of metadata that some global has. */
    public final Set<String> metadataKinds = new TreeSet<>();

    public String triple = "";
    public @Nullable DataLayout layout;

    /** The deepest nesting of any type or constant. */
    private int nesting;

    private final Map<Function, DraftBody> bodies = new HashMap<>();

    /** A function's body, which is made when it is first asked for. */
    public DraftBody body(Function function) {
        DraftBody body = bodies.get(function);
        if (body == null) {
            body = new DraftBody(module, function);
            bodies.put(function, body);
        }
        return body;
    }

    /**
     * The module as LLVM IR.
     *
     * @throws IllegalStateException if a block has not been ended
     */
    public String text() {
        finish();
        return new DraftPrinter(this).print(null);
    }

    /** Notes the depth of a type or constant that the module has. */
    public void nests(int depth) {
        nesting = Math.max(nesting, depth);
    }

    int nesting() {
        return nesting;
    }

    /** Makes the bodies fit to be read. */
    void finish() {
        for (Function function : module.functions()) {
            if (function.hasBody()) {
                body(function).finish();
            }
        }
    }

    /** The globals in the order of the text. */
    List<GlobalValue> globals() {
        List<GlobalValue> globals = new ArrayList<>(module.variables());
        globals.addAll(module.aliases());
        globals.addAll(module.functions());
        return globals;
    }

    /** What the builder throws for a rule that the model enforces. */
    public static IllegalArgumentException mistake(CompileError error) {
        return new IllegalArgumentException(error.getMessage(), error);
    }
}
