package dev.inlay.internal.dag.lower.assembly;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.support.CompileError;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One entry of a constraint string, and what is then decided about it. */
final class Operand {
    /** What the entry describes. */
    enum Role {
        OUTPUT,
        INPUT,
        LABEL,
        CLOBBER
    }

    /** How the text refers to it. */
    enum Form {
        REGISTER,
        /** An address in a register. */
        MEMORY,
        CONSTANT,
        SYMBOL,
        /** Text that is known already, such as a label. */
        TEXT
    }

    private static final int LONGEST_NUMBER = 4;

    final Role role;

    /** The entry as written. */
    final String spelling;

    final int position;

    /** The constraints of which any one will do: letters, a number, or a name in braces. */
    final List<String> codes = new ArrayList<>();

    /** Whether the argument is the operand's address. */
    boolean indirect;

    boolean early;

    Form form = Form.REGISTER;
    Type type = Type.VOID;

    /** The type as which it lies in its register. */
    Type carrier = Type.VOID;

    int bank;
    int fixed = Register.NONE;

    /** The reserved register in which the text has it. It is copied there from its own register, or from there. */
    int reserved = Register.NONE;

    /** Whether it is the second byte of its fixed register. */
    boolean highByte;

    /** Its index among the site's results if it is an output in a register, and otherwise among the uses. */
    int index = NONE;

    /** The node of a use, or of the address to which an indirect output is stored. */
    int node = NONE;

    /** Its node on a stack of floats. */
    int stacked = NONE;

    /** The use to which an output is tied. */
    int tiedUse = NONE;

    /** A constant, or a symbol's offset. */
    long value;

    int symbol;

    /** The text of a {@link Form#TEXT}, or the condition that an output holds. */
    String text = "";

    private Operand(Role role, String spelling, int position) {
        this.role = role;
        this.spelling = spelling;
        this.position = position;
    }

    static Operand hidden(Role role, Form form) {
        Operand operand = new Operand(role, "", CompileError.NO_POSITION);
        operand.form = form;
        return operand;
    }

    /** An integer result that only the lines around the text use. */
    static Operand hiddenOutput(Machine machine, Type type) {
        Operand output = hidden(Role.OUTPUT, Form.REGISTER);
        output.type = type;
        output.carrier = type;
        output.bank = Register.bank(machine.stackPointer());
        return output;
    }

    static Operand text(String text) {
        Operand operand = hidden(Role.INPUT, Form.TEXT);
        operand.text = text;
        return operand;
    }

    /** The whole of the allocated register that holds this operand, or its address. */
    Operand wholeRegister() {
        Operand whole = hidden(isResult() ? Role.OUTPUT : Role.INPUT, Form.REGISTER);
        whole.carrier = Type.PTR;
        whole.bank = bank;
        whole.index = index;
        return whole;
    }

    /** The output whose number is this input's constraint, or null. */
    @Nullable
    Operand tiedOutput(List<Operand> operands) {
        String code = codes.isEmpty() ? " " : codes.get(0);
        int number = Character.isDigit(code.charAt(0)) && code.length() <= LONGEST_NUMBER
                ? Integer.parseInt(code)
                : operands.size();
        return number < operands.size() && operands.get(number).role == Role.OUTPUT ? operands.get(number) : null;
    }

    /** Reads a constraint string, whose opening quote is at {@code position}. */
    static List<Operand> parse(String constraints, int position) {
        List<Operand> operands = new ArrayList<>();
        int start = position + 1;
        for (String entry : constraints.isEmpty() ? new String[0] : constraints.split(",", -1)) {
            int kind = entry.isEmpty() ? -1 : "=!~".indexOf(entry.charAt(0));
            Role role = kind < 0 ? Role.INPUT : kind == 0 ? Role.OUTPUT : kind == 1 ? Role.LABEL : Role.CLOBBER;
            Operand operand = new Operand(role, entry, start);
            operand.readCodes(kind < 0 ? 0 : 1);
            operands.add(operand);
            start += entry.length() + 1;
        }
        return operands;
    }

    boolean isResult() {
        return role == Role.OUTPUT && form == Form.REGISTER;
    }

    /** The name in braces that is the first code, or null if that is something else. */
    @Nullable
    String name() {
        String code = codes.get(0);
        return code.charAt(0) == '{' ? code.substring(1, code.length() - 1).toLowerCase(Locale.ROOT) : null;
    }

    CompileError error(String problem) {
        return new CompileError(position, "the constraint '" + Spelling.forMessage(spelling) + "' " + problem);
    }

    /** Of several alternatives, only the first is read: any one of them is allowed to be chosen. */
    private void readCodes(int start) {
        int at = start;
        while (at < spelling.length() && spelling.charAt(at) != '|') {
            char first = spelling.charAt(at);
            int end = first == '{' ? spelling.indexOf('}', at) + 1 : first == '^' ? at + 3 : at + 1;
            while (Character.isDigit(first) && end < spelling.length() && Character.isDigit(spelling.charAt(end))) {
                end++;
            }
            if (end == 0 || end > spelling.length()) {
                throw error("is incomplete");
            }
            indirect |= first == '*';
            early |= first == '&';
            if ("*&%".indexOf(first) < 0) {
                codes.add(spelling.substring(first == '^' ? at + 1 : at, end));
            }
            at = end;
        }
        if (codes.isEmpty()) {
            throw error("is incomplete");
        }
    }
}
