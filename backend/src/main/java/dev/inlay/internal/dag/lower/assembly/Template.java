package dev.inlay.internal.dag.lower.assembly;

import dev.inlay.dsl.ValueType;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.Bank;
import dev.inlay.internal.machine.code.AssemblyText;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.settings.AssemblySettings.Modifier;
import dev.inlay.internal.support.CompileError;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Turns text with operand references into pieces. */
final class Template {
    private static final int LONGEST_NUMBER = 4;

    private final LoweringContext context;
    private final Dialect dialect;
    private final Constant.InlineAsm assembly;
    private final int useCount;
    private final String unique;
    private final List<AssemblyText.Piece> pieces = new ArrayList<>();
    private final StringBuilder pending = new StringBuilder();

    /** Whether the text being added is in the alternate dialect. */
    private boolean alternate;

    /** @param unique a number that no other assembly of the module has */
    Template(LoweringContext context, Dialect dialect, Constant.InlineAsm assembly, int useCount, String unique) {
        this.context = context;
        this.dialect = dialect;
        this.assembly = assembly;
        this.useCount = useCount;
        this.unique = unique;
    }

    /** Adds the user's own text. */
    void addBody(List<Operand> operands) {
        Set<String> extensions =
                assembly.text().isBlank() ? Set.of() : dialect.directivesFor(context.function.options.featureNames);
        List<String> scope = extensions.isEmpty() ? List.of() : dialect.settings.extensionScope();
        if (!scope.isEmpty()) {
            addLine(scope.get(0));
        }
        for (String directive : extensions) {
            addLine(directive);
        }
        addInItsDialect(operands);
        if (!scope.isEmpty()) {
            addLine(scope.get(scope.size() - 1));
        }
    }

    private void addInItsDialect(List<Operand> operands) {
        alternate = assembly.intelDialect() && !assembly.text().isEmpty();
        List<String> directives = dialect.settings.alternateDialect();
        if (alternate && directives.size() != 2) {
            throw error("inteldialect is not supported on " + context.machine.name());
        }
        if (alternate) {
            addLine(directives.get(0));
        }
        addLine(assembly.text(), operands.toArray(new Operand[0]));
        if (alternate) {
            addLine(directives.get(1));
        }
        alternate = false;
    }

    void addLine(String text, Operand... operands) {
        if (!text.isEmpty() && (pending.length() > 0 || !pieces.isEmpty())) {
            pending.append("\n\t");
        }
        expand(text, operands);
    }

    List<AssemblyText.Piece> finish() {
        flush();
        return pieces;
    }

    private void expand(String text, Operand... operands) {
        // Within "$(first$|second$)", the number of the variant being read; otherwise -1.
        int variant = -1;
        for (int at = 0; at < text.length(); at++) {
            boolean wanted = variant < 0 || variant == (alternate ? 1 : 0);
            char next = at + 1 < text.length() ? text.charAt(at + 1) : ' ';
            if (text.charAt(at) != '$' || next == '$') {
                pending.append(text, at, wanted ? at + 1 : at);
                at += text.charAt(at) == '$' ? 1 : 0;
            } else if (next == '(' || next == '|' || next == ')') {
                if (variant < 0 && next != '(') {
                    pending.append(next == '|' ? '|' : '}');
                }
                variant = next == '(' ? 0 : next == '|' && variant >= 0 ? variant + 1 : -1;
                at++;
            } else {
                int end = next == '{' ? text.indexOf('}', at) : endOfDigits(text, at + 1);
                if (end <= at) {
                    throw error("'$' must be followed by an operand's number, by '{...}' or by another '$'");
                }
                if (wanted) {
                    reference(next == '{' ? text.substring(at + 2, end) : text.substring(at + 1, end + 1), operands);
                }
                at = end;
            }
        }
    }

    private void reference(String reference, Operand[] operands) {
        int colon = reference.indexOf(':');
        String number = colon < 0 ? reference : reference.substring(0, colon);
        String modifier = colon < 0 ? "" : reference.substring(colon + 1);
        if (number.isEmpty() && (modifier.equals("uid") || modifier.equals("comment") || modifier.equals("private"))) {
            pending.append(
                    modifier.equals("uid")
                            ? unique
                            : modifier.equals("private")
                                    ? context.machine.platform().privatePrefix()
                                    : context.machine.isa().comment());
            return;
        }
        boolean numeric =
                !number.isEmpty() && number.length() <= LONGEST_NUMBER && endOfDigits(number, 0) == number.length() - 1;
        if (!numeric || Integer.parseInt(number) >= operands.length) {
            throw error("there is no operand '" + Spelling.forMessage(reference) + "'");
        }
        Operand operand = operands[Integer.parseInt(number)];
        switch (operand.form) {
            case TEXT -> pending.append(operand.text);
            case MEMORY -> address(operand, modifier);
            case REGISTER -> register(operand, modifier);
            case CONSTANT, SYMBOL -> literal(operand, modifier);
        }
    }

    private void address(Operand operand, String modifier) {
        Modifier declared = dialect.modifier(modifier);
        String text = declared == null ? "" : alternate ? declared.alternateAddress() : declared.address();
        if (text.isEmpty()
                && declared == null
                && !modifier.isEmpty()
                && !isBare(modifier)
                && !hasView(operand, modifier)) {
            throw unknown(modifier);
        } else if (text.isEmpty()) {
            text = alternate ? dialect.settings.alternateAddress() : dialect.settings.address();
        }
        if (text.isEmpty()) {
            throw error("a memory operand is not supported in inteldialect");
        }
        Operand base = operand.wholeRegister();
        base.reserved = operand.reserved;
        expand(text, base);
    }

    private void register(Operand operand, String modifier) {
        Modifier declared = dialect.modifier(modifier);
        if (modifier.equals("a")) {
            address(operand, modifier);
            return;
        } else if (declared != null && !declared.constant().isEmpty()) {
            return;
        }
        String view = hasView(operand, modifier) ? modifier : "";
        if (view.isEmpty()
                && !modifier.isEmpty()
                && (declared == null || !declared.address().isEmpty())) {
            throw unknown(modifier);
        }
        view = view.isEmpty() && operand.highByte ? dialect.settings.highByteView() : view;
        for (String usual : dialect.settings.defaultViews()) {
            view = view.isEmpty() && hasView(operand, usual) ? usual : view;
        }
        if (operand.reserved != Register.NONE) {
            Bank bank = context.machine.banks().get(operand.bank);
            pending.append(
                    view.isEmpty()
                            ? bank.text(operand.reserved, printedType(operand.carrier))
                            : bank.text(operand.reserved, view));
            return;
        }
        flush();
        pieces.add(new AssemblyText.Operand(
                operand.index + (operand.isResult() ? useCount : 0), printedType(operand.carrier), view));
    }

    private void literal(Operand operand, String modifier) {
        Modifier declared = dialect.modifier(modifier);
        boolean constant = operand.form == Operand.Form.CONSTANT;
        if (declared != null && constant) {
            String text = operand.value == 0 && !declared.zero().isEmpty() ? declared.zero() : declared.constant();
            if (!text.isEmpty()) {
                pending.append(text);
                return;
            }
        }
        boolean bare = isBare(modifier);
        operand.bank = Register.bank(context.machine.stackPointer());
        if (!bare && !modifier.isEmpty() && declared == null && !hasView(operand, modifier)) {
            throw unknown(modifier);
        }
        pending.append(bare || alternate ? "" : dialect.settings.immediatePrefix());
        if (constant) {
            pending.append(modifier.equals("n") ? -operand.value : operand.value);
            return;
        }
        flush();
        pieces.add(new AssemblyText.Name(operand.symbol));
        if (operand.value != 0) {
            pending.append(operand.value > 0 ? "+" : "").append(operand.value);
        }
    }

    private boolean isBare(String modifier) {
        Modifier declared = dialect.modifier(modifier);
        return declared != null ? declared.bare() : modifier.length() == 1 && "cnal".contains(modifier);
    }

    private boolean hasView(Operand operand, String view) {
        Bank bank = context.machine.banks().get(operand.bank);
        return !view.isEmpty() && bank.text(Register.physical(operand.bank, 0), view) != null;
    }

    private ValueType printedType(Type carrier) {
        if (carrier.isInteger() && carrier.bits() <= Short.SIZE) {
            return carrier.bits() <= Byte.SIZE ? ValueType.I8 : ValueType.I16;
        }
        return context.parts.passed(carrier);
    }

    private void flush() {
        if (pending.length() > 0) {
            pieces.add(new AssemblyText.Literal(pending.toString()));
            pending.setLength(0);
        }
    }

    /** The index of the last of the digits from {@code start} on, or {@code start - 1} if there are none. */
    private static int endOfDigits(String text, int start) {
        int end = start;
        while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
            end++;
        }
        return end - 1;
    }

    private CompileError unknown(String modifier) {
        return error("the modifier '" + Spelling.forMessage(modifier) + "' does not apply to its operand");
    }

    private CompileError error(String problem) {
        return new CompileError(assembly.position(), "in inline assembly, " + problem);
    }
}
