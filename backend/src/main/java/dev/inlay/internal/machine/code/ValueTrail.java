package dev.inlay.internal.machine.code;

import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What becomes of the values that debug records name, as the stages note it in passing. No stage reads it before
 * emission, so it cannot change the code; and unless it is {@linkplain #isKept kept}, nothing is noted.
 */
public final class ValueTrail {
    /** What the base of a {@link Term} is. */
    public enum Kind {
        REGISTER,
        CONSTANT,
        /** The address of a stack slot. */
        SLOT
    }

    /** One part of a value after selection, as {@code (base + addend) & mask}; and another way to it, if this one fails. */
    public record Term(
            Kind kind,
            long base,
            long addend,
            long mask,
            @Nullable Term alternative) {
        public static Term of(Kind kind, long base) {
            return new Term(kind, base, 0, -1, null);
        }

        public Term or(@Nullable Term other) {
            return new Term(kind, base, addend, mask, other);
        }

        public boolean isRegister() {
            return kind == Kind.REGISTER && addend == 0 && mask == -1;
        }
    }

    /** A virtual register that a block starts with, in a physical one or in a slot counted from the first virtual number. */
    public record Arrival(int register, int place, @Nullable Arrival next) {}

    private static final int NONE = MachineCode.NONE;

    /** Code that stands for more blocks of the IR than this is traced to none. */
    private static final int MOST_HOMES = 32;

    private final Map<Integer, List<@Nullable Term>> terms = new HashMap<>();
    private final Map<Integer, Arrival> arrivals = new HashMap<>();
    private final LongIntMap copies = new LongIntMap();
    private final LongIntMap pairs = new LongIntMap();
    private final LongIntMap copiedBlocks = new LongIntMap();
    private final Map<Integer, int[]> shared = new HashMap<>();
    private final IntList homes = new IntList();

    /** By instruction before allocation, where its results start; and those virtual registers. */
    private final IntList firstResults = new IntList();

    private final IntList results = new IntList();
    private int blocksBeforeAllocation;
    private boolean kept;

    void clear() {
        if (kept) {
            terms.clear();
            arrivals.clear();
            copies.clear();
            pairs.clear();
            copiedBlocks.clear();
            shared.clear();
        }
        kept = false;
    }

    public boolean isKept() {
        return kept;
    }

    /** Starts the trail of a function whose first blocks are those of the IR. */
    public void keep(int irBlocks) {
        kept = true;
        homes.clear();
        for (int block = 0; block < irBlocks; block++) {
            homes.add(block);
        }
    }

    /** The parts of a value of the IR, of which any may be unknown; none if the value is gone. */
    public List<@Nullable Term> terms(int value) {
        return terms.getOrDefault(value, List.of());
    }

    public void setTerms(int value, List<@Nullable Term> parts) {
        terms.put(value, parts);
    }

    /** Notes the virtual register of each result, before allocation replaces them. */
    public void noteResults(MachineCode code) {
        blocksBeforeAllocation = code.function.blocks.count();
        firstResults.clear();
        results.clear();
        for (int at = 0; at < code.count(); at++) {
            firstResults.add(results.size());
            for (int operand = 0; code.block(at) != NONE && operand < code.operandCount(at); operand++) {
                if (Constraint.isDef(code.constraint(at, operand))) {
                    results.add(code.isVirtual(at, operand) ? code.id(at, operand) : Register.NONE);
                }
            }
        }
        firstResults.add(results.size());
    }

    /** The virtual register that was one of an instruction's results, or {@link Register#NONE}. */
    public int result(int instruction, int index) {
        boolean known = instruction + 1 < firstResults.size()
                && firstResults.get(instruction) + index < firstResults.get(instruction + 1);
        return known ? results.get(firstResults.get(instruction) + index) : Register.NONE;
    }

    /** The instruction of which one is a duplicate, or else itself. */
    public int original(MachineCode code, int instruction) {
        int at = instruction;
        while (code.model(at) != NONE && code.opcode(code.model(at)) == code.opcode(at)) {
            at = code.model(at);
        }
        return at;
    }

    /** Notes that a virtual register only repeats another, which must not itself be noted later. */
    public void noteCopy(int register, int source) {
        copies.put(register, follow(source));
    }

    /** The virtual register in which a value was first computed. */
    public int follow(int register) {
        return copies.get(register, register);
    }

    public void noteArrival(int block, int register, int place) {
        arrivals.put(block, new Arrival(register, place, arrivals.get(block)));
    }

    public @Nullable Arrival arrivals(int block) {
        return arrivals.get(block);
    }

    /** The block of the IR whose code a block holds or continues, or {@link Blocks#NONE}. */
    public int home(int block) {
        return block < homes.size() ? homes.get(block) : Blocks.NONE;
    }

    public void setHome(int block, int home) {
        homes.growTo(block + 1, Blocks.NONE);
        homes.set(block, home);
    }

    /** Whether a block that has a home was put on an edge by the allocator. */
    public boolean isOnEdge(int block) {
        return block >= blocksBeforeAllocation;
    }

    /** Notes that one instruction now does the work of its model and then of another. */
    public void notePair(int joined, int second) {
        if (kept) {
            pairs.put(joined, second);
        }
    }

    public int pairedWith(int joined) {
        return pairs.get(joined, NONE);
    }

    /** Notes that a copy of a block, which starts with an instruction, replaces a jump to it. */
    public void noteCopiedBlock(int first, int block) {
        if (kept) {
            copiedBlocks.put(first, block);
        }
    }

    public int copiedBlock(int first) {
        return copiedBlocks.get(first, Blocks.NONE);
    }

    /** Notes that a block stands for code that two blocks had alike. It may be one of them. */
    public void noteShared(int block, int one, int other) {
        if (kept) {
            int[] both = IntStream.concat(Arrays.stream(homes(one)), Arrays.stream(homes(other)))
                    .distinct()
                    .toArray();
            shared.put(block, both.length <= MOST_HOMES ? both : new int[] {Blocks.NONE});
        }
    }

    public boolean isShared(int block) {
        return shared.containsKey(block);
    }

    /** The {@linkplain #home home} of each block that one stands for. */
    public int[] homes(int block) {
        return shared.getOrDefault(block, new int[] {home(block)});
    }
}
