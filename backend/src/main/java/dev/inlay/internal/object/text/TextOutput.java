package dev.inlay.internal.object.text;

import static java.util.Objects.requireNonNull;

import dev.inlay.dsl.Relocation;
import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.OperandNames;
import dev.inlay.internal.machine.code.AssemblyText;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.object.dwarf.PointerEncoding;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.object.output.Fragment;
import dev.inlay.internal.object.output.Nops;
import dev.inlay.internal.object.output.Output;
import dev.inlay.internal.support.ByteSink;
import dev.inlay.internal.support.IntList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints directives and instructions for GNU as. */
final class TextOutput implements Output, OperandNames {
    /** Opens the user's own text, in a comment that ends with its position in the source. */
    static final String USER_TEXT = " inline assembly from byte ";

    static final String USER_TEXT_END = " end of inline assembly";

    private static final int BYTES_PER_LINE = 80;

    private final Machine machine;
    private final Syntax syntax;
    private final String comment;
    private final boolean verbose;

    private final ByteSink out = new ByteSink();
    private final IntList gaps = new IntList();
    private List<DebugInfo.File> filesAtGaps = new ArrayList<>();
    private long features;
    private int position;
    private @Nullable Section section;
    private @Nullable MachineCode code;
    private @Nullable Referents referents;
    private int owner;
    private boolean hasRules;

    TextOutput(Machine machine, Syntax syntax, boolean verbose) {
        this.machine = machine;
        this.syntax = syntax;
        this.verbose = verbose;
        comment = machine.isa().comment();
    }

    @Override
    public Fragment take() {
        Fragment fragment = new TextFragment(out.toArray(), gaps.toArray(), filesAtGaps, features);
        out.clear();
        gaps.clear();
        filesAtGaps = new ArrayList<>();
        features = 0;
        section = null;
        return fragment;
    }

    @Override
    public void at(int position) {
        this.position = position;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Only saves a directive.
    public void enter(Section next) {
        if (next != section) {
            section = next;
            out.put('\n');
            syntax.section(out, next);
        }
    }

    @Override
    public void align(long alignment) {
        if (alignment > 1) {
            numberLine("\t.p2align ", Long.numberOfTrailingZeros(alignment));
        }
    }

    @Override
    public void define(Symbol symbol) {
        introduce(symbol);
        syntax.directive(out, "", symbol, ":\n");
    }

    @Override
    public void setSize(Symbol symbol, long size) {
        syntax.directive(out, "\t.size ", symbol, "");
        numberLine(", ", size);
    }

    @Override
    public void alias(Symbol symbol, Symbol target, long offset) {
        introduce(symbol);
        syntax.directive(out, "\t.set ", symbol, ", ");
        syntax.name(out, target);
        endExpression(offset);
    }

    @Override
    public void common(Symbol symbol, long size, long alignment) {
        introduce(symbol);
        syntax.directive(out, "\t.comm ", symbol, ", ");
        out.putDecimal(size);
        numberLine(", ", alignment);
    }

    @Override
    public void bytes(String bytes) {
        for (int start = 0; start < bytes.length(); start += BYTES_PER_LINE) {
            int end = Math.min(start + BYTES_PER_LINE, bytes.length());
            boolean terminated = bytes.charAt(end - 1) == 0;
            out.put(terminated ? "\t.asciz " : "\t.ascii ");
            Syntax.string(out, bytes.substring(start, terminated ? end - 1 : end));
            out.put('\n');
        }
    }

    @Override
    public void zeros(long count) {
        if (count > 0) {
            numberLine("\t.zero ", count);
        }
    }

    @Override
    public void word(long value, int width) {
        numberLine(wordDirective(width), width == Long.BYTES ? value : value & (1L << Byte.SIZE * width) - 1);
    }

    @Override
    public void address(Symbol symbol, long addend, int width) {
        out.put(wordDirective(width));
        syntax.reference(out, symbol);
        endExpression(addend);
    }

    @Override
    public void threadOffset(Symbol symbol) {
        String directive = machine.isa().threadOffsetDirective();
        int hole = directive.indexOf("{}");
        out.put('\t');
        out.put(directive.substring(0, hole));
        syntax.reference(out, symbol);
        out.put(directive.substring(hole + "{}".length()));
        out.put('\n');
    }

    @Override
    public void distance(Symbol to, @Nullable Symbol from, long addend, int width) {
        out.put(wordDirective(width));
        syntax.reference(out, to);
        out.put('-');
        if (from == null) {
            out.put('.');
        } else {
            syntax.reference(out, from);
        }
        endExpression(addend);
    }

    @Override
    public void relocated(Relocation.Data data, Symbol symbol) {
        out.put("\t.reloc ., ");
        out.put(machine.objectFiles().relocationPrefix());
        out.put(machine.relocationNumbered(machine.relocation(data)).name());
        out.put(", ");
        syntax.reference(out, symbol);
        out.put('\n');
        word(0, Integer.BYTES);
    }

    @Override
    public void beginFunction(Symbol start, boolean withRules) {
        owner = start.owner;
        hasRules = withRules;
        define(start);
        out.put(hasRules ? "\t.cfi_startproc\n" : "");
    }

    @Override
    public void beginCode(MachineCode code, Referents referents) {
        this.code = code;
        this.referents = referents;
        features = code.function.options.features;
    }

    @Override
    public void handlers(Symbol personalityCell, Symbol table) {
        pointerLine("\t.cfi_personality ", PointerEncoding.THROUGH_CELL, personalityCell);
        pointerLine("\t.cfi_lsda ", PointerEncoding.RELATIVE, table);
    }

    @Override
    public void block(int block) {
        block(block, out);
        out.put(":\n");
    }

    @Override
    public Symbol labelOf(int block) {
        return Symbol.label(owner, "", block);
    }

    @Override
    public void instruction(int instruction) {
        machine.print(requireNonNull(code), instruction, this, out);
        if (verbose) {
            commentLine(" ", machine.opcode(code.opcode(instruction)).name());
        } else {
            out.put('\n');
        }
    }

    /** As bytes, because an assembler may choose another length for the same text. */
    @Override
    public void nops(int count) {
        ByteSink filler = new ByteSink();
        Nops.fill(machine, filler, count, features);
        if (count > 0) {
            out.put("\t.ascii ");
            Syntax.string(out, filler.toString());
            commentLine(" no-op bytes: ", Integer.toString(count));
        }
    }

    @Override
    public void spell(Symbol symbol, ByteSink text) {
        syntax.reference(text, symbol);
    }

    @Override
    public void assembly(ByteSink written) {
        String text = AssemblyText.withNativeComments(
                written.toString(), machine.isa().comment());
        commentLine(USER_TEXT, Integer.toString(position));
        out.put('\t');
        out.put(text);
        out.put('\n');
        commentLine(USER_TEXT_END, "");
    }

    @Override
    public void unwind(Pseudo.Unwind rule, int register, long offset) {
        switch (rule) {
            case DEFINE_CFA, SAVED -> {
                out.put(rule == Pseudo.Unwind.SAVED ? "\t.cfi_offset " : "\t.cfi_def_cfa ");
                out.putDecimal(register);
                numberLine(", ", offset);
            }
            case CFA_OFFSET -> numberLine("\t.cfi_def_cfa_offset ", offset);
            case RESTORED -> numberLine("\t.cfi_restore ", register);
            case REMEMBER_STATE -> out.put("\t.cfi_remember_state\n");
            case RESTORE_STATE -> out.put("\t.cfi_restore_state\n");
            case TOGGLE_SIGNED ->
                numberLine("\t.cfi_escape ", machine.protections().signedRule());
            case SECOND_KEY ->
                out.put("\t".concat(machine.protections().secondKeyDirective()).concat("\n"));
        }
    }

    @Override
    public void line(DebugInfo.Location location, boolean endsPrologue) {
        out.put("\t.loc ");
        gaps.add(out.size());
        filesAtGaps.add(location.file());
        out.put(' ');
        out.putDecimal(location.line());
        out.put(' ');
        out.putDecimal(location.column());
        out.put(endsPrologue ? " prologue_end\n" : "\n");
    }

    @Override
    public void endFunction(Symbol function) {
        out.put(hasRules ? "\t.cfi_endproc\n" : "");
        syntax.directive(out, "\t.size ", function, ", .-");
        syntax.directive(out, "", function, "\n");
    }

    @Override
    public void symbol(int symbol, ByteSink sink) {
        syntax.reference(sink, requireNonNull(referents).referent(symbol));
    }

    @Override
    public void block(int block, ByteSink sink) {
        syntax.label(sink, owner, "", block);
    }

    private void introduce(Symbol symbol) {
        symbol.defined = true;
        syntax.describe(out, symbol);
    }

    private void numberLine(String text, long number) {
        out.put(text);
        out.putDecimal(number);
        out.put('\n');
    }

    private void pointerLine(String directive, int encoding, Symbol symbol) {
        out.put(directive);
        out.putDecimal(encoding);
        out.put(", ");
        syntax.reference(out, symbol);
        out.put('\n');
    }

    private void commentLine(String first, String second) {
        out.put('\t');
        out.put(comment);
        out.put(first);
        out.put(second);
        out.put('\n');
    }

    private void endExpression(long addend) {
        if (addend == 0) {
            out.put('\n');
        } else {
            numberLine(addend > 0 ? "+" : "", addend);
        }
    }

    private static String wordDirective(int width) {
        return switch (width) {
            case 1 -> "\t.byte ";
            case 2 -> "\t.short ";
            case 4 -> "\t.long ";
            default -> "\t.quad ";
        };
    }
}
