package dev.inlay.internal.dag.lower.assembly;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.control.Edges;
import dev.inlay.internal.dag.lower.control.Exceptions;
import dev.inlay.internal.dag.lower.operation.Operations;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.machine.code.AssemblyText;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lowers a call, an invoke or a {@code callbr} of inline assembly. */
public final class AssemblyCalls {
    /** More than any instruction takes, pseudo-instructions included. */
    private static final int BYTES_PER_LINE = 32;

    private static final int LONGEST_GUESS = 1 << 28;

    private final LoweringContext context;
    private final Operations operations;
    private final DagBuilder build;
    private final Edges edges;
    private final Exceptions exceptions;
    private final Dialect dialect;

    public AssemblyCalls(LoweringContext context, Operations operations, Edges edges, Exceptions exceptions) {
        this.context = context;
        this.operations = operations;
        this.build = context.build;
        this.edges = edges;
        this.exceptions = exceptions;
        this.dialect = new Dialect(context.machine);
    }

    /** Defines the call's value. The edge to its first destination, if it has one, is left to the caller. */
    public void lower(int call, Constant.InlineAsm assembly) {
        Body body = context.body();
        List<Operand> operands = Operand.parse(assembly.constraints(), assembly.constraintsPosition());
        int labels = body.opcode(call) == Opcode.CALLBR ? body.targetCount(call) - 1 : 0;
        checkCounts(call, operands, labels, assembly);
        List<Operand> written = List.copyOf(operands);
        Operand taken = Operand.hiddenOutput(context.machine, Type.I32);
        OperandBinder binder = bind(call, operands, labels > 0 ? taken : null);
        Site site = binder.site;

        String unique = Long.toString(LongIntMap.pair(body.function().index(), call));
        Template template = new Template(context, dialect, assembly, site.useCount(), unique);
        binder.registers.copyIn(template);
        write(template, written, taken, labels, unique);
        binder.registers.copyOut(template);
        List<AssemblyText.Piece> pieces = template.finish();
        if (context.function.options.encoded
                && AssemblyText.isOnlyComments(pieces, context.machine.isa().comment())) {
            pieces = List.of();
        }
        site.detail = new AssemblyText(pieces, estimateBytes(pieces), assembly.alignStack(), assembly.position());
        site.mayUnwind = assembly.mayUnwind();

        binder.stack.push();
        int node = build.withSite(Op.INLINE_ASM, 0, site, binder.uses);
        IntList results = new IntList();
        for (int index = 0; index < site.resultCount(); index++) {
            results.add(build.result(node, index, site.resultType(index)));
        }
        exceptions.unwindFrom(call, site);
        binder.stack.pop();
        defineOutputs(call, written, binder, results);
        for (int label = 1; label <= labels; label++) {
            int chosen = build.withConstant(Op.EQ, binder.valueOf(taken, results.get(taken.index)), label);
            edges.leaveIf(chosen, body.target(call, label), 1, labels + 1L);
        }
    }

    private OperandBinder bind(int call, List<Operand> operands, @Nullable Operand taken) {
        Body body = context.body();
        OperandBinder binder = new OperandBinder(context, operations, dialect, operands);
        Type returned = body.type(call);
        int argument = 0;
        int output = 0;
        for (Operand operand : operands) {
            if (isReturned(operand)) {
                binder.output(operand, returned.isStruct() ? returned.field(output++) : returned);
            } else if (takesArgument(operand)) {
                binder.argument(
                        operand,
                        body.argument(call, argument),
                        body.signature(call).parameter(argument++));
            } else {
                operand.form = Operand.Form.TEXT;
            }
        }
        if (taken != null) {
            operands.add(taken);
        }
        if (binder.registers.savedFramePointer != null) {
            operands.add(binder.registers.savedFramePointer);
        }
        binder.finish();
        return binder;
    }

    /** Each label of a {@code callbr} marks a few lines after the text, which put its number in {@code taken}. */
    private void write(Template template, List<Operand> operands, Operand taken, int labels, String unique) {
        List<Operand> numbered = new ArrayList<>();
        int label = 0;
        for (Operand operand : operands) {
            if (operand.role == Operand.Role.LABEL) {
                operand.text = label(unique, ++label);
            }
            if (operand.role != Operand.Role.CLOBBER) {
                numbered.add(operand);
            }
        }
        template.addBody(numbered);
        if (labels > 0) {
            String end = label(unique, 0);
            for (int number = 0; number <= labels; number++) {
                template.addLine(number == 0 ? "" : label(unique, number).concat(":"));
                template.addLine(dialect.settings.move(), taken, Operand.text(Integer.toString(number)));
                template.addLine(number == labels ? "" : dialect.settings.jump(), Operand.text(end));
            }
            template.addLine(end.concat(":"));
        }
        for (Operand operand : numbered) {
            if (operand.isResult() && !operand.text.isEmpty()) {
                template.addLine(dialect.settings.condition(), operand, Operand.text(operand.text));
            }
        }
    }

    private void defineOutputs(int call, List<Operand> operands, OperandBinder binder, IntList results) {
        int mark = context.packs.mark();
        for (Operand operand : operands) {
            boolean stacked = operand.role == Operand.Role.OUTPUT && binder.stack.holds(operand);
            if (stacked || operand.isResult()) {
                int value =
                        stacked ? binder.stack.valueOf(operand) : binder.valueOf(operand, results.get(operand.index));
                if (operand.indirect) {
                    operations.memory.store(operand.type, value, operand.node, Access.aligned(1));
                } else {
                    context.packs.push(value);
                }
            }
        }
        context.values.define(call, context.packs.finish(mark));
    }

    private void checkCounts(int call, List<Operand> operands, int labels, Constant.InlineAsm assembly) {
        int outputs = 0;
        int arguments = 0;
        int labelled = 0;
        for (Operand operand : operands) {
            outputs += isReturned(operand) ? 1 : 0;
            arguments += takesArgument(operand) ? 1 : 0;
            labelled += operand.role == Operand.Role.LABEL ? 1 : 0;
        }
        Type returned = context.body().type(call);
        int results = returned.isStruct() ? returned.fieldCount() : returned.isVoid() ? 0 : 1;
        int passed = context.body().argumentCount(call);
        if (outputs != results || arguments != passed || labelled != labels) {
            throw new CompileError(
                    assembly.constraintsPosition(),
                    "the constraints describe " + outputs + " results, " + arguments + " arguments and " + labelled
                            + " labels, but the call has " + results + ", " + passed + " and " + labels);
        }
        if (labels > 0
                && (dialect.settings.move().isEmpty() || dialect.settings.jump().isEmpty())) {
            throw context.error("callbr is not supported on " + context.machine.name());
        }
    }

    private static boolean isReturned(Operand operand) {
        return operand.role == Operand.Role.OUTPUT && !operand.indirect;
    }

    private static boolean takesArgument(Operand operand) {
        return operand.role == Operand.Role.INPUT || (operand.role == Operand.Role.OUTPUT && operand.indirect);
    }

    private String label(String unique, int number) {
        return context.machine.platform().privatePrefix() + "asm" + unique + "_" + number;
    }

    /** Counts each line, and as bytes besides the largest number that follows a directive, as in {@code .space 64}. */
    private static int estimateBytes(List<AssemblyText.Piece> pieces) {
        long bytes = pieces.isEmpty() ? 0 : BYTES_PER_LINE;
        long repeats = 1;
        for (AssemblyText.Piece piece : pieces) {
            String text = piece instanceof AssemblyText.Literal literal ? literal.text() : "";
            for (int at = 0; at < text.length(); at++) {
                bytes += text.charAt(at) == '\n' || text.charAt(at) == ';' ? BYTES_PER_LINE : 0;
                if (text.startsWith(".space", at) || text.startsWith(".skip", at) || text.startsWith(".zero", at)) {
                    bytes += countAfter(text, at);
                } else if (text.startsWith(".rept", at) || text.startsWith(".fill", at)) {
                    repeats = Math.min(LONGEST_GUESS, repeats * Math.max(1, countAfter(text, at)));
                }
            }
        }
        return (int) Math.min(LONGEST_GUESS, Math.min(LONGEST_GUESS, bytes) * repeats);
    }

    /** The decimal number after a directive, or a huge one if something else stands there. */
    private static long countAfter(String text, int directive) {
        int at = directive + 1;
        while (at < text.length()
                && (Character.isLetter(text.charAt(at)) || text.charAt(at) == ' ' || text.charAt(at) == '\t')) {
            at++;
        }
        long count = 0;
        for (; at < text.length() && Character.isDigit(text.charAt(at)); at++) {
            count = Math.min(LONGEST_GUESS, count * 10 + text.charAt(at) - '0');
        }
        return at == text.length() || "\n;,".indexOf(text.charAt(at)) >= 0 ? count : LONGEST_GUESS;
    }
}
