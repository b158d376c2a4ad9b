package dev.inlay.internal.mir.frame;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.MachineFunction;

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
    private FrameOpcodes roles;

    public FrameLowering(Machine machine) {
        this.machine = machine;
        demands = new FrameRequirements(machine);
        frame = new FrameLayout(machine);
        shrinkWrapping = new ShrinkWrapping(
                demands, new FramelessCode(machine, frame, demands), new ArgumentRelays(machine, frame));
        roles = new FrameOpcodes(machine, 0);
    }

    public void run(MachineCode code) {
        MachineFunction function = code.function;
        function.abi.needsFramePointer |= function.abi.hasDynamicStack;
        demands.collect(code);
        frame.plan(function, demands);

        if (function.options.optimize && function.frame.bytes > frame.entryDepth && function.blocks.count() > 1) {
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
    }
}
