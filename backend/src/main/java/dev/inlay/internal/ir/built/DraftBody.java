package dev.inlay.internal.ir.built;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.support.IntList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A function's instructions, with what is kept beside them while it is built. */
public final class DraftBody {
    /** The edges of a phi, which grow one by one. */
    public record Incoming(int phi, IntList values, IntList sources) {}

    /** Says that from here on a source variable is a value, or lives at the address that the value is. */
    public record DebugRecord(DebugNode variable, int value, boolean isAddress, DebugNode location) {}

    public final Body body;

    /** The records that stand before each instruction. */
    public final Map<Integer, List<DebugRecord>> records = new HashMap<>();

    /** The {@code !tbaa} of each access that has an access tag. */
    public final Map<Integer, DebugNode> aliasTags = new HashMap<>();

    private final List<Incoming> phis = new ArrayList<>();

    DraftBody(IrModule module, Function function) {
        body = new Body(module, 48, 96);
        body.reset(function, new byte[0]);
    }

    public Incoming incoming(int phi) {
        Incoming incoming = new Incoming(phi, new IntList(), new IntList());
        phis.add(incoming);
        return incoming;
    }

    public boolean isEnded(int block) {
        return body.terminator(block) != Body.NONE
                && body.opcode(body.terminator(block)).isTerminator();
    }

    void finish() {
        for (int block = 0; block < body.blockCount(); block++) {
            if (!isEnded(block)) {
                throw new IllegalStateException("block " + block + " of " + body.function() + " has not been ended");
            }
        }
        for (Incoming each : phis) {
            body.setOperands(each.phi, each.values, each.sources);
        }
    }

    /** How many positions an instruction takes. An error in inline assembly points into its constraints. */
    int width(int instruction) {
        return body.opcode(instruction).isCall()
                        && body.isConstant(body.callee(instruction))
                        && body.constant(body.callee(instruction)) instanceof Constant.InlineAsm assembly
                ? assembly.constraints().length() + 2
                : 1;
    }

    /** How many positions the instructions take, in the order of their blocks. */
    int extent() {
        int extent = 0;
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != Body.NONE; at = body.next(at)) {
                extent += width(at);
            }
        }
        return extent;
    }

    /** The instruction that takes the position {@code distance} after the first one's. */
    int instructionAt(int distance) {
        int rest = distance;
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != Body.NONE; at = body.next(at)) {
                rest -= width(at);
                if (rest < 0) {
                    return at;
                }
            }
        }
        return Body.NONE;
    }
}
