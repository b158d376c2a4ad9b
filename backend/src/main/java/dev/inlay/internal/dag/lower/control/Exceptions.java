package dev.inlay.internal.dag.lower.control;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.call.Abi;
import dev.inlay.internal.dag.lower.call.Call;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.CallingConvention;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.ExceptionTable;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.machine.code.SymbolPool;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Invokes and landing pads. Each invoke unwinds to a pad of its own, which jumps to the block that the IR names. */
public final class Exceptions {
    private static final int RETURN_WEIGHT = 1 << 20;

    /** The personality routines that are known to pass over a frame without landing pads. */
    private static final List<String> PASSIVE_PERSONALITIES = List.of(
            "__gcc_personality_v0",
            "__gxx_personality_v0",
            "__gnat_eh_personality",
            "__objc_personality_v0",
            "rust_eh_personality");

    private final LoweringContext context;
    private final DagBuilder build;
    private final Abi abi;
    private final Edges edges;
    private final ExceptionTable table;

    /** For each {@code landingpad} met so far, the index of its clauses. */
    private final LongIntMap clauseLists = new LongIntMap();

    public Exceptions(LoweringContext context, Abi abi, Edges edges) {
        this.context = context;
        this.build = context.build;
        this.abi = abi;
        this.edges = edges;
        this.table = context.function.exceptions;
    }

    public void begin() {
        clauseLists.clear();
        if (context.body().function().personality() instanceof Constant.GlobalRef personality
                && !PASSIVE_PERSONALITIES.contains(personality.global().name())) {
            table.require();
        }
    }

    /** Ends the block after the site of an invoke, and goes on in a new one where it has returned. */
    public void unwindFrom(int instruction, Site site) {
        unwindFrom(instruction, site, null);
    }

    public void unwindFrom(int instruction, Call call) {
        unwindFrom(instruction, call.site, call);
    }

    private void unwindFrom(int instruction, Site site, @Nullable Call call) {
        Body body = context.body();
        if (body.opcode(instruction) != Opcode.INVOKE) {
            return;
        }
        int[] registers = abi.convention(CallingConvention.C).exception;
        if (registers.length != 2) {
            throw context.error("exceptions are not supported on " + context.machine.name());
        }
        int from = build.block();
        int returned = edges.newBlock();
        build.jump(returned);
        context.function.blocks.addEdge(from, returned, RETURN_WEIGHT);

        int handler = body.target(instruction, 1);
        int pad = body.firstNonPhi(handler);
        site.mayUnwind = true;
        site.landingPad = edges.enterPrivate(from, Blocks.COLD_WEIGHT);
        context.function.blocks.setLandingPad(site.landingPad, clausesOf(pad));
        land(registers, pad);
        if (call != null) {
            call.land();
        }
        edges.jump(handler);
        build.appendTo(returned);
    }

    /** The selector that a landing pad gets for the type that a value names. */
    public int typeId(int value) {
        if (!context.body().isConstant(value)) {
            throw context.error("llvm.eh.typeid.for needs a constant");
        }
        return typeId(context.body().constant(value));
    }

    private void land(int[] registers, int pad) {
        Site site = new Site();
        site.addResult(build.pointer, Constraint.fixed(registers[0]));
        site.addResult(build.pointer, Constraint.fixed(registers[1]));
        int landing = build.withSite(Op.LANDING, 0, site, new IntList());
        int exception = build.result(landing, 0, build.pointer);
        int selector = build.result(landing, 1, build.pointer);
        int phis = context.values.get(pad);
        int mark = context.packs.mark();
        for (int part = 0; part < context.packs.count(phis); part++) {
            ValueType type = context.dag.type(context.packs.get(phis, part));
            if (part > 1 || !type.isInteger()) {
                throw new CompileError(context.body().position(pad), "a landingpad must give a pointer and an integer");
            }
            context.packs.push(build.resize(part == 0 ? exception : selector, type, false));
        }
        edges.addInput(phis, context.packs.finish(mark));
    }

    private int clausesOf(int pad) {
        int known = clauseLists.get(pad, NONE);
        if (known != NONE) {
            return known;
        }
        Body body = context.body();
        context.values.definePhis(pad, body.block(pad));
        IntList clauses = new IntList();
        for (int index = 0; index < body.operandCount(pad); index++) {
            Constant clause = body.constant(body.operand(pad, index));
            clauses.add(clause.type().isArray() ? filter(clause) : typeId(clause));
        }
        if (body.has(pad, Flags.CLEANUP)) {
            clauses.add(ExceptionTable.CLEANUP);
        }
        int list = table.addClauses(clauses.toArray());
        clauseLists.put(pad, list);
        return list;
    }

    private int filter(Constant types) {
        int[] ids = new int[(int) types.type().length()];
        for (int index = 0; index < ids.length; index++) {
            ids[index] = typeId(types.element(index));
        }
        return table.addFilter(ids);
    }

    private int typeId(Constant type) {
        if (type instanceof Constant.GlobalRef reference && reference.offset() == 0) {
            return table.typeId(context.function.symbols.of(
                    SymbolPool.Kind.GLOBAL, reference.global().index()));
        }
        if (!type.isZero()) {
            throw context.error("the type of an exception must be a global or null");
        }
        return table.typeId(ExceptionTable.ANY_TYPE);
    }
}
