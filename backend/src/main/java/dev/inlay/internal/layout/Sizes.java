package dev.inlay.internal.layout;

import dev.inlay.internal.code.AssemblyText;
import dev.inlay.internal.code.Code;
import dev.inlay.internal.code.Pseudo;
import dev.inlay.internal.code.Site;
import dev.inlay.internal.code.StackMapRecord;
import dev.inlay.internal.machine.CodeSink;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.util.ByteSink;

/** Tells how many bytes an instruction takes. */
final class Sizes implements CodeSink {
    private final Machine machine;
    private final ByteSink bytes = new ByteSink();
    private int distance;

    Sizes(Machine machine) {
        this.machine = machine;
    }

    /** The size of an instruction without a label, with the padding that its site asks for. */
    int of(Code code, int instruction) {
        int size = Pseudo.is(code.opcode(instruction)) ? 0 : machine.size(code, instruction);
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
    int ofTransfer(Code code, int transfer, int distance) {
        this.distance = distance;
        bytes.clear();
        machine.encode(code, transfer, this);
        return bytes.size();
    }

    @Override
    public ByteSink bytes() {
        return bytes;
    }

    @Override
    public int offsetOf(int block) {
        return distance;
    }

    @Override
    public void relocate(int offset, int type, int symbol, long addend) {}
}
