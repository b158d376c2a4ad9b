package dev.inlay.internal.emit.format;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.code.Code;
import dev.inlay.internal.machine.CodeSink;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.Opcode;
import dev.inlay.internal.util.ByteSink;
import dev.inlay.internal.util.IntList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Encodes one function's instructions. Those that name a block are encoded last, into the room left for them, and
 * their reach is checked against the real distance: a mistake in layout cannot become a wrong jump.
 */
final class InstructionEncoder implements CodeSink {
    private static final int UNPLACED = -1;

    private final Machine machine;
    private final ByteSink bytes;
    private final ByteSink branchBytes = new ByteSink();
    private final IntList blockOffsets = new IntList();
    private final IntList branches = new IntList();
    private final IntList branchOffsets = new IntList();
    private final List<Symbol> blockLabels = new ArrayList<>();
    private @Nullable Code code;
    private @Nullable Piece piece;
    private Output.@Nullable Referents referents;

    /** What the target writes to, and where in the function's bytes that starts. */
    private ByteSink sink;

    private int sinkOffset;
    private int instructionOffset;

    InstructionEncoder(Machine machine, ByteSink bytes) {
        this.machine = machine;
        this.bytes = bytes;
        sink = bytes;
    }

    void begin(Code code, Piece piece, Output.Referents referents) {
        this.code = code;
        this.piece = piece;
        this.referents = referents;
        blockOffsets.reset(code.routine.blocks.count(), UNPLACED);
        branches.clear();
        branchOffsets.clear();
        sink = bytes;
        sinkOffset = 0;
    }

    void startBlock(int block) {
        blockOffsets.set(block, bytes.size());
    }

    Symbol labelOf(int block) {
        Symbol label = Symbol.label(Symbol.NONE, "block", block);
        blockLabels.add(label);
        return label;
    }

    /** Defines the labels given out for blocks. */
    void placeLabels() {
        sinkOffset = 0;
        for (Symbol label : blockLabels) {
            label.define(requireNonNull(piece), offsetOf(label.number));
        }
        blockLabels.clear();
    }

    void append(int instruction) {
        Code code = requireNonNull(this.code);
        instructionOffset = bytes.size();
        if (blockOperand(code, instruction) < 0) {
            machine.encode(code, instruction, this);
        } else {
            branches.add(instruction);
            branchOffsets.add(instructionOffset);
            bytes.fill(0, machine.size(code, instruction));
        }
    }

    void finish() {
        Code code = requireNonNull(this.code);
        sink = branchBytes;
        for (int index = 0; index < branches.size(); index++) {
            int branch = branches.get(index);
            instructionOffset = branchOffsets.get(index);
            sinkOffset = instructionOffset;
            branchBytes.clear();
            machine.encode(code, branch, this);
            checkReach(code, branch);
            bytes.set(instructionOffset, branchBytes);
        }
    }

    @Override
    public ByteSink bytes() {
        return sink;
    }

    @Override
    public int offsetOf(int block) {
        if (blockOffsets.get(block) == UNPLACED) {
            throw new IllegalStateException("a jump goes to block " + block + ", which layout dropped");
        }
        return blockOffsets.get(block) - sinkOffset;
    }

    @Override
    public void relocate(int offset, int type, int symbol, long addend) {
        boolean ownAddress = symbol == INSTRUCTION_START;
        Symbol referent =
                ownAddress ? labelInstruction() : requireNonNull(referents).referent(symbol);
        referent.used = true;
        requireNonNull(piece).fixups.add(new Fixup.OfCode(sinkOffset + offset, type, referent, addend, ownAddress));
    }

    private Symbol labelInstruction() {
        Symbol label = Symbol.label(Symbol.NONE, "instruction");
        label.define(requireNonNull(piece), instructionOffset);
        return label;
    }

    private void checkReach(Code code, int branch) {
        Opcode opcode = machine.opcode(code.opcode(branch));
        int operand = blockOperand(code, branch);
        int distance = offsetOf(code.id(branch, operand)) - (opcode.labelFromEnd() ? branchBytes.size() : 0);
        if (!opcode.fits(operand, distance)) {
            throw new IllegalStateException(opcode.name() + " does not reach " + distance + " bytes");
        }
    }

    private static int blockOperand(Code code, int instruction) {
        int operand = code.operandCount(instruction) - 1;
        while (operand >= 0 && code.kind(instruction, operand) != Code.Kind.BLOCK) {
            operand--;
        }
        return operand;
    }
}
