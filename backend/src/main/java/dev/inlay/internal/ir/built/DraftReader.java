package dev.inlay.internal.ir.built;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.DebugExpression;
import dev.inlay.internal.ir.DebugRecord;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.source.BodyReader;
import dev.inlay.internal.ir.source.IntrinsicUpgrade;
import dev.inlay.internal.support.IntList;
import java.util.List;

/** Copies a draft's bodies, and gives their instructions positions and the target's alignments. */
final class DraftReader implements BodyReader {
    private final Draft draft;
    private final List<GlobalValue> originals;
    private final ModuleCopier copier;
    private final Body body;

    /** From the draft's values to the body's. */
    private final IntList copies = new IntList();

    private final IntList operands = new IntList();
    private final IntList targets = new IntList();

    /** @param originals the draft's globals, by the indices of their copies */
    DraftReader(Draft draft, List<GlobalValue> originals, ModuleCopier copier) {
        this.draft = draft;
        this.originals = originals;
        this.copier = copier;
        this.body = new Body(copier.module, 64, 128);
    }

    @Override
    public Body read(Function function) {
        DraftBody original = draft.body((Function) originals.get(function.index()));
        Body from = original.body;
        body.reset(function, new byte[0]);
        copies.reset(from.valueCount(), Body.NONE);
        for (int parameter = 0; parameter < body.parameterCount(); parameter++) {
            copies.set(parameter, parameter);
        }
        int position = function.position() + 1;
        for (int block = 0; block < from.blockCount(); block++) {
            body.setAddressId(body.newBlock(), from.addressId(block));
            for (int at = from.first(block); at != Body.NONE; at = from.next(at)) {
                int copy = body.copy(from, at);
                body.setType(copy, copier.type(from.type(at)));
                body.setOrigin(copy, position, from.debugLocation(at));
                body.append(block, copy);
                copies.set(at, copy);
                position += original.width(at);
            }
        }
        for (int block = 0; block < from.blockCount(); block++) {
            for (int at = from.first(block); at != Body.NONE; at = from.next(at)) {
                connect(from, at, copies.get(at));
                if (!original.records.isEmpty()) {
                    copyRecords(from, original.records.getOrDefault(at, List.of()), copies.get(at));
                }
            }
        }
        return body;
    }

    private void copyRecords(Body from, List<DraftBody.DebugRecord> records, int instruction) {
        for (DraftBody.DebugRecord record : records) {
            DebugRecord copy = new DebugRecord(
                    draft.debug.number(record.variable()),
                    draft.debug.number(record.location()),
                    DebugExpression.EMPTY,
                    record.isAddress(),
                    1);
            if (from.isConstant(record.value())) {
                copy.set(0, copier.constant(from.constant(record.value()), body.position(instruction)));
            } else {
                copy.set(0, body, copies.get(record.value()));
            }
            body.records.add(instruction, copy);
        }
    }

    private void connect(Body from, int original, int copy) {
        Opcode opcode = body.opcode(copy);
        Function callee = opcode.isCall() ? from.calledFunction(original) : null;
        for (int index = callee == null ? 0 : 1; index < body.operandCount(copy); index++) {
            int value = from.operand(original, index);
            body.setOperand(
                    copy,
                    index,
                    from.isConstant(value)
                            ? body.valueOf(copier.constant(from.constant(value), body.position(copy)))
                            : copies.get(value));
        }
        if (callee != null) {
            directCall(copy, callee, (Function) copier.global(callee));
        } else if (opcode.isCall()) {
            body.setCall(copy, copier.signature(body.signature(copy)), body.bundles(copy));
        } else if (opcode == Opcode.ALLOCA || opcode == Opcode.GETELEMENTPTR) {
            body.setPayload(copy, copier.type(body.elementType(copy)));
        }
        if (body.has(copy, Flags.UNSTATED_ALIGNMENT)) {
            body.setFlags(copy, body.flags(copy) & ~Flags.UNSTATED_ALIGNMENT);
            body.setAlignment(copy, body.defaultAlignment(copy));
        }
    }

    /** The callee may have gained attributes since the call was made. */
    private void directCall(int call, Function original, Function callee) {
        body.setOperand(call, 0, body.valueOf(Constant.GlobalRef.of(callee)));
        Signature signature = callee.signature();
        if (body.signature(call) != original.signature() || callee.isIntrinsic()) {
            Signature own = copier.signature(body.signature(call));
            signature = own.type() == callee.valueType()
                    ? signature.calledWith(own.convention(), own.attributes(), own.result(), own.parameters())
                    : upgraded(call, callee, own);
        }
        body.setCall(call, signature, body.bundles(call));
    }

    private Signature upgraded(int call, Function callee, Signature written) {
        operands.clear();
        for (int index = 0; index < body.operandCount(call); index++) {
            operands.add(body.operand(call, index));
        }
        targets.clear();
        for (int index = 0; index < body.targetCount(call); index++) {
            targets.add(body.target(call, index));
        }
        Signature signature = IntrinsicUpgrade.ofCall(callee.intrinsic(), written, operands, body);
        body.setOperands(call, operands, targets);
        return signature;
    }
}
