package dev.inlay.internal.mir.frame;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.FunctionOptions.Scope;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.MachineFunction;
import dev.inlay.internal.machine.code.Register;
import java.util.Objects;

/**
 * The stage that gives allocated code its frame.
 *
 * <pre>
 * [slot0] = copy r0        sp -= 16; store r0, [sp]
 * call f              ->   call f
 * return                   sp += 16; return
 * </pre>
 */
public final class FrameLowering {
    private final Machine machine;
    private final FrameRequirements demands;
    private final FrameLayout frame;
    private final ShrinkWrapping shrinkWrapping;
    private final WideState wideState;
    private FrameOpcodes roles;

    public FrameLowering(Machine machine) {
        this.machine = machine;
        demands = new FrameRequirements(machine);
        frame = new FrameLayout(machine);
        shrinkWrapping = new ShrinkWrapping(
                demands, new FramelessCode(machine, frame, demands), new ArgumentRelays(machine, frame));
        wideState = new WideState(machine);
        roles = new FrameOpcodes(machine, 0);
    }

    public void run(MachineCode code) {
        MachineFunction function = code.function;
        function.abi.needsFramePointer |= function.abi.hasDynamicStack;
        demands.collect(code);
        frame.plan(function, demands);

        if (function.options.optimize
                && function.frame.bytes > frame.entryDepth
                && function.blocks.count() > 1
                && function.options.signsReturn != Scope.ALL
                && !frame.savesScratch()) {
            shrinkWrapping.run(code);
        }

        if (roles.features != function.options.features) {
            roles = new FrameOpcodes(machine, function.options.features);
        }
        FrameCodeInserter inserter = new FrameCodeInserter(machine, roles, code);
        SlotResolver resolver = new SlotResolver(machine, code, inserter);
        for (int index = 0; index < demands.unresolved.size(); index++) {
            resolver.resolve(demands.unresolved.get(index));
        }
        if (function.abi.naked) {
            return;
        }
        Prologues prologues = new Prologues(machine, code, frame, inserter);
        prologues.writePrologue(function.frame.prologueBlock);
        for (int index = 0; index < demands.poppingCalls.size(); index++) {
            prologues.writeRecovery(demands.poppingCalls.get(index));
        }
        for (int index = 0; index < demands.exits.size(); index++) {
            prologues.writeEpilogue(demands.exits.get(index));
        }
        wideState.run(code);
        relayScratch(code, inserter);
    }

    /** An argument lies in the scratch register only across the call itself, since frames and long jumps use that. */
    private void relayScratch(MachineCode code, FrameCodeInserter inserter) {
        for (int index = 0; index < demands.scratchCalls.size(); index++) {
            int call = demands.scratchCalls.get(index);
            inserter.before(call);
            inserter.copy(
                    machine.pointer(), machine.scratch(), Objects.requireNonNull(code.site(call)).scratchArgument);
        }
        if (code.function.abi.scratchParameter != Register.NONE) {
            inserter.atBoundary(code.first(Blocks.ENTRY), MachineCode.NONE);
            inserter.copy(machine.pointer(), code.function.abi.scratchParameter, machine.scratch());
        }
    }
}
