package dev.inlay.internal.frame;

import dev.inlay.internal.code.Code;
import dev.inlay.internal.code.Routine;
import dev.inlay.internal.machine.Machine;

/** The stage that gives allocated code its frame. */
public final class FrameLowering {
    private final Machine machine;
    private final Demands demands;
    private final Frame frame;

    public FrameLowering(Machine machine) {
        this.machine = machine;
        demands = new Demands(machine);
        frame = new Frame(machine);
    }

    public void run(Code code) {
        Routine routine = code.routine;
        routine.needsFramePointer |= routine.hasDynamicStack;
        demands.collect(code);
        frame.plan(routine, demands);

        Inserter inserter = new Inserter(machine, code);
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
