package dev.inlay.internal.object.binary;

import dev.inlay.dsl.internal.table.RelocationRow;
import dev.inlay.internal.machine.CodeSink;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.MachineFunction;
import dev.inlay.internal.object.image.Fixup;
import dev.inlay.internal.object.image.SectionChunk;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.object.output.Output;
import dev.inlay.internal.support.ByteSink;

/**
 * Encodes one function's instructions. Layout has promised where each block starts and that each branch reaches; both
 * are checked here, so that a mistake cannot become a wrong jump.
 */
final class InstructionEncoder implements CodeSink {
    /** A relocation that fills all this is for a literal amid the instructions. */
    private static final long WHOLE_WORD = 0xFFFFFFFFL;

    private final Machine machine;
    private final ByteSink bytes;
    private final MachineCode code;
    private final MachineFunction function;
    private final SectionChunk chunk;
    private final ImageFragment fragment;
    private final Output.Referents referents;

    /** Where layout's offsets count from. */
    private final int base;

    private int instructionOffset;
    private boolean namedBlock;

    InstructionEncoder(
            Machine machine,
            ByteSink bytes,
            MachineCode code,
            SectionChunk chunk,
            ImageFragment fragment,
            Output.Referents referents) {
        this.machine = machine;
        this.bytes = bytes;
        this.code = code;
        this.chunk = chunk;
        this.fragment = fragment;
        this.referents = referents;
        function = code.function;
        base = bytes.size();
    }

    /** The bytes up to the next multiple of an alignment. */
    int padding(long alignment) {
        return (int) (base - bytes.size() & alignment - 1);
    }

    /** Whether a block starts here, as layout expects. */
    boolean isAt(int block) {
        return bytes.size() == base + function.layout.offsets.get(block);
    }

    Symbol labelOf(int block) {
        return labelAt(offsetOf(block));
    }

    void append(int instruction) {
        if (function.layout.encodings.copy(instruction, bytes)) {
            return;
        }
        instructionOffset = bytes.size();
        namedBlock = false;
        machine.encode(code, instruction, this);
        if (namedBlock) {
            checkReach(instruction);
        }
    }

    @Override
    public ByteSink bytes() {
        return bytes;
    }

    @Override
    public int offsetOf(int block) {
        namedBlock = true;
        return base + function.layout.offsets.get(block);
    }

    @Override
    public void relocate(int offset, int type, int symbol, long addend) {
        boolean ownAddress = symbol == INSTRUCTION_START;
        Symbol referent = ownAddress ? labelAt(instructionOffset) : referents.referent(symbol);
        fragment.references.add(
                new Fixup(chunk, offset, machine.relocationNumbered(type), referent, addend, ownAddress));
        RelocationRow.Word[] field = machine.relocationNumbered(type).addendField();
        if (field.length == 1 && field[0].mask() == WHOLE_WORD) {
            fragment.map(machine.objectFiles().dataMapping(), chunk, offset);
            fragment.map(machine.objectFiles().codeMapping(), chunk, offset + Integer.BYTES);
        }
    }

    private Symbol labelAt(int offset) {
        Symbol label = Symbol.label(Symbol.NONE, "code");
        label.define(chunk, offset);
        return label;
    }

    private void checkReach(int branch) {
        MachineOpcode opcode = machine.opcode(code.opcode(branch));
        for (int operand = 0; operand < opcode.operandCount(); operand++) {
            if (code.kind(branch, operand) == MachineCode.Kind.BLOCK) {
                int distance =
                        offsetOf(code.id(branch, operand)) - (opcode.labelFromEnd() ? bytes.size() : instructionOffset);
                if (!opcode.fits(operand, distance)) {
                    throw new IllegalStateException(opcode.name() + " does not reach " + distance + " bytes");
                }
            }
        }
    }
}
