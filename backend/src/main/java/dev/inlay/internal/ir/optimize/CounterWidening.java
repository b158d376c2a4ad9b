package dev.inlay.internal.ir.optimize;

import static dev.inlay.internal.ir.Values.NONE;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Editor;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;

/**
 * Makes a counter as wide as a pointer if it is extended to that, and cannot overflow. Addresses then move in step with
 * it, which strength reduction needs.
 *
 * <pre>
 * %i = phi i32 [0, %a], [%j, %loop]   ->   %w = phi i64 [0, %a], [%k, %loop]
 * %w = sext %i to i64                      %k = add nsw %w, 1
 * %j = add nsw %i, 1
 * </pre>
 */
final class CounterWidening {
    private static final int DEEPEST = 4;
    private static final int MOST_COUNTERS = 8;

    private final Workspace work;
    private final Body body;
    private final Editor editor;
    private final IntList blocks = new IntList();
    private final LongIntMap widened = new LongIntMap();
    private final Type word;
    private int header;
    private int preheader;

    CounterWidening(Workspace work) {
        this.work = work;
        body = work.body;
        editor = work.editor;
        word = editor.integerFor(Type.PTR);
    }

    boolean run() {
        NaturalLoops loops = work.loopsWithPreheaders();
        boolean changed = false;
        // Outer counters first, so that an inner loop finds them wide.
        for (int index = loops.headers.size() - 1; index >= 0; index--) {
            header = loops.headers.get(index);
            preheader = loops.preheader(header);
            loops.blocks(header, blocks);
            int tried = 0;
            for (int phi = body.first(header);
                    preheader != NONE && body.opcode(phi) == Opcode.PHI && tried < MOST_COUNTERS;
                    phi = body.next(phi)) {
                LoopCounter counter = LoopCounter.of(work, header, phi);
                if (counter != null && body.type(phi).bits() < word.bits() && body.has(counter.next(), Flags.NSW)) {
                    changed |= widen(counter);
                    tried++;
                }
            }
        }
        if (changed) {
            body.applyReplacements();
            work.removeDeadCode();
        }
        return changed;
    }

    private boolean widen(LoopCounter counter) {
        widened.clear();
        replaceUsers(counter, false);
        if (widened.size() == 0) {
            return false;
        }
        replaceUsers(counter, true);
        int phi = wide(counter, counter.phi());
        int next = wide(counter, counter.next());
        int entry = body.target(phi, 0) == preheader ? 0 : 1;
        body.setOperand(phi, entry, extend(body.resolve(counter.first())));
        body.setOperand(phi, 1 - entry, next);
        Type narrow = body.type(counter.phi());
        body.replace(counter.next(), editor.before(counter.next()).cast(Opcode.TRUNC, next, narrow));
        int start = body.firstNonPhi(header);
        body.replace(counter.phi(), editor.before(start).cast(Opcode.TRUNC, phi, narrow));
        return true;
    }

    /** Replaces the extensions of what follows the counter, or else its comparisons, which extension does not change. */
    private void replaceUsers(LoopCounter counter, boolean comparisons) {
        for (int index = 0; index < blocks.size(); index++) {
            for (int at = body.firstNonPhi(blocks.get(index)); at != NONE; at = body.next(at)) {
                Opcode opcode = body.opcode(at);
                boolean extension = opcode == Opcode.SEXT || (opcode == Opcode.ZEXT && body.has(at, Flags.NNEG));
                if (!comparisons
                        && extension
                        && body.type(at) == word
                        && isLinear(counter, work.operand(at, 0), DEEPEST)
                        && !isInvariant(work.operand(at, 0))) {
                    body.replace(at, wide(counter, work.operand(at, 0)));
                    body.remove(at);
                } else if (comparisons && opcode == Opcode.ICMP && comparesCounter(counter, at)) {
                    body.setOperand(at, 0, wide(counter, work.operand(at, 0)));
                    body.setOperand(at, 1, wide(counter, work.operand(at, 1)));
                }
            }
        }
    }

    private boolean comparesCounter(LoopCounter counter, int comparison) {
        for (int side = 0; side < 2; side++) {
            int value = work.operand(comparison, side);
            if ((value == counter.phi() || value == counter.next())
                    && isInvariant(work.operand(comparison, 1 - side))) {
                return true;
            }
        }
        return false;
    }

    private boolean isInvariant(int value) {
        return !work.loops.contains(header, body.block(value));
    }

    /** Whether a value is made from the counter and invariants by operations that do not overflow. */
    private boolean isLinear(LoopCounter counter, int value, int depth) {
        if (value == counter.phi() || isInvariant(value)) {
            return true;
        }
        Opcode opcode = body.opcode(value);
        boolean arithmetic =
                opcode == Opcode.ADD || opcode == Opcode.SUB || opcode == Opcode.MUL || opcode == Opcode.SHL;
        return depth > 0
                && arithmetic
                && body.has(value, Flags.NSW)
                && isLinear(counter, work.operand(value, 0), depth - 1)
                && isLinear(counter, work.operand(value, 1), depth - 1);
    }

    private int wide(LoopCounter counter, int value) {
        int wide = widened.get(value, NONE);
        if (wide != NONE) {
            return wide;
        }
        if (value == counter.phi()) {
            wide = body.copy(value);
            body.setType(wide, word);
            body.prepend(header, wide);
        } else if (isInvariant(value)) {
            wide = extend(value);
        } else {
            int left = wide(counter, work.operand(value, 0));
            int right = wide(counter, work.operand(value, 1));
            wide = editor.before(value).binary(body.opcode(value), left, right);
            body.setFlags(wide, Flags.NSW);
        }
        widened.put(value, wide);
        return wide;
    }

    private int extend(int invariant) {
        return body.isInt(invariant)
                ? body.integer(word, body.intValue(invariant))
                : editor.before(body.terminator(preheader)).cast(Opcode.SEXT, invariant, word);
    }
}
