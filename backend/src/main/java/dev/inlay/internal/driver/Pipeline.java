package dev.inlay.internal.driver;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.legal.Legality;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.DagChecker;
import dev.inlay.internal.dag.DagPrinter;
import dev.inlay.internal.dag.combine.Combiner;
import dev.inlay.internal.dag.combine.Simplifications;
import dev.inlay.internal.dag.induction.StrengthReduction;
import dev.inlay.internal.dag.legalize.Legalizer;
import dev.inlay.internal.dag.legalize.UnsupportedOperation;
import dev.inlay.internal.dag.lower.FunctionLowering;
import dev.inlay.internal.dag.select.Selector;
import dev.inlay.internal.dag.stackify.Stackifier;
import dev.inlay.internal.dag.widen.Widener;
import dev.inlay.internal.driver.requests.Requests;
import dev.inlay.internal.driver.requests.ReservedRegisters;
import dev.inlay.internal.driver.requests.Warnings;
import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.gc.GcPasses;
import dev.inlay.internal.ir.prepare.Preparer;
import dev.inlay.internal.ir.print.IrPrinter;
import dev.inlay.internal.ir.source.BodyReader;
import dev.inlay.internal.ir.verify.Verifier;
import dev.inlay.internal.machine.CodePrinter;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.code.FunctionOptions.Scope;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.MachineFunction;
import dev.inlay.internal.mir.frame.FrameLowering;
import dev.inlay.internal.mir.frame.LoadStorePairing;
import dev.inlay.internal.mir.layout.Layout;
import dev.inlay.internal.mir.optimize.MachineOptimizer;
import dev.inlay.internal.mir.regalloc.RegisterAllocator;
import dev.inlay.internal.object.emit.FunctionEmitter;
import dev.inlay.internal.support.Cancellation;
import dev.inlay.internal.support.CompileError;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes one function after another from IR to bytes. It serves one thread, and reuses its memory. */
public final class Pipeline {
    /** The nodes and instructions of a function after which the arrays are not worth keeping for another module. */
    private static final int LARGE = 1 << 14;

    public final TableMachine machine;
    public final MachineFunction machineFunction = new MachineFunction();
    public final Dag dag = new Dag(machineFunction);
    public final MachineCode code = new MachineCode(machineFunction);
    public final DagBuilder builder;

    private final Backend backend;
    private final Options options;
    private final Verifier verifier = new Verifier();
    private final Preparer preparer = new Preparer();
    private final FunctionLowering lowering;
    private final Combiner combiner;
    private final StrengthReduction strengthReduction;
    private final Selector selector;
    private final MachineOptimizer optimizer;
    private final RegisterAllocator allocator;
    private final FrameLowering frames;
    private final LoadStorePairing pairing;
    private final Layout layout;
    private final Map<Long, FeatureStages> byFeatures = new HashMap<>();

    private @Nullable Body body;
    private Observer observer = Observer.NONE;
    private Stage stage = Stage.PARSE;
    private long stageStart;
    private boolean small = true;

    /** The stages that belong to one module, for one thread. */
    record ModuleStages(BodyReader reader, GcPasses gc, FunctionEmitter emitter, Warnings warnings) {}

    /** The stages that depend on which features are on. */
    private record FeatureStages(
            Simplifications simplifications,
            Legalizer legalizer,
            @Nullable Widener widener) {}

    Pipeline(Backend backend) {
        this.backend = backend;
        options = backend.options;
        machine = backend.machine;
        builder = new DagBuilder(dag, machine.pointer());
        lowering = new FunctionLowering(machine, builder);
        combiner = new Combiner(builder, machine);
        strengthReduction = new StrengthReduction(builder, machine);
        selector = new Selector(machine, builder, code);
        optimizer = new MachineOptimizer(machine, code);
        allocator = new RegisterAllocator(machine, code, options.check());
        frames = new FrameLowering(machine);
        pairing = new LoadStorePairing(machine);
        layout = new Layout(machine);
    }

    void run(Function function, ModuleStages module, Observer watcher) {
        begin(function, watcher);
        body = module.reader().read(function);
        next(Stage.VERIFY);
        verifier.verify(body());
        if (function.isDeclaration()) {
            return;
        }
        try {
            compile(function, module);
        } catch (UnsupportedOperation missing) {
            int position = missing.origin() == Dag.NONE ? function.position() : body().position(missing.origin());
            throw new CompileError(position, String.valueOf(missing.getMessage()));
        }
    }

    private void compile(Function function, ModuleStages module) {
        backend.requests.configure(function, body().module(), options.framePointer(), machineFunction);
        backend.check(body(), machineFunction.options.features);
        FeatureStages stages = stagesFor(machineFunction.options.features);
        next(Stage.PREPARE);
        preparer.run(body(), machineFunction.options.optimize);
        module.gc().run(body());
        machineFunction.options.usesStaleReferences =
                options.check() && function.gc() != null && !GcPasses.usesOnlyFreshReferences(body());
        backend.requests.checkCalls(body(), machineFunction, module.warnings());
        next(Stage.LOWER);
        machineFunction.listener = observer.loweringOf(function);
        builder.use(stages.simplifications());
        lowering.run(body());
        next(Stage.COMBINE);
        if (machineFunction.options.optimize) {
            combiner.run();
            strengthReduction.run();
        }
        next(Stage.LEGALIZE);
        stages.legalizer().run();
        if (stages.widener() != null) {
            stages.widener().run();
        }
        if (lowering.usesFloatStack()) {
            Stackifier.run(builder, machine);
        }
        machineFunction.abi.needsFramePointer |= machineFunction.options.framePointer == Scope.NON_LEAF && makesCalls();
        lowering.checkFramePointer();
        next(Stage.SELECT);
        selector.run(observer.selectionOf(function));
        if (!body().records.isEmpty()) {
            selector.traceVariables(body(), lowering.values());
        }
        next(Stage.OPTIMIZE);
        if (machineFunction.options.optimize) {
            optimizer.run();
        }
        ReservedRegisters.check(function, machine, code);
        next(Stage.ALLOCATE);
        allocator.run();
        next(Stage.FRAME);
        frames.run(code);
        Requests.checkFrame(function, machineFunction, module.warnings());
        if (machineFunction.options.optimize) {
            pairing.run(code);
        }
        next(Stage.LAYOUT);
        layout.run(code);
        next(Stage.EMIT);
        module.emitter().run(body(), code);
        next(Stage.WRITE);
    }

    /** Whether no function has made the working memory large. */
    boolean isSmall() {
        return small && dag.count() + code.count() < LARGE;
    }

    /** The stage that is running, or that failed. */
    Stage stage() {
        return stage;
    }

    public Body body() {
        return Objects.requireNonNull(body);
    }

    /** The function as text, in the form that a stage has just left it in. */
    public String print(Stage after) {
        if (after.compareTo(Stage.LOWER) < 0) {
            return IrPrinter.print(body());
        }
        return after.compareTo(Stage.SELECT) < 0 ? DagPrinter.print(dag) : CodePrinter.print(machine, code);
    }

    private void begin(Function function, Observer watcher) {
        observer = watcher;
        stage = Stage.PARSE;
        stageStart = System.nanoTime();
        small = isSmall();
        machineFunction.clear();
        builder.clear();
        builder.rewrites.sendTo(observer.rewritesOf(function));
        code.clear();
        machineFunction.options.optimize = options.optimize() && !function.has(Attribute.OPTNONE);
        machineFunction.options.optimizeForSize = function.has(Attribute.MINSIZE);
        machineFunction.options.encoded = options.object();
        machineFunction.options.rootsInRegisters = options.rootsInRegisters();
        machineFunction.options.positionIndependent = backend.positionIndependent;
    }

    /** Ends the running stage and starts another. */
    private void next(Stage following) {
        Cancellation.check();
        if (options.check()) {
            check();
        }
        if (observer != Observer.NONE) {
            observer.took(stage, System.nanoTime() - stageStart);
            observer.after(stage, body().function(), this);
            stageStart = System.nanoTime();
        }
        stage = following;
    }

    private void check() {
        switch (stage) {
            case PREPARE -> verifier.verify(body());
            case LOWER, COMBINE, LEGALIZE -> DagChecker.check(dag);
            default -> {}
        }
    }

    private FeatureStages stagesFor(long features) {
        FeatureStages stages = byFeatures.get(features);
        if (stages == null) {
            Legality legality = new Legality(machine.nativeOps(features));
            stages = new FeatureStages(
                    new Simplifications(builder, legality, machine.signExtendsWords()),
                    new Legalizer(builder, machine, legality, lowering.libraryCalls()),
                    legality.target().holds(ValueType.V4I64) ? new Widener(builder, machine, legality.target()) : null);
            byFeatures.put(features, stages);
        }
        return stages;
    }

    private boolean makesCalls() {
        for (int node = 0; node < dag.count(); node++) {
            if (dag.op(node) == Op.CALL) {
                return true;
            }
        }
        return false;
    }
}
