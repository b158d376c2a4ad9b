package dev.inlay.internal.mir.layout;

import dev.inlay.internal.machine.CodeSink;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.AssemblyText;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.machine.code.StackMapRecord;
import dev.inlay.internal.support.ByteSink;

/** Tells how many bytes an instruction takes. */
final class InstructionSizes implements CodeSink {
    private final Machine machine;
    private final ByteSink scratch = new ByteSink();
    private ByteSink bytes = scratch;
    private boolean dependsOnPlace;
    private int distance;

    InstructionSizes(Machine machine) {
        this.machine = machine;
    }

    /** The size of an instruction without a label, with the padding that its site asks for. */
    int of(MachineCode code, int instruction) {
        int size = Pseudo.is(code.opcode(instruction))
                ? 0
                : code.function.options.encoded ? encode(code, instruction) : machine.size(code, instruction);
        Site site = code.site(instruction);
        if (site != null && site.detail instanceof AssemblyText text) {
            return text.estimatedBytes();
        }
        if (site != null && site.detail instanceof StackMapRecord record) {
            return Math.max(size, record.patchBytes);
        }
        return size;
    }

    /** The size of a branch or a jump whose target is this far from its start, which may choose its encoding. */
    int ofTransfer(MachineCode code, int transfer, int distance) {
        this.distance = distance;
        bytes = scratch;
        bytes.clear();
        machine.encode(code, transfer, this);
        return bytes.size();
    }

    private int encode(MachineCode code, int instruction) {
        bytes = code.function.layout.encodings.bytes;
        int start = bytes.size();
        distance = start;
        dependsOnPlace = false;
        machine.encode(code, instruction, this);
        if (!dependsOnPlace) {
            code.function.layout.encodings.keep(code, instruction, start);
        }
        return bytes.size() - start;
    }

    @Override
    public ByteSink bytes() {
        return bytes;
    }

    @Override
    public int offsetOf(int block) {
        dependsOnPlace = true;
        return distance;
    }

    @Override
    public void relocate(int offset, int type, int symbol, long addend) {
        dependsOnPlace = true;
    }
}
