package dev.inlay.internal.frame;

import dev.inlay.internal.code.Code;
import dev.inlay.internal.code.Routine;
import dev.inlay.internal.machine.Machine;

/** The stage that gives allocated code its frame. */
public final class FrameLowering {
    private final Machine machine;
    private final Demands demands;
    private final Frame frame;
    private final ShrinkWrapping shrinkWrapping;
    private Roles roles;

    public FrameLowering(Machine machine) {
        this.machine = machine;
        demands = new Demands(machine);
        frame = new Frame(machine);
        shrinkWrapping = new ShrinkWrapping(demands, new BareCode(machine, frame, demands), new Relays(machine, frame));
        roles = new Roles(machine, 0);
    }

    public void run(Code code) {
        Routine routine = code.routine;
        routine.needsFramePointer |= routine.hasDynamicStack;
        demands.collect(code);
        frame.plan(routine, demands);

        if (routine.optimize && routine.frameBytes > frame.entryDepth && routine.blocks.count() > 1) {
            shrinkWrapping.run(code);
        }

        if (roles.features != routine.features) {
            roles = new Roles(machine, routine.features);
        }
        Inserter inserter = new Inserter(machine, roles, code);
        SlotResolver resolver = new SlotResolver(machine, code, inserter);
        for (int index = 0; index < demands.unresolved.size(); index++) {
            resolver.resolve(demands.unresolved.get(index));
        }
        if (routine.naked) {
            return;
        }
        Prologues prologues = new Prologues(machine, code, frame, inserter);
        prologues.writePrologue(routine.prologueBlock);
        for (int index = 0; index < demands.poppingCalls.size(); index++) {
            prologues.writeRecovery(demands.poppingCalls.get(index));
        }
        for (int index = 0; index < demands.exits.size(); index++) {
            prologues.writeEpilogue(demands.exits.get(index));
        }
    }
}
