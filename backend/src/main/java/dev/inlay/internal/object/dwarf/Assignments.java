package dev.inlay.internal.object.dwarf;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.DebugExpression;
import dev.inlay.internal.ir.DebugRecord;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.support.ByteSink;
import dev.inlay.internal.support.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What each variable is at each instruction of the IR. A variable is cut into pieces wherever a fragment of it starts or
 * ends, and a record gives each piece that it covers a {@link Binding}. Where paths with different bindings meet, the
 * piece is unknown. It is worked out on the IR because later stages drop and merge blocks that hold only records.
 */
final class Assignments {
    static final int NONE = BlockFacts.NONE;

    private static final int MOST_PIECES = 128;

    /** By piece. */
    final List<SourceVariable> owners = new ArrayList<>();

    final List<Binding> bindings = new ArrayList<>();

    /** From pieces to bindings, at the current point. */
    final BlockFacts facts;

    /** By piece: its place in the frame, if it has no other binding anywhere; otherwise {@link #NONE}. */
    final IntList homes = new IntList();

    private final Body body;
    private final Cfg cfg;
    private final Declarations declarations;
    private final BindingWriter writer;
    private final Map<String, Integer> numbers = new HashMap<>();
    private final ByteSink identity = new ByteSink();

    /** The records in order, each with its variable and the instruction that it stands before. */
    private final List<DebugRecord> records = new ArrayList<>();

    private final List<SourceVariable> subjects = new ArrayList<>();
    private final IntList anchors = new IntList();

    /** By value: the place of an instruction in its block. */
    private final int[] ordinals;

    // What the records do, in order. A step is the ordinal of an instruction, a piece and a binding.
    private final IntList steps = new IntList();
    private final int[] firstSteps;
    private final int[] stepLimits;
    private final BitSet moving = new BitSet();

    /** A block past the last, at which the facts of several are joined. */
    private final int meeting;

    private int block = NONE;
    private int cursor;

    Assignments(DebugSections sections, Body body, Cfg cfg, MachineCode code, ScopeTree scopes) {
        this.body = body;
        this.cfg = cfg;
        meeting = body.blockCount();
        declarations = sections.declarations;
        writer = new BindingWriter(sections, body, code);
        ordinals = new int[body.valueCount()];
        firstSteps = new int[body.blockCount()];
        stepLimits = new int[body.blockCount()];
        collect(scopes);
        for (int index = 0; index < records.size(); index++) {
            assign(records.get(index), subjects.get(index), anchors.get(index));
        }
        for (int piece = 0; piece < owners.size(); piece++) {
            homes.set(piece, moving.get(piece) ? NONE : homes.get(piece));
        }
        facts = new BlockFacts(owners.size(), meeting + 1);
    }

    /** Whether any piece needs to be followed through the code. */
    boolean anyMoves() {
        return !moving.isEmpty();
    }

    /** Finds what holds at the start of each block, and says whether the budget sufficed. */
    boolean solve(long budget) {
        facts.flowTo(Body.ENTRY);
        while (!facts.isStable() && facts.work < budget) {
            facts.work += cfg.reachableCount();
            for (int index = 0; index < cfg.reachableCount() && facts.work < budget; index++) {
                int at = cfg.reversePostorder(index);
                if (facts.takePending(at)) {
                    leave(at, index);
                }
            }
        }
        return facts.isStable() && facts.work < budget;
    }

    /** Moves to the start of a block of the IR; in {@link #NONE} nothing is known. */
    void enter(int next) {
        block = next;
        if (next == NONE) {
            facts.clear();
        } else {
            facts.enter(next);
            cursor = firstSteps[next];
            advance(ordinals[body.firstNonPhi(next)]);
        }
    }

    /** Moves to an unknown point in any of some blocks, where only what holds throughout all of them is known. */
    void enterAny(int[] blocks) {
        facts.forget(meeting);
        for (int each : blocks) {
            enter(each);
            for (; each != NONE && cursor < stepLimits[each]; cursor += 3) {
                facts.put(steps.get(cursor + 1), NONE);
                facts.work++;
            }
            facts.flowTo(meeting);
        }
        block = NONE;
        facts.enter(meeting);
    }

    /** Whether an instruction of the IR, which may be none, is in the current block. */
    boolean contains(int instruction) {
        return instruction != Body.NONE && block != NONE && body.block(instruction) == block;
    }

    /** Moves on to an instruction of the current block, and says whether any piece changed. It never moves back. */
    boolean advanceTo(int instruction) {
        return advance(ordinals[instruction]);
    }

    void advanceToEnd() {
        advance(Integer.MAX_VALUE);
    }

    private boolean advance(int ordinal) {
        boolean changed = false;
        for (; block != NONE && cursor < stepLimits[block] && steps.get(cursor) <= ordinal; cursor += 3) {
            int piece = steps.get(cursor + 1);
            changed |= moving.get(piece) && facts.put(piece, steps.get(cursor + 2));
            facts.work++;
        }
        return changed;
    }

    /** A piece is forgotten after the last block of its scope, or inlining would make the facts quadratic. */
    private void leave(int at, int order) {
        enter(at);
        advanceToEnd();
        for (int index = facts.size() - 1; index >= 0; index--) {
            if (owners.get(facts.key(index)).scope.lastBlock < order) {
                facts.put(facts.key(index), NONE);
            }
        }
        for (int index = 0; index < body.successorCount(at); index++) {
            facts.flowTo(body.successor(at, index));
        }
    }

    private void collect(ScopeTree scopes) {
        for (int index = 0; index < cfg.reachableCount(); index++) {
            int ordinal = 0;
            for (int at = body.first(cfg.reversePostorder(index)); at != Body.NONE; at = body.next(at)) {
                ordinals[at] = ordinal++;
                for (DebugRecord record = body.records.first(at);
                        record != null;
                        record = body.records.next(at, record)) {
                    SourceVariable variable = scopes.variable(record.variable, record.location);
                    if (variable != null && !variable.scope.ranges.isEmpty() && !record.isWithdrawn()) {
                        records.add(record);
                        subjects.add(variable);
                        anchors.add(at);
                        cut(variable, record);
                    }
                }
            }
        }
    }

    private void cut(SourceVariable variable, DebugRecord record) {
        DebugExpression expression = record.expression;
        if (expression.fragmentBits > 0) {
            cut(variable, expression.fragmentOffset);
            cut(variable, expression.fragmentOffset + expression.fragmentBits);
        }
        int words = writer.wordCount(record);
        for (int word = 0; words > 1 && word < words; word++) {
            long offset = expression.fragmentOffset + writer.wordOffset(record, word);
            cut(variable, offset);
            cut(variable, offset + writer.wordSize(record, word));
        }
    }

    /** A variable of unknown size has no pieces, and so no location. */
    private void cut(SourceVariable variable, long bit) {
        long[] cuts = variable.cuts;
        if (cuts == null) {
            long bits = declarations.bitsOf(variable.declaration.type());
            cuts = bits > 0 ? new long[] {0, bits} : new long[] {0};
        }
        int place = -Arrays.binarySearch(cuts, bit) - 1;
        if (place > 0 && place < cuts.length && cuts.length <= MOST_PIECES) {
            cuts = Arrays.copyOf(cuts, cuts.length + 1);
            System.arraycopy(cuts, place, cuts, place + 1, cuts.length - 1 - place);
            cuts[place] = bit;
        }
        variable.cuts = cuts;
    }

    private void assign(DebugRecord record, SourceVariable variable, int anchor) {
        if (variable.firstPiece == NONE) {
            variable.firstPiece = owners.size();
            for (int piece = 0; piece < variable.pieceCount(); piece++) {
                owners.add(variable);
                homes.add(NONE);
            }
        }
        long[] cuts = variable.cuts;
        if (cuts == null) {
            addStep(anchor, variable.firstPiece, writer.bind(record, 0, 0, true), record);
            return;
        }
        DebugExpression expression = record.expression;
        long limit = cuts[cuts.length - 1];
        long end = expression.fragmentBits == 0
                ? limit
                : Math.min(limit, expression.fragmentOffset + expression.fragmentBits);
        for (int piece = 0; piece < variable.pieceCount() && cuts[piece] < end; piece++) {
            if (cuts[piece + 1] > expression.fragmentOffset) {
                addStep(anchor, variable.firstPiece + piece, bind(record, cuts[piece], cuts[piece + 1], end), record);
            }
        }
    }

    /** The binding of the bits from {@code from} to {@code to}, of a record whose fragment stops at {@code end}. */
    private @Nullable Binding bind(DebugRecord record, long from, long to, long end) {
        int words = writer.wordCount(record);
        for (int word = 0; word < words; word++) {
            long start = record.expression.fragmentOffset + (words == 1 ? 0 : writer.wordOffset(record, word));
            long stop = words == 1 ? end : Math.min(end, start + writer.wordSize(record, word));
            if (from >= start && to <= stop) {
                return writer.bind(record, word, from - start, from == start && to == stop);
            }
        }
        return null;
    }

    private void addStep(int anchor, int piece, @Nullable Binding binding, DebugRecord record) {
        int number = binding == null ? NONE : numberOf(binding);
        boolean inFrame = binding != null && record.isAddress && binding.registers.length == 0;
        if (!inFrame || (homes.get(piece) != NONE && homes.get(piece) != number)) {
            moving.set(piece);
        }
        homes.set(piece, number);
        int at = body.block(anchor);
        if (stepLimits[at] == 0) {
            firstSteps[at] = steps.size();
        }
        steps.add(ordinals[anchor]);
        steps.add(piece);
        steps.add(number);
        stepLimits[at] = steps.size();
    }

    private int numberOf(Binding binding) {
        identity.clear();
        binding.identify(identity);
        Integer known = numbers.putIfAbsent(identity.toString(), bindings.size());
        if (known != null) {
            return known;
        }
        for (Binding way = binding; way != null; way = way.alternative) {
            way.number = bindings.size();
            bindings.add(way);
        }
        return binding.number;
    }
}
