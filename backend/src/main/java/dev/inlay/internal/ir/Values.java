package dev.inlay.internal.ir;

import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.IntList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The values of a {@link Body}: what each one is, apart from where it stands.
 *
 * <p>A value is an int below {@link #valueCount}. Parameters come first; constants and instructions follow in no
 * particular order. An instruction has <em>operands</em>, which are values, and <em>targets</em>, which are blocks.
 * {@link Opcode} lists both for each kind.
 */
public abstract sealed class Values permits Body {
    /** No value, instruction or block. */
    public static final int NONE = -1;

    private static final Ordering[] ORDERINGS = Ordering.values();

    private int count;
    private Opcode[] opcodes;
    private Type[] types;
    private int[] starts;
    private int[] operandCounts;
    private int[] targetCounts;
    private int[] flags;
    private int[] positions;
    private int[] debugLocations;

    /** The logarithm of the alignment, the ordering and the failure ordering, a byte each; or an argument count. */
    private int[] details;

    /** The constant, element type, predicate, atomic operation, indices, access tag or signature. */
    private @Nullable Object[] payloads;

    /** The operands and then the targets of each instruction. */
    private int[] pool;

    private int poolSize;
    private final Map<Integer, List<Bundle>> bundles = new HashMap<>();
    private final Map<Integer, int[]> weights = new HashMap<>();

    Values(int capacity, int poolCapacity) {
        opcodes = new Opcode[capacity];
        types = new Type[capacity];
        starts = new int[capacity];
        operandCounts = new int[capacity];
        targetCounts = new int[capacity];
        flags = new int[capacity];
        positions = new int[capacity];
        debugLocations = new int[capacity];
        details = new int[capacity];
        payloads = new Object[capacity];
        pool = new int[poolCapacity];
    }

    /** One more than the largest value id, for sizing side tables. */
    public final int valueCount() {
        return count;
    }

    public final Opcode opcode(int value) {
        return opcodes[value];
    }

    /** The type of the value; void for an instruction that yields none. */
    public final Type type(int value) {
        return types[value];
    }

    public final void setType(int value, Type type) {
        types[value] = type;
    }

    /** Where an instruction stands in the source. */
    public final int position(int value) {
        return positions[value];
    }

    /** The id for {@link DebugInfo#location}, or {@link DebugInfo#NONE}. */
    public final int debugLocation(int instruction) {
        return debugLocations[instruction];
    }

    public final void setOrigin(int instruction, int position, int debugLocation) {
        positions[instruction] = position;
        debugLocations[instruction] = debugLocation;
    }

    public final int operandCount(int instruction) {
        return operandCounts[instruction];
    }

    public final int operand(int instruction, int index) {
        assert index < operandCounts[instruction];
        return pool[starts[instruction] + index];
    }

    public final Type operandType(int instruction, int index) {
        return types[operand(instruction, index)];
    }

    public final void setOperand(int instruction, int index, int value) {
        pool[starts[instruction] + index] = value;
    }

    public final int targetCount(int instruction) {
        return targetCounts[instruction];
    }

    /** A successor of a terminator, or the block that a phi's operand of the same index comes from. */
    public final int target(int instruction, int index) {
        assert index < targetCounts[instruction];
        return pool[starts[instruction] + operandCounts[instruction] + index];
    }

    public final void setTarget(int instruction, int index, int block) {
        pool[starts[instruction] + operandCounts[instruction] + index] = block;
    }

    /** The union of the instruction's {@link Flags}. */
    public final int flags(int instruction) {
        return flags[instruction];
    }

    /** Whether the instruction has any of the {@link Flags} in {@code mask}. */
    public final boolean has(int instruction, int mask) {
        return (flags[instruction] & mask) != 0;
    }

    public final void setFlags(int instruction, int mask) {
        flags[instruction] = mask;
    }

    public final boolean isConstant(int value) {
        return opcodes[value] == Opcode.CONSTANT;
    }

    /** What a {@link Opcode#CONSTANT} value is. */
    public final Constant constant(int value) {
        return (Constant) payload(value);
    }

    /** Whether the value is a scalar integer constant that fits a signed long. */
    public final boolean isInt(int value) {
        return payloads[value] instanceof Constant.Int integer && integer.wide() == null;
    }

    /** The sign-extended value of an integer constant. */
    public final long intValue(int value) {
        return ((Constant.Int) payload(value)).value();
    }

    /** Whether the value is {@code undef} or {@code poison}. */
    public final boolean isUndef(int value) {
        return payloads[value] instanceof Constant.Undef;
    }

    public final Predicate predicate(int comparison) {
        return (Predicate) payload(comparison);
    }

    /** The type that an {@code alloca} allocates, or that a {@code getelementptr} indexes. */
    public final Type elementType(int instruction) {
        return (Type) payload(instruction);
    }

    public final AtomicOperation atomicOperation(int instruction) {
        return (AtomicOperation) payload(instruction);
    }

    /** The path of an {@code extractvalue} or {@code insertvalue}, or a shuffle's mask. Do not change it. */
    public final int[] indices(int instruction) {
        return (int[]) payload(instruction);
    }

    /** Sets the predicate, element type, atomic operation or indices, whichever the opcode has. */
    public final void setPayload(int value, Object payload) {
        payloads[value] = payload;
    }

    /** The alignment in bytes of an alloca or memory access. It is always known, from the layout if not the source. */
    public final long alignment(int instruction) {
        return 1L << (details[instruction] & 0xFF);
    }

    public final void setAlignment(int instruction, long bytes) {
        details[instruction] = (details[instruction] & ~0xFF) | Long.numberOfTrailingZeros(bytes);
    }

    /** The ordering of a memory access or fence; for a {@code cmpxchg}, on success. */
    public final Ordering ordering(int instruction) {
        return ORDERINGS[details[instruction] >> 8 & 0xFF];
    }

    public final Ordering failureOrdering(int cmpxchg) {
        return ORDERINGS[details[cmpxchg] >> 16];
    }

    public final void setOrdering(int instruction, Ordering success, Ordering failure) {
        details[instruction] = (details[instruction] & 0xFF) | success.ordinal() << 8 | failure.ordinal() << 16;
    }

    /** The type-based alias information of a load or store. */
    public final @Nullable AccessTag accessTag(int access) {
        return payloads[access] instanceof AccessTag tag ? tag : null;
    }

    public final void setAccessTag(int access, @Nullable AccessTag tag) {
        payloads[access] = tag;
    }

    /** Whether a load or store is neither volatile nor atomic. */
    public final boolean isSimpleAccess(int instruction) {
        return !has(instruction, Flags.VOLATILE) && details[instruction] >> 8 == 0;
    }

    public final Signature signature(int call) {
        return (Signature) payload(call);
    }

    public final int callee(int call) {
        return operand(call, 0);
    }

    /** The function that a call names directly, if it does. Its type may differ from the call's. */
    public final @Nullable Function calledFunction(int call) {
        return payloads[callee(call)] instanceof Constant.GlobalRef reference
                        && reference.offset() == 0
                        && reference.global() instanceof Function function
                ? function
                : null;
    }

    /** The target-independent intrinsic that a value calls; null for any other value. */
    public final @Nullable Intrinsic intrinsic(int value) {
        Function function = opcodes[value].isCall() ? calledFunction(value) : null;
        return function == null ? null : function.intrinsic();
    }

    public final int argumentCount(int call) {
        return details[call];
    }

    public final int argument(int call, int index) {
        return operand(call, index + 1);
    }

    public final List<Bundle> bundles(int call) {
        return bundles.isEmpty() ? List.of() : bundles.getOrDefault(call, List.of());
    }

    public final @Nullable Bundle bundle(int call, String tag) {
        for (Bundle bundle : bundles(call)) {
            if (bundle.tag().equals(tag)) {
                return bundle;
            }
        }
        return null;
    }

    /** Completes a call whose operands are set: those after the callee that no bundle claims are its arguments. */
    public final void setCall(int call, Signature signature, List<Bundle> callBundles) {
        payloads[call] = signature;
        details[call] = (callBundles.isEmpty()
                        ? operandCounts[call]
                        : callBundles.get(0).first())
                - 1;
        if (!callBundles.isEmpty() || !bundles.isEmpty()) {
            bundles.put(call, callBundles);
        }
    }

    /** The {@code branch_weights}: one non-negative number for each target of a terminator, or two for a select. */
    public final int @Nullable [] branchWeights(int instruction) {
        int[] found = weights.isEmpty() ? null : weights.get(instruction);
        int expected = opcodes[instruction] == Opcode.SELECT ? 2 : targetCounts[instruction];
        return found != null && found.length == expected ? found : null;
    }

    public final void setBranchWeights(int instruction, int[] branchWeights) {
        weights.put(instruction, branchWeights);
    }

    /** A new value in no block, whose operands and targets are yet to be set. */
    public final int create(Opcode opcode, Type type, int operandCount, int targetCount) {
        if (count == opcodes.length) {
            grow(count * 2 + 1);
        }
        int value = count++;
        positions[value] = CompileError.NO_POSITION;
        debugLocations[value] = DebugInfo.NONE;
        redefine(value, opcode, type, operandCount, targetCount);
        return value;
    }

    /** Makes {@code value} a different instruction, keeping its id, place and origin, and so its uses too. */
    public final void redefine(int value, Opcode opcode, Type type, int operandCount, int targetCount) {
        opcodes[value] = opcode;
        types[value] = type;
        flags[value] = 0;
        details[value] = 0;
        payloads[value] = null;
        reserve(value, operandCount, targetCount);
    }

    /** Replaces all operands and targets. */
    public final void setOperands(int instruction, IntList operands, IntList targets) {
        if (operands.size() + targets.size() > operandCounts[instruction] + targetCounts[instruction]) {
            reserve(instruction, operands.size(), targets.size());
        }
        operandCounts[instruction] = operands.size();
        targetCounts[instruction] = targets.size();
        int at = starts[instruction];
        for (int index = 0; index < operands.size(); index++) {
            pool[at++] = operands.get(index);
        }
        for (int index = 0; index < targets.size(); index++) {
            pool[at++] = targets.get(index);
        }
    }

    /** A new instruction in no block that is the same as {@code original}. */
    public final int copy(int original) {
        return copy(this, original);
    }

    /** As {@link #copy(int)}, from any body. The operands and targets keep the numbers that they have there. */
    public final int copy(Values from, int original) {
        int copy = create(
                from.opcodes[original],
                from.types[original],
                from.operandCounts[original],
                from.targetCounts[original]);
        System.arraycopy(
                from.pool, from.starts[original], pool, starts[copy], operandCounts[copy] + targetCounts[copy]);
        flags[copy] = from.flags[original];
        details[copy] = from.details[original];
        payloads[copy] = from.payloads[original];
        setOrigin(copy, from.positions[original], from.debugLocations[original]);
        if (opcodes[copy].isCall()) {
            setCall(copy, from.signature(original), from.bundles(original));
        }
        int[] branchWeights = from.branchWeights(original);
        if (branchWeights != null) {
            setBranchWeights(copy, branchWeights);
        }
        return copy;
    }

    final void clearValues() {
        count = 0;
        poolSize = 0;
        bundles.clear();
        weights.clear();
    }

    /** Makes room for {@code capacity} values. */
    void grow(int capacity) {
        opcodes = Arrays.copyOf(opcodes, capacity);
        types = Arrays.copyOf(types, capacity);
        starts = Arrays.copyOf(starts, capacity);
        operandCounts = Arrays.copyOf(operandCounts, capacity);
        targetCounts = Arrays.copyOf(targetCounts, capacity);
        flags = Arrays.copyOf(flags, capacity);
        positions = Arrays.copyOf(positions, capacity);
        debugLocations = Arrays.copyOf(debugLocations, capacity);
        details = Arrays.copyOf(details, capacity);
        payloads = Arrays.copyOf(payloads, capacity);
    }

    private void reserve(int value, int operandCount, int targetCount) {
        starts[value] = poolSize;
        operandCounts[value] = operandCount;
        targetCounts[value] = targetCount;
        poolSize += operandCount + targetCount;
        if (poolSize > pool.length) {
            pool = Arrays.copyOf(pool, Math.max(poolSize, pool.length * 2));
        }
    }

    private Object payload(int value) {
        return Objects.requireNonNull(payloads[value]);
    }
}
