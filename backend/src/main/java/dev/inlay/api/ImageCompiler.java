package dev.inlay.api;

import dev.inlay.api.ir.IrBuilder;
import dev.inlay.internal.driver.Driver;
import dev.inlay.internal.driver.Loadable;
import dev.inlay.internal.driver.Outcome;
import dev.inlay.internal.ir.built.BuiltSource;
import dev.inlay.internal.ir.source.ModuleSource;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The compiler as the JIT uses it. It is public only because that lies in another package, and is no part of the API.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc does allow that tag on a class.
public final class ImageCompiler {
    /**
     * A module with its warnings; or none, with its errors.
     *
     * @hidden
     */
    public record Compiled(@Nullable Loadable loadable, List<Diagnostic> diagnostics) {}

    private final Driver driver;

    /** Overrides the options for the output. */
    public ImageCompiler(Inlay.Builder options) {
        driver = options.output(Inlay.Output.OBJECT).positionIndependent(true).build().driver;
    }

    /** Compiles a built module. */
    public Compiled compile(String name, IrBuilder module) {
        BuiltSource source = new BuiltSource(name, module);
        return compile(source.size(), () -> source);
    }

    /** Compiles the contents of a file. */
    public Compiled compile(String name, byte[] file) {
        return compile(file.length, () -> Inlay.sourceOf(name, file));
    }

    private Compiled compile(long inputBytes, Supplier<ModuleSource> sources) {
        return new Job<Compiled>(inputBytes) {
            @Override
            Compiled attempt() {
                ModuleSource source = sources.get();
                Outcome outcome = driver.compileForLoading(source);
                return new Compiled(outcome.loadable(), List.copyOf(Diagnostic.of(source, outcome)));
            }
        }.complete(driver);
    }
}
