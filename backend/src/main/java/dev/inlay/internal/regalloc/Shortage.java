package dev.inlay.internal.regalloc;

import dev.inlay.internal.code.AssemblyText;
import dev.inlay.internal.code.Code;
import dev.inlay.internal.code.Site;
import dev.inlay.internal.code.StackMapRecord;
import dev.inlay.internal.machine.CodePrinter;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.source.CompileError;

/** Words the failure when one instruction needs more registers than there are. */
final class Shortage {
    private Shortage() {}

    /** The program's fault if it chose the operands itself, and otherwise the target's. */
    static RuntimeException at(Machine machine, Code code, int instruction) {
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
