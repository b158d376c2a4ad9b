package dev.inlay.api.jit;

import dev.inlay.api.ImageCompiler;
import dev.inlay.api.Inlay;
import dev.inlay.api.ir.IrBuilder;
import dev.inlay.internal.driver.Loadable;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.jit.GdbInterface;
import dev.inlay.internal.jit.HostProcess;
import dev.inlay.internal.jit.ImageLoader;
import dev.inlay.internal.jit.WarmUp;
import dev.inlay.internal.object.link.LinkFailure;
import java.lang.invoke.MethodHandle;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A just-in-time compiler: it loads modules into this process, for the processor that this runs on. Any number of
 * threads may share one.
 *
 * <pre>{@code
 * try (Jit jit = Jit.create()) {
 *     MethodHandle twice = jit.load("twice", module).handle("twice");
 *     int answer = (int) twice.invokeExact(21);
 * }
 * }</pre>
 *
 * <p>A name that a module only declares is looked for among the open modules and the names {@linkplain #define(String,
 * long) defined} here, the latest first; then by the {@linkplain Builder#resolver resolver}; then in the {@linkplain
 * Builder#library libraries} given; and then in the C library and the compiler's run-time libraries.
 */
public final class Jit implements AutoCloseable {
    private final ImageCompiler compiler;
    private final ImageLoader loader;
    private final List<CompletableFuture<Void>> warmUps = new ArrayList<>();

    private Jit(Builder builder) {
        HostProcess process = HostProcess.current();
        Function<String, OptionalLong> resolver = builder.resolver;
        Inlay.Builder options = Inlay.builder().cpu("native");
        builder.configuration.accept(options);
        compiler = new ImageCompiler(options);
        loader = new ImageLoader(
                process,
                name -> resolver.apply(Spelling.decoded(name)).stream()
                        .boxed()
                        .findAny()
                        .orElse(null),
                List.copyOf(builder.libraries),
                builder.debugger ? loadable(compiler.compile("stub", utf8(GdbInterface.STUB))) : null,
                builder.perfMap);
    }

    /**
     * A JIT with the default options.
     *
     * @throws UnsupportedOperationException with what is needed, if this JDK or system cannot load code
     */
    public static Jit create() {
        return builder().build();
    }

    /** Starts from the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Compiles a built module, links it and runs its constructors. The name appears in messages.
     *
     * @throws JitException if the module is faulty, or a symbol is missing
     */
    public JitModule load(String name, IrBuilder module) {
        return load(name, compiler.compile(name, module), true);
    }

    /** As {@link #load(String, IrBuilder)}, from LLVM IR text. */
    public JitModule load(String name, String text) {
        return load(name, utf8(text));
    }

    /** As {@link #load(String, IrBuilder)}, from the contents of a file of LLVM IR. */
    public JitModule load(String name, byte[] file) {
        return load(name, compiler.compile(name, file), true);
    }

    /** Gives the modules that are loaded from now on a symbol at an address. */
    public Jit define(String name, long address) {
        loader.define(Spelling.raw(name), address);
        return this;
    }

    /** Gives the modules that are loaded from now on a function that is a {@link #callback}. */
    public Jit define(String name, MethodHandle callback) {
        return define(name, callback(callback));
    }

    /**
     * The address of a C function that calls Java, valid until this JIT is closed. The handle's types are those of
     * {@link JitModule#handle(String, java.lang.invoke.MethodType)}.
     *
     * <p>If the handle throws, the compiled code gets zero and goes on. The exception is thrown when the thread returns
     * from a module's handle.
     */
    public long callback(MethodHandle callback) {
        return loader.upcall(callback);
    }

    /** The address that a module would get now for a name that it only declares. */
    public OptionalLong find(String name) {
        Long address = loader.find(Spelling.raw(name));
        return address == null ? OptionalLong.empty() : OptionalLong.of(address);
    }

    /**
     * Starts to compile and load sample functions in the background, so that the JVM optimises the compiler before your
     * own arrive. The JIT can be used meanwhile. Cancelling the future, or closing the JIT, stops it.
     */
    public CompletableFuture<Void> warmUp() {
        CompletableFuture<Void> done = WarmUp.start(sample -> {
            // A profiler would give the samples' names to the code that later takes their addresses.
            try (JitModule module = load("sample", compiler.compile("sample", sample), false)) {
                module.handle(WarmUp.FUNCTION);
            }
        });
        synchronized (warmUps) {
            warmUps.add(done);
        }
        return done;
    }

    /**
     * Closes every module, the latest first, and frees the callbacks.
     *
     * @throws IllegalStateException while a handle of one of the modules is being called
     */
    @Override
    public void close() {
        synchronized (warmUps) {
            warmUps.forEach(warmUp -> warmUp.cancel(false));
        }
        loader.close();
    }

    private JitModule load(String name, ImageCompiler.Compiled compiled, boolean announced) {
        try {
            return new JitModule(loader, loader.load(name, loadable(compiled), announced), compiled.diagnostics());
        } catch (LinkFailure failure) {
            throw new JitException(String.valueOf(failure.getMessage()));
        }
    }

    private static Loadable loadable(ImageCompiler.Compiled compiled) {
        Loadable loadable = compiled.loadable();
        if (loadable == null) {
            throw new JitException(compiled.diagnostics());
        }
        return loadable;
    }

    private static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    /** Collects a JIT's options. */
    public static final class Builder {
        private Consumer<Inlay.Builder> configuration = options -> {};
        private Function<String, OptionalLong> resolver = name -> OptionalLong.empty();
        private final List<String> libraries = new ArrayList<>();
        private boolean debugger;
        private boolean perfMap;

        private Builder() {}

        /**
         * Sets the compiler's options, as in {@code compiler(options -> options.rewriteStatepoints(true))}. They start
         * with the processor {@code native}. The output is always position-independent code for this machine.
         */
        public Builder compiler(Consumer<Inlay.Builder> configure) {
            configuration = configuration.andThen(configure);
            return this;
        }

        /** Sets who is asked for a name that no module defines. It is called on the loading thread, and may load. */
        public Builder resolver(Function<String, OptionalLong> addressOf) {
            resolver = Objects.requireNonNull(addressOf);
            return this;
        }

        /** Adds a shared library, by its path or by a name such as {@code libz.so.1}. It stays loaded for good. */
        public Builder library(String pathOrName) {
            libraries.add(Spelling.raw(pathOrName));
            return this;
        }

        /** Tells gdb about each module, so that it shows their functions and source lines. */
        public Builder debugger(boolean on) {
            debugger = on;
            return this;
        }

        /** Adds each function to {@code /tmp/perf-PID.map}, where {@code perf report} finds its name. */
        public Builder perfMap(boolean on) {
            perfMap = on;
            return this;
        }

        /**
         * A JIT with the options as they are now.
         *
         * @throws UnsupportedOperationException with what is needed, if this JDK or system cannot load code
         * @throws IllegalArgumentException if a library cannot be loaded
         */
        public Jit build() {
            return new Jit(this);
        }
    }
}
