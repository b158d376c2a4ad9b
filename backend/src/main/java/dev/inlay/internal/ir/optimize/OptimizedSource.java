package dev.inlay.internal.ir.optimize;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.BodyCopier;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.source.BodyReader;
import dev.inlay.internal.ir.source.ModuleSource;
import dev.inlay.internal.support.Place;
import org.jspecify.annotations.Nullable;

/** A module's source, with the optimiser's bodies in the place of those that it has worked on. */
final class OptimizedSource implements ModuleSource {
    private final ModuleSource source;
    private final IrModule module;

    /** By global. */
    private final @Nullable Body[] bodies;

    OptimizedSource(ModuleSource source, IrModule module, @Nullable Body[] bodies) {
        this.source = source;
        this.module = module;
        this.bodies = bodies;
    }

    @Override
    public Header header() {
        return source.header();
    }

    @Override
    public IrModule read(String defaultLayout) {
        return module;
    }

    @Override
    public BodyReader newBodyReader() {
        BodyReader original = source.newBodyReader();
        Body body = new Body(module);
        BodyCopier copier = new BodyCopier();
        return new BodyReader() {
            @Override
            public Body read(Function function) {
                Body kept = bodies[function.index()];
                if (kept == null) {
                    return original.read(function);
                }
                copier.replace(body, kept);
                return body;
            }
        };
    }

    @Override
    public int bodySize(Function function) {
        return source.bodySize(function);
    }

    @Override
    public Place describe(int position) {
        return source.describe(position);
    }

    @Override
    public byte[] reproducer() {
        return source.reproducer();
    }

    /** Any other body may have had a part in this one. */
    @Override
    public byte[] reproducer(Function kept) {
        return source.reproducer();
    }
}
