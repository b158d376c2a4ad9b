package dev.inlay.internal.object.emit;

import dev.inlay.internal.machine.Bank;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.AssemblyText;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.object.output.Output;
import dev.inlay.internal.support.ByteSink;
import dev.inlay.internal.support.CompileError;

/** Fills the holes in inline assembly. */
final class InlineText {
    private InlineText() {}

    static void emit(
            AssemblyText assembly,
            Machine machine,
            MachineCode code,
            int instruction,
            FunctionSymbols symbols,
            Output out) {
        if (isBlank(assembly)) {
            return;
        }
        ByteSink text = new ByteSink();
        for (AssemblyText.Piece piece : assembly.pieces()) {
            if (piece instanceof AssemblyText.Literal literal) {
                text.put(literal.text());
            } else if (piece instanceof AssemblyText.Operand operand) {
                text.put(register(machine, code.id(instruction, operand.index()), operand, assembly.position()));
            } else {
                out.spell(symbols.referent(((AssemblyText.Name) piece).symbol()), text);
            }
        }
        out.at(assembly.position());
        out.assembly(text);
    }

    private static boolean isBlank(AssemblyText assembly) {
        for (AssemblyText.Piece piece : assembly.pieces()) {
            if (!(piece instanceof AssemblyText.Literal literal
                    && literal.text().isBlank())) {
                return false;
            }
        }
        return true;
    }

    private static String register(Machine machine, int register, AssemblyText.Operand operand, int position) {
        Bank bank = machine.banks().get(Register.bank(register));
        String text =
                operand.view().isEmpty() ? bank.text(register, operand.type()) : bank.text(register, operand.view());
        if (text == null) {
            throw new CompileError(
                    position,
                    bank.text(register, bank.widest()) + " has no name for the modifier '" + operand.view() + "'");
        }
        return text;
    }
}
