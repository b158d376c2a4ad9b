package dev.inlay.internal.driver;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.driver.requests.Requests;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.requests.Triple;
import dev.inlay.internal.ir.source.ModuleSource;
import dev.inlay.internal.machine.Bank;
import dev.inlay.internal.machine.Features;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.support.CompileError;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** One target under one set of options, with the pipelines that its compilations have finished with. */
final class Backend {
    final TableMachine machine;
    final Options options;
    final Requests requests;

    private final Features features;

    final boolean positionIndependent;
    private final Queue<Pipeline> idle = new ArrayDeque<>();

    Backend(TableMachine machine, Triple triple, Options options) {
        this.machine = machine;
        this.options = options;
        this.features = new Features(machine);
        this.requests = new Requests(machine, features, triple, options.requests());
        boolean hasTable = machine.nativeOps(features.baseline()).covers(Op.GOT, machine.pointer(), machine.pointer());
        if (!hasTable && options.addressing() == Options.Addressing.INDEPENDENT) {
            throw new CompileError(
                    CompileError.NO_POSITION,
                    machine.name()
                            + " cannot make position-independent code, since none of its records means got(s); use -relocation-model=static");
        }
        this.positionIndependent = hasTable && options.addressing() != Options.Addressing.FIXED;
    }

    /** Refuses a function that asks for code which Inlay does not make. */
    void check(Body body, long enabled) {

        if ((enabled & features.wideningVectors()) != 0) {
            int heldBits = 0;
            for (Bank bank : machine.banks()) {
                ValueType whole = bank.whole(enabled);
                heldBits = Math.max(heldBits, whole.isVector() ? whole.bits() : 0);
            }
            WideVectors.check(
                    body, features.names(enabled & features.wideningVectors()).get(0), heldBits);
        }
    }

    Pipeline borrow() {
        Pipeline pipeline = takeIdle();
        return pipeline != null ? pipeline : new Pipeline(this);
    }

    private synchronized @Nullable Pipeline takeIdle() {
        return idle.poll();
    }

    /** Keeps a pipeline for another module. One that has thrown may be in any state, and must not come back. */
    synchronized void giveBack(Pipeline pipeline) {
        if (pipeline.isSmall()) {
            idle.add(pipeline);
        }
    }

    synchronized void trim() {
        idle.clear();
    }

    /** Refuses a module that was written for another kind of machine. */
    void check(IrModule module, ModuleSource.Header header) {

        if (module.layout().pointerBits() != machine.pointer().bits()
                || module.layout().isBigEndian() != machine.bigEndian()) {
            throw new CompileError(
                    header.layoutPosition(),
                    "this data layout does not fit " + machine.name() + ", which is "
                            + machine.pointer().bits() + "-bit and " + (machine.bigEndian() ? "big" : "little")
                            + "-endian");
        }
        String supported = machine.isa().abi();
        for (String abi : List.of(options.abi(), module.flags().getOrDefault("target-abi", ""))) {
            if (!abi.isEmpty() && !abi.equals(supported)) {
                throw new CompileError(
                        CompileError.NO_POSITION,
                        "the ABI '" + abi + "' is not supported on " + machine.name()
                                + (supported.isEmpty() ? "" : "; use '" + supported + "'"));
            }
        }
    }
}
