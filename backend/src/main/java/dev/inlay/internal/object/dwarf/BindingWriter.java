package dev.inlay.internal.object.dwarf;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.DebugExpression;
import dev.inlay.internal.ir.DebugRecord;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.ValueTrail;
import dev.inlay.internal.support.ByteSink;
import dev.inlay.internal.support.IntList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns debug records into {@link Binding}s, by what has become of their operands. */
final class BindingWriter {
    /** Keeps a location within the 16 bits that DWARF 4 has for its length, in however many pieces. */
    private static final int MOST_BYTES = 200;

    private static final int MOST_WORDS = 8;

    private final Body body;
    private final MachineCode code;
    private final ValueTrail trail;
    private final int wordBits;
    private final boolean bigEndian;
    private final ByteSink out = new ByteSink();
    private final IntList registers = new IntList();
    private final IntList holes = new IntList();

    /** The one of the first operand's alternatives that is being written. */
    private ValueTrail.@Nullable Term way;

    BindingWriter(DebugSections sections, Body body, MachineCode code) {
        this.body = body;
        this.code = code;
        trail = code.function.trail;
        wordBits = sections.pointerBytes * Byte.SIZE;
        bigEndian = sections.bigEndian;
    }

    /** The number of words in which a record's value comes, if it is a plain integer or constant of several; else 1. */
    int wordCount(DebugRecord record) {
        if (record.isAddress || record.operandCount() != 1 || !isPlain(record.expression)) {
            return 1;
        }
        Type type = typeOf(record, 0);
        boolean splits = type.isInteger()
                || (type.isFloat()
                        && (record.constant(0) != null
                                || trail.terms(record.value(0)).size() > 1));
        return splits ? Math.min((type.bits() + wordBits - 1) / wordBits, MOST_WORDS) : 1;
    }

    /** The bit of the record's fragment at which one of several words starts in memory. */
    long wordOffset(DebugRecord record, int word) {
        return bigEndian ? Math.max(0, typeOf(record, 0).bits() - (word + 1L) * wordBits) : (long) word * wordBits;
    }

    long wordSize(DebugRecord record, int word) {
        return Math.min(wordBits, typeOf(record, 0).bits() - word * wordBits);
    }

    /**
     * The binding of a piece, or null if it is not known.
     *
     * @param offset the bits from the start of the word, or of the record's fragment, to the piece
     * @param whole whether the piece is all of that
     */
    @Nullable
    Binding bind(DebugRecord record, int word, long offset, boolean whole) {
        Binding first = null;
        Binding last = null;
        for (way = record.operandCount() == 0 ? null : term(record, 0, word); way != null; way = way.alternative()) {
            Binding next = bindOneWay(record, word, offset, whole);
            if (last == null) {
                first = next;
            } else if (next != null) {
                last.alternative = next;
            }
            last = next == null ? last : next;
        }
        return first;
    }

    private @Nullable Binding bindOneWay(DebugRecord record, int word, long offset, boolean whole) {
        DebugExpression expression = record.expression;
        boolean plain = isPlain(expression);
        boolean inMemory = record.isAddress || !(plain || expression.has(DebugExpression.STACK_VALUE));
        if (!expression.isKnown() || (inMemory ? offset % Byte.SIZE != 0 : !whole && bigEndian)) {
            return null;
        }
        ValueTrail.Term term = plain && !inMemory && offset == 0 ? way : null;
        if (term != null && term.isRegister()) {
            long bytes = Math.min(
                    body.layout().storeSize(typeOf(record, 0)),
                    code.type((int) term.base()).bytes());
            return Binding.inRegister(trail.follow((int) term.base()), (int) bytes);
        }
        out.clear();
        registers.clear();
        holes.clear();
        boolean known = plain ? push(record, 0, word, false) : evaluate(record, inMemory && !record.isAddress);
        if (inMemory) {
            DwarfExpression.add(out, offset / Byte.SIZE);
        } else {
            if (offset > 0) {
                DwarfExpression.constant(out, offset);
                out.put(DebugExpression.SHIFT_RIGHT);
            }
            out.put(DebugExpression.STACK_VALUE);
        }
        known &= (inMemory || offset < wordBits)
                && registers.size() <= Binding.MOST_REGISTERS
                && out.size() <= MOST_BYTES;
        return known ? Binding.computed(out, registers, holes) : null;
    }

    /** Whether an expression gives its one operand unchanged. */
    private static boolean isPlain(DebugExpression expression) {
        int start = expression.length() >= 2 && expression.get(0) == DebugExpression.ARGUMENT && expression.get(1) == 0
                ? 2
                : 0;
        return expression.length() == start
                || (expression.length() == start + 1 && expression.get(start) == DebugExpression.STACK_VALUE);
    }

    /** @param loads whether a last dereference only says that the variable is in memory */
    private boolean evaluate(DebugRecord record, boolean loads) {
        DebugExpression expression = record.expression;
        boolean known = expression.has(DebugExpression.ARGUMENT) || push(record, 0, 0, true);
        for (int at = 0; known && at < expression.length(); at = expression.after(at)) {
            long operation = expression.get(at);
            boolean last = expression.after(at) == expression.length();
            if (operation == DebugExpression.ARGUMENT) {
                long operand = expression.get(at + 1);
                known = operand >= 0 && operand < record.operandCount() && push(record, (int) operand, 0, true);
            } else if (operation == DebugExpression.STACK_VALUE) {
                known = last && !record.isAddress;
            } else if (!(last && loads && operation == DebugExpression.DEREFERENCE)) {
                known = DwarfExpression.operation(out, expression, at, wordBits);
            }
        }
        return known;
    }

    /** @param computes whether operations follow, which see all the bits of a word */
    private boolean push(DebugRecord record, int operand, int word, boolean computes) {
        ValueTrail.Term term = operand == 0 ? way : term(record, operand, word);
        Type type = typeOf(record, operand);
        if (term == null
                || type.isVector()
                || (computes && (type.isFloat() || body.layout().bits(type) > wordBits))) {
            return false;
        }
        switch (term.kind()) {
            case CONSTANT -> DwarfExpression.constant(out, term.base() + term.addend());
            case SLOT ->
                DwarfExpression.frameAddress(out, code.function.slots.offset((int) term.base()) + term.addend());
            case REGISTER -> {
                if (!code.type((int) term.base()).isInteger()) {
                    return false;
                }
                registers.add(trail.follow((int) term.base()));
                holes.add(out.size());
                DwarfExpression.add(out, term.addend());
            }
        }
        DwarfExpression.mask(out, term.mask());
        if (computes) {
            DebugExpression expression = record.expression;
            boolean signed = expression.has(DebugExpression.DIVIDE)
                    || expression.has(DebugExpression.SHIFT_RIGHT_SIGNED)
                    || expression.has(DebugExpression.SIGNED);
            DwarfExpression.extend(out, body.layout().bits(type), signed, wordBits);
            // One extension cannot serve both kinds of operation.
            return !signed
                    || !expression.has(DebugExpression.SHIFT_RIGHT)
                    || body.layout().bits(type) == wordBits;
        }
        return true;
    }

    private ValueTrail.@Nullable Term term(DebugRecord record, int operand, int word) {
        Constant constant = record.constant(operand);
        if (constant == null) {
            List<ValueTrail.@Nullable Term> terms = trail.terms(record.value(operand));
            return terms.size() == (operand == 0 ? wordCount(record) : 1) ? terms.get(word) : null;
        }
        int lowest = word * wordBits;
        if (constant instanceof Constant.Int integer) {
            return ValueTrail.Term.of(
                    ValueTrail.Kind.CONSTANT,
                    integer.type() == Type.I1 ? integer.unsigned() : integer.bitsFrom(lowest));
        } else if (constant instanceof Constant.Fp fp) {
            return ValueTrail.Term.of(
                    ValueTrail.Kind.CONSTANT, (lowest < Long.SIZE ? fp.low() : fp.high()) >>> lowest % Long.SIZE);
        }
        return constant instanceof Constant.Null ? ValueTrail.Term.of(ValueTrail.Kind.CONSTANT, 0) : null;
    }

    private Type typeOf(DebugRecord record, int operand) {
        Constant constant = record.constant(operand);
        return constant != null ? constant.type() : body.type(record.value(operand));
    }
}
