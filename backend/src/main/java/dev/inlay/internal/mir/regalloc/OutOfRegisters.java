package dev.inlay.internal.mir.regalloc;

import dev.inlay.internal.machine.CodePrinter;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.AssemblyText;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.machine.code.StackMapRecord;
import dev.inlay.internal.support.CompileError;

/** Words the failure when one instruction needs more registers than there are. */
final class OutOfRegisters {
    private OutOfRegisters() {}

    /** The program's fault if it chose the operands itself, and otherwise the target's. */
    static RuntimeException at(Machine machine, MachineCode code, int instruction) {
        Site site = code.site(instruction);
        Site.Detail detail = site == null ? null : site.detail;
        if (detail instanceof AssemblyText text) {
            return new CompileError(text.position(), "this inline assembly needs more registers than are available");
        }
        if (detail instanceof StackMapRecord record) {
            return new CompileError(record.position, "this call needs more registers than are available");
        }
        return new IllegalStateException("too few registers for " + CodePrinter.print(machine, code, instruction));
    }
}
