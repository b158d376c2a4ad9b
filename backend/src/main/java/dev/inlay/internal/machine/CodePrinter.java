package dev.inlay.internal.machine;

import dev.inlay.dsl.ValueType;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.machine.code.SymbolPool;
import dev.inlay.internal.support.IntList;
import java.util.Locale;

/** Machine code as text for people, at any stage: {@code %3:i64{=1} = Add %1, %2}, with constraints in braces. */
public final class CodePrinter {
    private final Machine machine;
    private final MachineCode code;
    private final StringBuilder out = new StringBuilder();

    private CodePrinter(Machine machine, MachineCode code) {
        this.machine = machine;
        this.code = code;
    }

    /** Every block, in the order of the layout once there is one. */
    public static String print(Machine machine, MachineCode code) {
        CodePrinter printer = new CodePrinter(machine, code);
        IntList layout = code.function.layout.order;
        int count = layout.isEmpty() ? code.function.blocks.count() : layout.size();
        for (int index = 0; index < count; index++) {
            printer.block(layout.isEmpty() ? index : layout.get(index));
        }
        return printer.out.toString();
    }

    /** One instruction, without a newline. */
    public static String print(Machine machine, MachineCode code, int instruction) {
        CodePrinter printer = new CodePrinter(machine, code);
        printer.instruction(instruction);
        return printer.out.toString();
    }

    private void block(int block) {
        Blocks blocks = code.function.blocks;
        out.append('b').append(block).append(blocks.isLandingPad(block) ? ": landing pad" : ":");
        for (int index = 0; index < blocks.predecessorCount(block); index++) {
            out.append(index == 0 ? " ; from b" : ", b").append(blocks.predecessor(block, index));
        }
        out.append('\n');
        for (int at = code.first(block); at != MachineCode.NONE; at = code.next(at)) {
            out.append("  ");
            instruction(at);
            out.append('\n');
        }
    }

    private void instruction(int instruction) {
        if (operands(instruction, true, "")) {
            out.append(" = ");
        }
        int opcode = code.opcode(instruction);
        out.append(
                Pseudo.is(opcode) ? Pseudo.name(opcode) : machine.opcode(opcode).name());
        operands(instruction, false, " ");
        Site site = code.site(instruction);
        if (site != null && site.landingPad != Blocks.NONE) {
            out.append(" unwind b").append(site.landingPad);
        }
    }

    /** Prints the results or the inputs, and tells whether there were any. */
    private boolean operands(int instruction, boolean results, String lead) {
        boolean any = false;
        for (int index = 0; index < code.operandCount(instruction); index++) {
            if (Constraint.isDef(code.constraint(instruction, index)) == results) {
                out.append(any ? ", " : lead);
                operand(instruction, index);
                any = true;
            }
        }
        return any;
    }

    private void operand(int instruction, int index) {
        long value = code.value(instruction, index);
        switch (code.kind(instruction, index)) {
            case REGISTER -> register((int) value, code.constraint(instruction, index));
            case IMMEDIATE -> {
                boolean isType = code.opcode(instruction) == Pseudo.COPY && index == 2;
                out.append(isType ? ValueType.values()[(int) value].toString() : Long.toString(value));
            }
            case SYMBOL -> symbol(SymbolPool.symbolOf(value), SymbolPool.offsetOf(value));
            case BLOCK -> out.append('b').append(value);
            case SLOT -> out.append("slot").append(value);
            case SPILLED -> out.append("[slot").append(value).append(']');
        }
    }

    private void register(int register, int constraint) {
        if (!Register.isVirtual(register)) {
            physical(register);
            return;
        }
        out.append('%').append(register - Register.FIRST_VIRTUAL);
        if (Constraint.isDef(constraint)) {
            out.append(':').append(code.isReference(register) ? "ref" : code.type(register));
        }
        switch (Constraint.place(constraint)) {
            case Constraint.ANYWHERE -> out.append("{any}");
            case Constraint.STACK -> out.append("{stack}");
            case Constraint.TIED ->
                out.append("{=").append(Constraint.argument(constraint)).append('}');
            case Constraint.FIXED -> {
                out.append('{');
                physical(Constraint.argument(constraint));
                out.append('}');
            }
            default -> {}
        }
        out.append(Constraint.isEarly(constraint) ? "{early}" : Constraint.isLate(constraint) ? "{late}" : "");
    }

    private void physical(int register) {
        Bank bank = machine.banks().get(Register.bank(register));
        String name = bank.text(register, bank.widest());
        // A target's own prefix would make the name look virtual.
        out.append(Character.isLetter(name.charAt(0)) ? name : name.substring(1));
    }

    private void symbol(int symbol, int offset) {
        SymbolPool symbols = code.function.symbols;
        SymbolPool.Kind kind = symbols.kind(symbol);
        out.append('@');
        if (kind == SymbolPool.Kind.LIBRARY) {
            out.append(symbols.name(symbol));
        } else {
            out.append(kind.name().toLowerCase(Locale.ROOT)).append(symbols.index(symbol));
        }
        if (offset != 0) {
            out.append(offset > 0 ? "+" : "").append(offset);
        }
    }
}
