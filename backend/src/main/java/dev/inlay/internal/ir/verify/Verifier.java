package dev.inlay.internal.ir.verify;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.IrModule;

/** Checks modules and bodies. Each method throws {@link CompileError} at the first fault. One instance serves a thread. */
public final class Verifier {
    private final Cfg cfg = new Cfg();
    private final FlowRules flow = new FlowRules(cfg);
    private final InstructionRules instructions = new InstructionRules();
    private final CallRules calls = new CallRules(cfg);

    /** Checks everything outside function bodies. */
    public static void verify(IrModule module) {
        GlobalRules.check(module);
    }

    /** Checks each instruction on its own. This is for passes that build instructions from arguments that no rule covers. */
    public static void verifyInstructions(Body body) {
        Verifier verifier = new Verifier();
        verifier.cfg.compute(body);
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != Body.NONE; at = body.next(at)) {
                verifier.check(body, at);
            }
        }
    }

    /** Checks that one instruction suits the types of its operands, in a body that may be unfinished. */
    public void verifyTypes(Body body, int instruction) {
        instructions.check(body, instruction);
    }

    public void verify(Body body) {
        cfg.compute(body);
        flow.start(body);
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != Body.NONE; at = body.next(at)) {
                check(body, at);
                flow.check(body, at);
            }
        }
    }

    private void check(Body body, int instruction) {
        instructions.check(body, instruction);
        if (body.opcode(instruction).isCall()) {
            calls.check(body, instruction);
        }
    }
}
