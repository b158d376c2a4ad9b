package dev.inlay.api.ir;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.Types;
import dev.inlay.internal.ir.built.Draft;
import dev.inlay.internal.ir.built.DraftBody;
import dev.inlay.internal.support.CompileError;
import java.util.ArrayList;
import java.util.List;

/** The root of {@link Block}: it makes an instruction, checks it and only then places it. Each subclass adds one kind. */
abstract sealed class BlockWriter permits ValueInstructions {
    static final Block[] NO_TARGETS = {};

    final Procedure procedure;
    final DraftBody draftBody;
    final Body body;
    final Types types;
    final int id;

    /** The debug records that wait for the next instruction. */
    private final List<DraftBody.DebugRecord> pending = new ArrayList<>();

    BlockWriter(Procedure procedure) {
        this.procedure = procedure;
        this.draftBody = procedure.draftBody();
        this.body = draftBody.body;
        this.types = body.module().types();
        this.id = body.newBlock();
    }

    /** Whether the block has its last instruction. */
    public boolean isEnded() {
        return draftBody.isEnded(id);
    }

    /** Tells debuggers that a variable of the source lives at an address, such as a {@link Procedure#local}'s. */
    public void declare(DebugVariable variable, Value address) {
        Checks.require(address.type.isPointer(), "expected a pointer", address.type);
        record(variable, address, true);
    }

    /** Tells debuggers that from here on a variable of the source has a value. */
    public void bind(DebugVariable variable, Value value) {
        value.type().sized();
        record(variable, value, false);
    }

    int in(Body user) {
        if (user != body) {
            throw new IllegalArgumentException(
                    "a block of " + body.function() + " cannot be used in " + user.function());
        }
        return id;
    }

    int idOf(Value value) {
        Checks.require(!value.type.isVoid(), "expected a value", Type.VOID);
        return value.in(procedure.builder.draft, body);
    }

    int create(Opcode opcode, Type type, Value... operands) {
        return create(opcode, type, operands, NO_TARGETS);
    }

    int create(Opcode opcode, Type type, Value[] operands, Block... targets) {
        int instruction = body.create(opcode, type, operands.length, targets.length);
        for (int index = 0; index < operands.length; index++) {
            body.setOperand(instruction, index, idOf(operands[index]));
        }
        for (int index = 0; index < targets.length; index++) {
            body.setTarget(instruction, index, targets[index].in(body));
        }
        return instruction;
    }

    int with(Object payload, int instruction) {
        body.setPayload(instruction, payload);
        return instruction;
    }

    int flagged(int instruction, IrFlag[] flags) {
        body.setFlags(instruction, IrFlag.mask(body.opcode(instruction), body.type(instruction), flags));
        return instruction;
    }

    Value append(int instruction) {
        requireOpen();
        body.append(id, checked(instruction));
        if (!pending.isEmpty() && body.opcode(instruction) != Opcode.LANDINGPAD) {
            draftBody.records.put(instruction, List.copyOf(pending));
            pending.clear();
        }
        return new Value(body, instruction);
    }

    /** Puts an instruction at the start of the block, even if that has been ended. */
    int prepend(int instruction) {
        body.prepend(id, checked(instruction));
        return instruction;
    }

    void requireOpen() {
        if (isEnded()) {
            throw new IllegalStateException("block " + id + " of " + body.function() + " has been ended");
        }
    }

    static Value[] prefixed(Value first, Value[] rest) {
        Value[] all = new Value[rest.length + 1];
        all[0] = first;
        System.arraycopy(rest, 0, all, 1, rest.length);
        return all;
    }

    private int checked(int instruction) {
        try {
            procedure.builder.verifier.verifyTypes(body, instruction);
        } catch (CompileError error) {
            throw Draft.mistake(error);
        }
        body.setOrigin(instruction, CompileError.NO_POSITION, procedure.currentLocation());
        return instruction;
    }

    private void record(DebugVariable variable, Value value, boolean isAddress) {
        requireOpen();
        Checks.require(
                variable.scope.procedure == procedure,
                "expected a variable of " + body.function(),
                "one of " + variable.scope.procedure.function);
        pending.add(new DraftBody.DebugRecord(variable.node, idOf(value), isAddress, variable.location));
    }
}
