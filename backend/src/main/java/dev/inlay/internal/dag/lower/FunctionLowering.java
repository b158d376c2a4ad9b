package dev.inlay.internal.dag.lower;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.LibraryCalls;
import dev.inlay.internal.dag.LoweredValues;
import dev.inlay.internal.dag.lower.atomic.Atomics;
import dev.inlay.internal.dag.lower.call.Abi;
import dev.inlay.internal.dag.lower.call.Callee;
import dev.inlay.internal.dag.lower.call.Convention;
import dev.inlay.internal.dag.lower.call.Libraries;
import dev.inlay.internal.dag.lower.call.Realignment;
import dev.inlay.internal.dag.lower.call.ThreadLocals;
import dev.inlay.internal.dag.lower.control.Branches;
import dev.inlay.internal.dag.lower.control.Edges;
import dev.inlay.internal.dag.lower.control.Exceptions;
import dev.inlay.internal.dag.lower.control.IndirectBranches;
import dev.inlay.internal.dag.lower.control.Switches;
import dev.inlay.internal.dag.lower.operation.Operations;
import dev.inlay.internal.dag.lower.stack.Allocas;
import dev.inlay.internal.dag.lower.stack.FunctionTraits;
import dev.inlay.internal.dag.lower.stack.StackProtector;
import dev.inlay.internal.dag.lower.value.Linkage;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;
import dev.inlay.internal.dag.lower.value.ValueMap;
import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.CallingConvention;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.MachineFunction;
import org.jspecify.annotations.Nullable;

/** Walks a function, dominators first, and hands each instruction to the part of lowering that knows it. */
public final class FunctionLowering {

    private final LoweringContext context;
    private final Operations operations;
    private final DagBuilder build;
    private final Cfg cfg = new Cfg();
    private final FunctionTraits survey = new FunctionTraits();
    private final Allocas allocas;
    private final Abi abi;
    private final Libraries libraries;
    private final Edges edges;
    private final Branches branches;
    private final Switches switches;
    private final IndirectBranches indirectBranches;
    private final Exceptions exceptions;
    private final CallLowering calls;
    private final StackProtector protector;
    private @Nullable Atomics atomics;

    /** Serves the lowering of values, which needs calls, thread-locals and the addresses of blocks. */
    private final class Links implements Linkage {
        @Override
        public int callLibrary(String name, Type result, Type[] parameters, int[] arguments) {
            return libraries.call(name, result, parameters, arguments);
        }

        @Override
        public int threadLocal(GlobalValue variable) {
            return ThreadLocals.address(context, variable);
        }

        @Override
        public int blockAddress(Constant.BlockAddress block) {
            return build.symbolAddress(
                    Op.SYMBOL,
                    context.function.symbols.blockAddress(block.function().index(), block.id()));
        }
    }

    public FunctionLowering(Machine machine, DagBuilder build) {
        this.build = build;
        this.context = new LoweringContext(machine, build, new Links());
        this.operations = new Operations(context);
        this.allocas = new Allocas(context);
        this.abi = new Abi(context, operations, allocas, survey);
        this.libraries = new Libraries(abi);
        this.edges = new Edges(context);
        this.branches = new Branches(context, edges, survey);
        this.switches = new Switches(context, operations, edges);
        this.indirectBranches = new IndirectBranches(context, edges);
        this.exceptions = new Exceptions(context, abi, edges);
        this.protector = new StackProtector(context);
        this.calls = new CallLowering(abi, edges, exceptions, protector, cfg);
    }

    /** Library calls within the function that was lowered last. */
    public LibraryCalls libraryCalls() {
        return libraries;
    }

    /** Whether the function that was lowered last has floats on a stack of registers. */
    public boolean usesFloatStack() {
        return context.stacked.areUsed();
    }

    /** The values of the function that was lowered last. */
    public LoweredValues values() {
        return context.values;
    }

    /** Fills the builder's DAG and its function, which must be empty but for the features and the options. */
    public void run(Body body) {
        survey.take(body);
        cfg.compute(body);
        describeFrame(body.function());
        context.begin(body);
        abi.begin();
        int realignment = Realignment.plan(abi, body);
        operations.begin();
        allocas.begin(survey, cfg);
        edges.begin();
        indirectBranches.begin(survey);
        exceptions.begin();

        edges.enter(Body.ENTRY);
        build.setOrigin(NONE);
        Callee self = calls.enter(realignment);
        protector.begin(survey);
        int entry = build.block();
        for (int index = 0; index < cfg.reachableCount(); index++) {
            int block = cfg.reversePostorder(index);
            edges.enter(block);
            if (block == Body.ENTRY) {
                // Taking the parameters may have needed a loop.
                build.appendTo(entry);
            }
            lowerBlock(body, block, self);
        }
        for (int block = 0; block < body.blockCount(); block++) {
            if (!cfg.isReachable(block)) {
                edges.enter(block);
                edges.unreachable();
            }
        }
        indirectBranches.finish();
        allocas.finish();
        build.finishPhis();
        context.function.loops.compute();
    }

    /** Refuses the function if it needs a frame pointer that a convention takes. That is known only after legalising. */
    public void checkFramePointer() {
        abi.checkFramePointer();
    }

    private void describeFrame(Function function) {
        MachineFunction machineFunction = context.function;
        Convention c = abi.convention(CallingConvention.C);
        machineFunction.abi.stackAlignment = c.stackAlignment;
        machineFunction.abi.redZone = function.has(Attribute.NOREDZONE) ? 0 : c.redZone;
        machineFunction.abi.naked = function.has(Attribute.NAKED);
        machineFunction.abi.hasDynamicStack = survey.movesStack;
        machineFunction.abi.needsFramePointer |= survey.movesStack;
        int probes = machineFunction.options.probeInterval;
        machineFunction.abi.probeInterval = probes == 0 ? 0 : Math.max(probes & -c.stackAlignment, c.stackAlignment);
    }

    private void lowerBlock(Body body, int block, Callee self) {
        if (block != Body.ENTRY
                && context.function.blocks.predecessorCount(block) == 0
                && !indirectBranches.reaches(block)) {
            // Only tail calls and the defaults of exhaustive switches led here, and it leads nowhere.
            edges.unreachable();
            return;
        }
        for (int at = body.firstNonPhi(block); at != Body.NONE; at = body.next(at)) {
            context.enter(at);
            if (!operations.lower(at) && !lower(body, at, self)) {
                return;
            }
        }
    }

    /** Lowers what is not an operation on values, and tells whether the rest of the block is still to come. */
    private boolean lower(Body body, int at, Callee self) {
        ValueMap values = context.values;
        switch (body.opcode(at)) {
            case CALL, INVOKE, CALLBR -> {
                return calls.lower(at);
            }
            case RET -> {
                int result = body.operandCount(at) == 0 ? Packs.EMPTY : values.operand(at, 0);
                protector.check();
                self.leave(result);
            }
            case BR -> edges.jump(body.target(at, 0));
            case COND_BR -> branches.lower(at);
            case SWITCH -> switches.lower(at);
            case INDIRECTBR -> indirectBranches.lower(at);
            case UNREACHABLE -> edges.unreachable();
            case RESUME -> resume(values.operand(at, 0));
            case LANDINGPAD -> {
                // The invokes that lead here have defined it.
            }
            case ALLOCA -> values.define(at, allocas.lower(at, protector.exposureOf(at)));
            case VA_ARG -> values.define(at, calls.variadics().next(values.operand(at, 0), body.type(at)));
            case LOAD -> values.define(at, atomics().load(at));
            case STORE -> atomics().store(at);
            case FENCE -> atomics().fence(at);
            case CMPXCHG -> values.define(at, atomics().compareExchange(at));
            case ATOMICRMW -> values.define(at, atomics().readModifyWrite(at));
            default -> throw new IllegalStateException("nothing lowers " + body.opcode(at));
        }
        return true;
    }

    private void resume(int exception) {
        if (context.packs.count(exception) == 0 || context.dag.type(context.packs.get(exception, 0)) != build.pointer) {
            throw context.error("resume needs a value that starts with the exception's address");
        }
        libraries.resume(context.packs.get(exception, 0));
        edges.unreachable();
    }

    /** Most programs have none, and then the classes need not be loaded. */
    private Atomics atomics() {
        atomics = atomics != null ? atomics : new Atomics(context, operations, edges);
        return atomics;
    }
}
