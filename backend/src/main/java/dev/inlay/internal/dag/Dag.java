package dev.inlay.internal.dag;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.machine.code.InstructionLists;
import dev.inlay.internal.machine.code.MachineFunction;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.machine.code.SymbolPool;
import dev.inlay.internal.support.IntList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The nodes of one function. {@link DagBuilder} makes them.
 *
 * <p>A block holds its phis, then its other nodes, then one terminator. A node with several results has a
 * {@link Site}, and {@code result} nodes read them. Effects happen in the order of the block.
 */
public final class Dag {
    public static final int NONE = InstructionLists.NONE;

    private static final Op[] OPS = Op.values();
    private static final ValueType[] TYPES = ValueType.values();

    public final MachineFunction function;

    /** Nodes two by two that are the low and the high half of a wide vector, or that store those. */
    public final IntList halves = new IntList();

    private final InstructionLists chains = new InstructionLists();

    private int count;
    private short[] ops = new short[256];
    private byte[] types = new byte[256];
    private long[] payloads = new long[256];
    private int[] firstOperands = new int[256];
    private int[] operandCounts = new int[256];
    private int[] replacements = new int[256];
    private int[] origins = new int[256];
    private long[] knownZeros = new long[256];
    private byte[] signBits = new byte[256];
    private boolean[] references = new boolean[256];
    private @Nullable Site[] sites = new Site[256];

    private int operandTotal;
    private int[] operands = new int[512];

    private int[] useCounts = new int[0];
    private final IntList pending = new IntList();
    private final IntList pure = new IntList();

    /** Whether the nodes and their operands are as {@link #removeDead} left them. */
    private boolean swept;

    public Dag(MachineFunction function) {
        this.function = function;
    }

    void clear() {
        chains.clear();
        halves.clear();
        swept = false;
        count = 0;
        operandTotal = 0;
    }

    /** One more than the highest node id. */
    public int count() {
        return count;
    }

    public Op op(int node) {
        return OPS[ops[node]];
    }

    public ValueType type(int node) {
        return TYPES[types[node]];
    }

    /** The type that a comparison, a conversion or a store reads; for any other node, its own. */
    public ValueType sourceType(int node) {
        int source = op(node).shape().sourceOperand();
        return type(source < 0 ? node : operand(node, source));
    }

    /** A constant, a symbol reference, a slot, an {@link Access}, blocks or an index, as the operation says. */
    public long payload(int node) {
        return payloads[node];
    }

    public void setPayload(int node, long payload) {
        payloads[node] = payload;
        swept = false;
    }

    public int operandCount(int node) {
        return operandCounts[node];
    }

    public int operand(int node, int index) {
        int place = firstOperands[node] + index;
        int operand = operands[place];
        if (replacements[operand] != operand) {
            operands[place] = current(operand);
        }
        return operands[place];
    }

    /** Changes an operand of a node that is not shared by value, such as a phi or an effect. */
    public void setOperand(int node, int index, int operand) {
        swept &= operands[firstOperands[node] + index] == operand;
        operands[firstOperands[node] + index] = operand;
    }

    public boolean isConstant(int node) {
        return ops[node] == Op.CONST.ordinal();
    }

    public boolean isConstant(int node, long value) {
        return isConstant(node) && payloads[node] == value;
    }

    /** The bytes that a node loads from the constant pool; null if it is no such load. */
    public byte @Nullable [] pooledBytes(int node) {
        if (op(node) != Op.LOAD || op(operand(node, 0)) != Op.SYMBOL) {
            return null;
        }
        int symbol = SymbolPool.symbolOf(payload(operand(node, 0)));
        return function.symbols.kind(symbol) == SymbolPool.Kind.POOL ? function.symbols.bytes(symbol) : null;
    }

    /** The {@link Access} of a load, a store or an atomic operation. */
    public int access(int node) {
        return (int) payloads[node];
    }

    /** The bytes that a load, a store or an atomic operation touches. */
    public int accessBytes(int node) {
        return switch (op(node)) {
            case SLOAD8, ULOAD8, STORE8 -> 1;
            case SLOAD16, ULOAD16, STORE16 -> 2;
            default -> sourceType(node).bytes();
        };
    }

    /** The block that a jump goes to, or a branch when its condition holds. */
    public int target(int node) {
        return (int) (payloads[node] >> 32);
    }

    /** The block that a branch goes to when its condition fails. */
    public int otherTarget(int branch) {
        return (int) payloads[branch];
    }

    public @Nullable Site site(int node) {
        return sites[node];
    }

    /** The IR instruction that the node came from, which knows its source position; or {@link #NONE}. */
    public int origin(int node) {
        return origins[node];
    }

    /** The bits of a scalar integer that are known to be 0. Those above the type's width count as such. */
    public long knownZeros(int node) {
        return knownZeros[node];
    }

    /** How many leading bits of a scalar integer are known to be equal; at least 1. */
    public int signBits(int node) {
        return signBits[node];
    }

    /** Adds to what is known about a value. It must hold wherever the node is used. */
    public void assume(int node, long zeros, int equalLeadingBits) {
        int width = type(node).bits();
        long known = knownZeros[node] | zeros;
        int leadingZeros = Long.numberOfLeadingZeros(~known) - (Long.SIZE - width);
        knownZeros[node] = known;
        signBits[node] = (byte) Math.max(signBits[node], Math.max(equalLeadingBits, leadingZeros));
    }

    /** Whether the value points into the collected heap, so that nothing computed from it may cross a call. */
    public boolean isReference(int node) {
        return references[node];
    }

    public void markReference(int node) {
        references[node] = !op(node).isLeaf();
    }

    /** The node's block, or {@link #NONE} for a leaf or a removed node. */
    public int block(int node) {
        return chains.block(node);
    }

    public int first(int block) {
        return chains.first(block);
    }

    public int last(int block) {
        return chains.last(block);
    }

    public int next(int node) {
        return chains.next(node);
    }

    public int previous(int node) {
        return chains.previous(node);
    }

    /** Moves a node in front of another, which may be in a different block. */
    public void moveBefore(int node, int anchor) {
        chains.remove(node);
        chains.insert(node, block(anchor), anchor);
    }

    /** Takes a node out of its block. {@link #next} still works on it. */
    public void remove(int node) {
        swept = false;
        chains.remove(node);
    }

    /** Makes every user of a node read another, and removes it. */
    public void replace(int node, int replacement) {
        if (node == replacement) {
            return;
        }
        replacements[node] = replacement;
        swept = false;
        if (useCount(replacement) > 0) {
            useCounts[replacement] += useCount(node);
        }
        if (references[node]) {
            markReference(replacement);
        }
        if (block(node) != NONE) {
            remove(node);
        }
    }

    /** What a node has been replaced by, or itself. */
    public int current(int node) {
        int result = node;
        while (replacements[result] != result) {
            replacements[result] = replacements[replacements[result]];
            result = replacements[result];
        }
        return result;
    }

    /** The number of operands that name the node, as of the last {@link #removeDead}; 0 for a newer node. */
    public int useCount(int node) {
        return node < useCounts.length ? useCounts[node] : 0;
    }

    /** Whether the node must stay even if nothing reads it. */
    public boolean hasEffect(int node) {
        Op op = op(node);
        if (op.isLoad()) {
            return !Access.isPlain(access(node));
        }
        if (op == Op.STACKED) {
            return StackOperation.of(this, node).hasEffect();
        }
        return !op.isPure() && op != Op.PHI && op != Op.RESULT && op != Op.READ_REGISTER;
    }

    /** Whether objects may move at the node: a call, or the bytes that a runtime patches into one. */
    public boolean mayCollect(int node) {
        return op(node) == Op.CALL || op(node) == Op.STACK_MAP;
    }

    /** Removes the nodes that no effect depends on, and counts the uses of the rest. */
    public void removeDead() {
        if (swept) {
            return;
        }
        if (useCounts.length < count) {
            useCounts = new int[ops.length];
        } else {
            Arrays.fill(useCounts, 0, count, 0);
        }
        pure.clear();
        for (int node = 0; node < count; node++) {
            if (block(node) != NONE && hasEffect(node)) {
                countUsesFrom(node);
            } else if (block(node) != NONE) {
                pure.add(node);
            }
        }
        for (int index = 0; index < pure.size(); index++) {
            if (useCounts[pure.get(index)] == 0) {
                remove(pure.get(index));
            }
        }
        swept = true;
    }

    private void countUsesFrom(int effect) {
        pending.add(effect);
        while (!pending.isEmpty()) {
            int user = pending.removeLast();
            for (int index = 0; index < operandCounts[user]; index++) {
                int operand = operand(user, index);
                if (useCounts[operand]++ == 0 && !hasEffect(operand)) {
                    pending.add(operand);
                }
            }
        }
    }

    /** Makes a node without operands, in no block. */
    int create(Op op, ValueType type, long payload, int origin) {
        if (count == ops.length) {
            grow(count * 2);
        }
        swept = false;
        chains.add(count);
        ops[count] = (short) op.ordinal();
        types[count] = (byte) type.ordinal();
        payloads[count] = payload;
        operandCounts[count] = 0;
        replacements[count] = count;
        origins[count] = origin;
        knownZeros[count] = type == ValueType.I32 ? -1L << Integer.SIZE : 0;
        signBits[count] = 1;
        references[count] = false;
        sites[count] = null;
        if (count < useCounts.length) {
            useCounts[count] = 0;
        }
        return count++;
    }

    /** Gives a node room for its operands, which the caller then sets. */
    void allocateOperands(int node, int operandCount) {
        if (operandTotal + operandCount > operands.length) {
            operands = Arrays.copyOf(operands, (operandTotal + operandCount) * 2);
        }
        swept = false;
        firstOperands[node] = operandTotal;
        operandCounts[node] = operandCount;
        operandTotal += operandCount;
    }

    void setSite(int node, Site site) {
        sites[node] = site;
    }

    void link(int node, int block, int before) {
        chains.insert(node, block, before);
    }

    private void grow(int capacity) {
        ops = Arrays.copyOf(ops, capacity);
        types = Arrays.copyOf(types, capacity);
        payloads = Arrays.copyOf(payloads, capacity);
        firstOperands = Arrays.copyOf(firstOperands, capacity);
        operandCounts = Arrays.copyOf(operandCounts, capacity);
        replacements = Arrays.copyOf(replacements, capacity);
        origins = Arrays.copyOf(origins, capacity);
        knownZeros = Arrays.copyOf(knownZeros, capacity);
        signBits = Arrays.copyOf(signBits, capacity);
        references = Arrays.copyOf(references, capacity);
        sites = Arrays.copyOf(sites, capacity);
    }
}
