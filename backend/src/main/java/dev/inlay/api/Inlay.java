package dev.inlay.api;

import dev.inlay.api.ir.IrBuilder;
import dev.inlay.internal.driver.Driver;
import dev.inlay.internal.driver.Observer;
import dev.inlay.internal.driver.Options;
import dev.inlay.internal.driver.Outcome;
import dev.inlay.internal.driver.Recorder;
import dev.inlay.internal.driver.Stage;
import dev.inlay.internal.driver.requests.Requests;
import dev.inlay.internal.ir.bitcode.BitcodeReader;
import dev.inlay.internal.ir.built.BuiltSource;
import dev.inlay.internal.ir.optimize.Pass;
import dev.inlay.internal.ir.source.ModuleSource;
import dev.inlay.internal.ir.text.ModuleReader;
import dev.inlay.internal.jit.WarmUp;
import dev.inlay.internal.machine.Targets;
import dev.inlay.internal.object.text.SystemTools;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.Source;
import dev.inlay.internal.tools.explain.Explainer;
import dev.inlay.internal.tools.explain.Explanation;
import dev.inlay.target.Target;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/**
 * A compiler from LLVM IR text to assembly or ELF objects. It is immutable, and any number of threads may share one.
 * Reusing it is faster than making another.
 *
 * <pre>{@code
 * Inlay inlay = Inlay.builder().output(Inlay.Output.OBJECT).build();
 * Result result = inlay.compile(Path.of("hello.ll"));
 * if (result.succeeded()) {
 *     Files.write(Path.of("hello.o"), result.bytes());
 * } else {
 *     result.diagnostics().forEach(System.err::println);
 * }
 * }</pre>
 *
 * <p>Faulty input is reported in the {@link Result}. A fault in Inlay itself is an {@link InternalCompilerException}.
 * Interrupting the calling thread ends a call with a {@link java.util.concurrent.CancellationException}, and the thread
 * stays interrupted.
 */
public final class Inlay {
    /** The kind of file that is produced. */
    public enum Output {
        /** Text for the GNU assembler. */
        ASSEMBLY,
        /** A relocatable ELF file. */
        OBJECT
    }

    /** Which functions keep a frame pointer, among those without a {@code "frame-pointer"} attribute. */
    public enum FramePointer {
        /** Every function. */
        ALL,
        /** Those that make calls. */
        NON_LEAF,
        /** Only those that need one. */
        NONE
    }

    private final List<Target> targets;
    private final String triple;
    final Driver driver;
    private final Set<String> printedStages;
    private final boolean timesStages;
    private final boolean countsRecords;

    private Inlay(Builder builder) {
        targets = Targets.installed(builder.targetLoader);
        triple = builder.triple;
        driver = new Driver(builder.options(), targets);
        printedStages = Set.copyOf(builder.printedStages);
        timesStages = builder.timesStages;
        countsRecords = builder.countsRecords;
    }

    /** Starts from the defaults: optimised, position-independent assembly for the module's own triple. */
    public static Builder builder() {
        return new Builder();
    }

    /** The names of the targets that this compiler can choose from, sorted. */
    public List<String> targets() {
        List<String> names = new ArrayList<>();
        for (Target target : targets) {
            names.add(target.names().get(0));
        }
        return List.copyOf(names);
    }

    /**
     * The names of the registers by their DWARF numbers, which are those of stack maps, for the target that an ELF file
     * was made for. The map is empty if this compiler has no such target.
     *
     * @throws IllegalArgumentException if the file is not ELF
     */
    public Map<Integer, String> registerNames(byte[] elfFile) {
        return RegisterNames.of(elfFile, targets);
    }

    /** The target that the options name, or else all. */
    List<Target> candidates() {
        Target named = Targets.find(targets, triple);
        if (named == null && !triple.isEmpty()) {
            throw new IllegalArgumentException(
                    "no target for " + triple + "; the targets are " + String.join(", ", targets()));
        }
        return named == null ? targets : List.of(named);
    }

    /** Compiles a file. */
    public Result compile(Path file) throws IOException {
        return compile(file.toString(), Files.readAllBytes(file));
    }

    /** Compiles text. The name appears in diagnostics. */
    public Result compile(String name, String text) {
        return compile(name, text.getBytes(StandardCharsets.UTF_8));
    }

    /**
     * Compiles a built module. A diagnostic points to the {@linkplain IrBuilder#at location} that was given, or else to
     * a line of {@link IrBuilder#text}.
     *
     * @throws IllegalStateException if a block has not been ended
     */
    public Result compile(String name, IrBuilder module) {
        BuiltSource source = new BuiltSource(name, module);
        return new Job<Result>(source.size()) {
            @Override
            Result attempt() {
                return compile(source);
            }
        }.complete(driver);
    }

    /**
     * Starts to compile sample functions in the background, so that the JVM optimises the compiler before your own
     * arrive. The compiler can be used meanwhile. Cancelling the future stops it.
     */
    public CompletableFuture<Void> warmUp() {
        return WarmUp.start(sample -> {
            compile("sample", sample).bytes();
            compile("sample", sample.text()).bytes();
        });
    }

    /** Compiles UTF-8 text or bitcode, which must not change during the call. The name appears in diagnostics. */
    public Result compile(String name, byte[] text) {
        return new Job<Result>(text.length) {
            @Override
            Result attempt() {
                return compile(sourceOf(name, text));
            }
        }.complete(driver);
    }

    private Result compile(ModuleSource source) {
        Recorder recorder = new Recorder(printedStages, countsRecords);
        boolean records = timesStages || countsRecords || !printedStages.isEmpty();
        Outcome outcome = driver.compile(source, records ? recorder : Observer.NONE);
        return new Result(
                outcome.output(),
                Diagnostic.of(source, outcome),
                recorder.dumps(),
                timesStages ? recorder.times() : Map.of(),
                recorder.recordCounts(),
                recorder.fallbackCounts());
    }

    /**
     * Shows one function at each stage, with the patterns that were tried for it. The result's output is for people,
     * and its form may change.
     *
     * @param function the function's name, without {@code @} or quotes
     * @param asPage whether the output is a self-contained HTML page, or else plain text
     */
    public Result explain(String name, byte[] text, String function, boolean asPage) {
        return new Job<Result>(text.length) {
            @Override
            Result attempt() {
                return explain(sourceOf(name, text), function, asPage);
            }
        }.complete(driver);
    }

    private Result explain(ModuleSource source, String function, boolean asPage) {
        Explainer explainer = new Explainer(function);
        List<CompileError> errors = driver.compile(source, explainer).errors();
        Explanation explanation = explainer.explanation();
        if (errors.isEmpty() && explanation == null) {
            errors = List.of(
                    new CompileError(CompileError.NO_POSITION, "no function named '" + function + "' is defined"));
        }
        String shown = explanation == null ? "" : asPage ? explanation.page() : explanation.text();
        return new Result(
                shown.getBytes(StandardCharsets.UTF_8),
                Diagnostic.of(source, errors),
                "",
                Map.of(),
                Map.of(),
                Map.of());
    }

    static ModuleSource sourceOf(String name, byte[] file) {
        return BitcodeReader.recognises(file)
                ? new BitcodeReader(name, file)
                : new ModuleReader(new Source(name, file));
    }

    /** Collects a compiler's options. Each method names the flag of the command line that does the same. */
    public static final class Builder {
        private String triple = "";
        private String cpu = "";
        private String features = "";
        private String abi = "";
        private final Map<String, String> attributes = new TreeMap<>();
        private final Map<String, String> moduleFlags = new TreeMap<>();
        private int level = 2;
        private Output output = Output.ASSEMBLY;
        private Options.Addressing addressing = Options.Addressing.NATURAL;
        private FramePointer framePointer = FramePointer.NONE;
        private boolean functionSections;
        private boolean dataSections;
        private boolean verbose;
        private boolean rewriteStatepoints;
        private boolean placeSafepoints;
        private boolean rootsInRegisters;
        private boolean check;
        private int threads = Runtime.getRuntime().availableProcessors();
        private String toolPath = SystemTools.path();
        private ClassLoader targetLoader = Inlay.class.getClassLoader();
        private final Set<String> printedStages = new HashSet<>();
        private final Set<Pass> skippedPasses = new HashSet<>();
        private boolean timesStages;
        private boolean countsRecords;

        private Builder() {}

        /** {@code -mtriple}: a triple or a target's name. Without it, the module's triple counts, then the host's. */
        public Builder target(String tripleOrName) {
            triple = Objects.requireNonNull(tripleOrName);
            return this;
        }

        /** {@code -mcpu}: the processor, or {@code native}, for functions without a {@code "target-cpu"} attribute. */
        public Builder cpu(String name) {
            cpu = Objects.requireNonNull(name);
            return this;
        }

        /** {@code -mattr}: features to switch, as in {@code "+a,-b"}. An unknown one gets a warning. */
        public Builder features(String list) {
            features = Objects.requireNonNull(list);
            return this;
        }

        /**
         * Gives a quoted attribute to each defined function that does not have it, as {@code -disable-tail-calls},
         * {@code -fp-contract}, {@code -stackrealign} and {@code -trap-func} do.
         */
        public Builder functionAttribute(String name, String value) {
            attributes.put(name, Objects.requireNonNull(value));
            return this;
        }

        /** Sets a module flag, in place of the module's own, as {@code -code-model} and {@code -dwarf-version} do. */
        public Builder moduleFlag(String name, String value) {
            moduleFlags.put(name, Objects.requireNonNull(value));
            return this;
        }

        /** {@code -target-abi}: the ABI that the caller expects. Compiling fails if the target has another. */
        public Builder abi(String name) {
            abi = Objects.requireNonNull(name);
            return this;
        }

        /** {@code -O}: 0 compiles fastest; 1 and 2 make good code of optimised IR; 3 first optimises the IR itself. */
        public Builder optimization(int newLevel) {
            if (newLevel < 0 || newLevel > 3) {
                throw new IllegalArgumentException("the optimisation level must be 0 to 3, not " + newLevel);
            }
            level = newLevel;
            return this;
        }

        /** {@code -filetype}. */
        public Builder output(Output kind) {
            output = Objects.requireNonNull(kind);
            return this;
        }

        /** {@code -relocation-model}: {@code pic} if true, and {@code static} if not. The default is {@code pic} on a target that has it. */
        public Builder positionIndependent(boolean on) {
            addressing = on ? Options.Addressing.INDEPENDENT : Options.Addressing.FIXED;
            return this;
        }

        /** {@code -frame-pointer}. */
        public Builder framePointer(FramePointer policy) {
            framePointer = Objects.requireNonNull(policy);
            return this;
        }

        /** {@code -function-sections}: each function gets a section of its own. */
        public Builder functionSections(boolean on) {
            functionSections = on;
            return this;
        }

        /** {@code -data-sections}: each variable gets a section of its own. */
        public Builder dataSections(boolean on) {
            dataSections = on;
            return this;
        }

        /** {@code -asm-verbose}: a comment names each instruction's record. */
        public Builder verboseAssembly(boolean on) {
            verbose = on;
            return this;
        }

        /** {@code -rewrite-statepoints-for-gc}: calls in functions with a collector become statepoints. */
        public Builder rewriteStatepoints(boolean on) {
            rewriteStatepoints = on;
            return this;
        }

        /** {@code -place-safepoints}: functions with a collector poll at their entry and on loops' back edges. */
        public Builder placeSafepoints(boolean on) {
            placeSafepoints = on;
            return this;
        }

        /** {@code -gc-roots-in-registers}: roots may stay in preserved registers across a statepoint. */
        public Builder rootsInRegisters(boolean on) {
            rootsInRegisters = on;
            return this;
        }

        /** {@code -verify-machineinstrs}: Inlay checks its own work between stages. */
        public Builder checkers(boolean on) {
            check = on;
            return this;
        }

        /** {@code -threads}: the most threads that one module uses. The output does not depend on it. */
        public Builder threads(int count) {
            if (count < 1) {
                throw new IllegalArgumentException("the number of threads must be at least 1, not " + count);
            }
            threads = count;
            return this;
        }

        /** The folders in which to look for an assembler, which only inline assembly needs. The default is {@code PATH}. */
        public Builder toolPath(String folders) {
            toolPath = Objects.requireNonNull(folders);
            return this;
        }

        /** {@code --target-path}: where targets are looked for. The default is the loader of Inlay's own classes. */
        public Builder targetLoader(ClassLoader loader) {
            targetLoader = Objects.requireNonNull(loader);
            return this;
        }

        /** {@code -print-after}: adds a stage to {@link Result#dumps}. */
        public Builder printAfter(String stage) {
            if (!Stage.printable().contains(stage)) {
                throw new IllegalArgumentException(
                        "unknown stage '" + stage + "'; the stages are " + String.join(", ", Stage.printable()));
            }
            printedStages.add(stage);
            return this;
        }

        /** {@code -skip-pass}: leaves out one pass of the optimiser, to measure it or to find which one breaks a program. */
        public Builder skipPass(String name) {
            for (Pass pass : Pass.values()) {
                if (pass.toString().equals(name)) {
                    skippedPasses.add(pass);
                    return this;
                }
            }
            throw new IllegalArgumentException("unknown pass '" + name + "'; the passes are "
                    + EnumSet.allOf(Pass.class).toString().replaceAll("[\\[\\]]", ""));
        }

        /** {@code -time-passes}: fills {@link Result#stageTimes}. */
        public Builder timeStages(boolean on) {
            timesStages = on;
            return this;
        }

        /** {@code -rule-coverage}: fills {@link Result#recordCounts} and {@link Result#fallbackCounts}. */
        public Builder countRecords(boolean on) {
            countsRecords = on;
            return this;
        }

        /** A compiler with the options as they are now. */
        public Inlay build() {
            return new Inlay(this);
        }

        private Set<Pass> passes() {
            if (level < 3) {
                return Set.of();
            }
            Set<Pass> passes = EnumSet.allOf(Pass.class);
            passes.removeAll(skippedPasses);
            return passes;
        }

        private Options options() {
            return new Options(
                    triple,
                    new Requests.Defaults(cpu, features, new TreeMap<>(attributes), new TreeMap<>(moduleFlags)),
                    abi,
                    level > 0,
                    passes(),
                    output == Output.OBJECT,
                    addressing,
                    framePointer.name().toLowerCase(Locale.ROOT).replace('_', '-'),
                    functionSections,
                    dataSections,
                    verbose,
                    rewriteStatepoints,
                    placeSafepoints,
                    rootsInRegisters,
                    check,
                    threads,
                    toolPath);
        }
    }
}
