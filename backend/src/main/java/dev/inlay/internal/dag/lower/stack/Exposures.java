package dev.inlay.internal.dag.lower.stack;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.code.StackSlots.Exposure;
import java.util.BitSet;

/** Rates a function's allocas by how likely a write is to run over their end. */
final class Exposures {
    private static final int SMALLEST_BUFFER = 8;
    private static final int SEARCH_DEPTH = 8;

    private final Body body;
    private final long bufferBytes;
    private final BitSet addressTaken = new BitSet();

    Exposures(Body body) {
        this.body = body;
        bufferBytes = body.function().attributes().number("stack-protector-buffer-size", SMALLEST_BUFFER);
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != Body.NONE; at = body.next(at)) {
                noteAddresses(at);
            }
        }
    }

    /** The worst of the static allocas. */
    Exposure worst() {
        Exposure worst = Exposure.NONE;
        for (int at = body.first(Body.ENTRY); at != Body.NONE; at = body.next(at)) {
            if (body.opcode(at) == Opcode.ALLOCA && body.isStaticAlloca(at)) {
                worst = worst.or(of(at));
            }
        }
        return worst;
    }

    Exposure of(int staticAlloca) {
        long count = ((Constant.Int) body.constant(body.operand(staticAlloca, 0))).unsigned();
        Exposure own = count == 1
                ? addressTaken.get(staticAlloca) ? Exposure.ADDRESS_TAKEN : Exposure.NONE
                : count >= bufferBytes ? Exposure.BUFFER : Exposure.SMALL_ARRAY;
        return own.or(of(body.elementType(staticAlloca), 0));
    }

    private Exposure of(Type type, int depth) {
        if (type.isArray()) {
            boolean large = body.layout().allocSize(type) >= bufferBytes;
            return !large ? Exposure.SMALL_ARRAY : type.element() == Type.I8 ? Exposure.BUFFER : Exposure.LARGE_ARRAY;
        }
        Exposure worst = Exposure.NONE;
        for (int field = 0; type.isStruct() && field < type.fieldCount() && worst != Exposure.BUFFER; field++) {
            worst = depth == SEARCH_DEPTH ? Exposure.BUFFER : worst.or(of(type.field(field), depth + 1));
        }
        return worst;
    }

    /** Any use but a direct load or store takes the address. */
    private void noteAddresses(int instruction) {
        Intrinsic intrinsic = body.intrinsic(instruction);
        boolean harmless = body.opcode(instruction) == Opcode.LOAD
                || intrinsic == Intrinsic.LIFETIME_START
                || intrinsic == Intrinsic.LIFETIME_END;
        int count = harmless ? 0 : body.opcode(instruction) == Opcode.STORE ? 1 : body.operandCount(instruction);
        for (int index = 0; index < count; index++) {
            if (body.opcode(body.operand(instruction, index)) == Opcode.ALLOCA) {
                addressTaken.set(body.operand(instruction, index));
            }
        }
    }
}
