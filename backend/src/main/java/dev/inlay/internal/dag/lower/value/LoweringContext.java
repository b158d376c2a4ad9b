package dev.inlay.internal.dag.lower.value;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.NativeOps;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.Halves;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.Types;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.machine.code.AssemblyText;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineFunction;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.machine.code.StackSlots;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.IntList;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What all of lowering shares. One instance serves a thread's functions in turn. */
public final class LoweringContext {
    public final Machine machine;
    public final DagBuilder build;
    public final Dag dag;
    public final MachineFunction function;
    public final Linkage linkage;
    public final Packs packs = new Packs();
    public final Parts parts;
    public final Lanes lanes;
    public final Halves halves;
    public final Constants constants;
    public final ValueMap values;
    public final StackedFloats stacked;

    private @Nullable Body body;
    private @Nullable IrModule module;
    private @Nullable NativeOps natives;
    private final IntList useCounts = new IntList();
    private long features;
    private int position;
    private boolean strict;

    public LoweringContext(Machine machine, DagBuilder build, Linkage linkage) {
        this.machine = machine;
        this.build = build;
        this.dag = build.dag;
        this.function = dag.function;
        this.linkage = linkage;
        this.parts = new Parts(this);
        this.lanes = new Lanes(this);
        this.halves = new Halves(build);
        this.constants = new Constants(this);
        this.values = new ValueMap(this);
        this.stacked = new StackedFloats(this);
    }

    /** Starts on a function. The function's features must be set. */
    public void begin(Body newBody) {
        body = newBody;
        position = newBody.function().position();
        strict = false;
        if (module != newBody.module() || features != function.options.features) {
            module = newBody.module();
            features = function.options.features;
            natives = machine.nativeOps(features);
            parts.reset(natives);
        }
        packs.clear();
        stacked.clear();
        useCounts.clear();
        values.clear(newBody);
    }

    /** Names the instruction that the next nodes and errors belong to. */
    public void enter(int instruction) {
        position = body().position(instruction);
        strict = body().has(instruction, Flags.STRICT);
        build.setOrigin(instruction);
    }

    /** Whether the current instruction is {@linkplain Flags#STRICT strict}. */
    public boolean isStrict() {
        return strict;
    }

    public Body body() {
        return Objects.requireNonNull(body);
    }

    /** Whether an IR value is an instruction with this opcode. */
    public boolean is(int value, Opcode opcode) {
        return !body().isConstant(value) && body().opcode(value) == opcode;
    }

    /** How many operands an IR value is. */
    public int useCount(int value) {
        if (useCounts.isEmpty()) {
            body().countUses(useCounts);
        }
        return useCounts.get(value);
    }

    public DataLayout layout() {
        return body().layout();
    }

    public Types types() {
        return body().module().types();
    }

    public NativeOps natives() {
        return Objects.requireNonNull(natives);
    }

    /** Whether the target has a pattern for an operation whose source type is its own. */
    public boolean covers(Op op, ValueType type) {
        return natives().covers(op, type, type);
    }

    /** An error at the current instruction. */
    public CompileError error(String message) {
        return new CompileError(position, message);
    }

    /** Calls a library routine whose parameters all have one type. */
    public int call(String name, Type result, Type parameter, int... arguments) {
        Type[] parameters = new Type[arguments.length];
        Arrays.fill(parameters, parameter);
        return linkage.callLibrary(name, result, parameters, arguments);
    }

    /** Chooses between two packs of one type, by a scalar integer that is zero or not. */
    public int select(int condition, int ifTrue, int ifFalse) {
        int mark = packs.mark();
        for (int part = 0; part < packs.count(ifTrue); part++) {
            packs.push(build.select(condition, packs.get(ifTrue, part), packs.get(ifFalse, part)));
        }
        return packs.finish(mark);
    }

    /** Copies of a pack's nodes, made at this place among the effects. They take no instruction. */
    public int pin(int pack) {
        int mark = packs.mark();
        for (int part = 0; part < packs.count(pack); part++) {
            int node = packs.get(pack, part);
            Site site = new Site();
            site.detail = AssemblyText.BARRIER;
            site.addResult(dag.type(node), Constraint.tied(site.addUse(Constraint.REGISTER)));
            IntList uses = new IntList();
            uses.add(node);
            packs.push(build.result(build.withSite(Op.INLINE_ASM, 0, site, uses), 0, dag.type(node)));
        }
        return packs.finish(mark);
    }

    /** The same bits as another type of the same size. */
    public int cast(int node, ValueType type) {
        return dag.type(node) == type ? node : build.convert(Op.BITCAST, type, node);
    }

    /** The pack of a register's parts: itself, or the halves of a wide one. */
    public int split(int register) {
        return dag.type(register).isWide() ? packs.join(halves.half(register, 0), halves.half(register, 1)) : register;
    }

    /** One register of a type from the start of a pack: the first part, or for a wide type the first two. */
    public int joined(ValueType type, int pack, int first) {
        int low = packs.get(pack, first);
        if (!type.isWide()) {
            return cast(low, type);
        }
        return halves.join(type, low, first + 1 < packs.count(pack) ? packs.get(pack, first + 1) : low);
    }

    /** Notes that each two nodes of a pack are worth trying as one on a wide vector. */
    public void suggestWide(int pack) {
        for (int part = 0; parts.holdsWide() && part + 1 < packs.count(pack); part += 2) {
            dag.halves.add(packs.get(pack, part));
            dag.halves.add(packs.get(pack, part + 1));
        }
    }

    /** An address some bytes further on. */
    public int offset(int address, long bytes) {
        return bytes == 0 ? address : build.withConstant(Op.ADD, address, bytes);
    }

    /** The address of a new stack slot, aligned for its size as far as the stack is. */
    public int temporary(long bytes) {
        return build.slotAddress(function.slots.add(StackSlots.Kind.LOCAL, bytes, temporaryAlignment(bytes)));
    }

    /** The {@link Access} to the whole of a {@link #temporary}. */
    public int temporaryAccess(long bytes) {
        return Access.aligned(temporaryAlignment(bytes)) | Access.DEREFERENCEABLE;
    }

    private int temporaryAlignment(long bytes) {
        return (int) Math.max(1, Math.min(Long.highestOneBit(2 * bytes - 1), function.abi.slotAlignment()));
    }

    /** Whether {@code llvm.fmuladd} may round only once. */
    public boolean mayFuse() {
        return !"off".equals(body().function().attributes().string("fp-contract"));
    }
}
