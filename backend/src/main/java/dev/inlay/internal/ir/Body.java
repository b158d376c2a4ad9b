package dev.inlay.internal.ir;

import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One function's blocks and instructions, in flat arrays that are reused from function to function. {@link Values} has
 * the accessors of single instructions.
 *
 * <p>A block is an int below {@link #blockCount}, and block 0 is the entry. Blocks are numbered in source order, with
 * new ones last; after {@link #retainBlocks} there are no gaps. Instructions are linked within their block:
 *
 * <pre>{@code
 * for (int at = body.first(block); at != Body.NONE; at = body.next(at)) { ... }
 * }</pre>
 *
 * <p>There are no use lists. A pass that replaces values records them with {@link #replace} and rewrites all uses in one
 * sweep with {@link #applyReplacements}.
 */
public final class Body extends Values {
    public static final int ENTRY = 0;

    public final DebugRecordTable records = new DebugRecordTable();

    private final IrModule module;
    private @Nullable Function function;
    private byte[] source = new byte[0];

    private int[] blocks;
    private int[] nexts;
    private int[] previouses;
    private final IntList namePositions = new IntList();
    private final IntList replacements = new IntList();

    private final IntList firsts = new IntList();
    private final IntList lasts = new IntList();
    private final IntList addressIds = new IntList();
    private final IntList labelPositions = new IntList();

    private final LongIntMap sharedConstants = new LongIntMap();
    private boolean hasExpressions;

    public Body(IrModule module) {
        this(module, 256, 1024);
    }

    /** A body with room for so many values, and for so many operands and targets in all. It grows as needed. */
    public Body(IrModule module, int values, int operands) {
        super(values, operands);
        this.module = module;
        blocks = new int[values];
        nexts = new int[values];
        previouses = new int[values];
    }

    /** Empties the body and creates the parameters of {@code owner}, whose text is in {@code sourceBytes}. */
    public void reset(Function owner, byte[] sourceBytes) {
        function = owner;
        source = sourceBytes;
        clearValues();
        records.clear();
        namePositions.clear();
        replacements.clear();
        firsts.clear();
        lasts.clear();
        addressIds.clear();
        labelPositions.clear();
        sharedConstants.clear();
        hasExpressions = false;
        for (int index = 0; index < parameterCount(); index++) {
            setOrigin(
                    create(Opcode.PARAMETER, owner.valueType().parameter(index), 0, 0),
                    owner.position(),
                    DebugInfo.NONE);
        }
    }

    public IrModule module() {
        return module;
    }

    public DataLayout layout() {
        return module.layout();
    }

    public Function function() {
        return Objects.requireNonNull(function);
    }

    /** The values from 0 up to this number are the parameters. */
    public int parameterCount() {
        return function().valueType().parameterCount();
    }

    public int blockCount() {
        return firsts.size();
    }

    /** The first instruction of a block, or {@link #NONE}. */
    public int first(int block) {
        return firsts.get(block);
    }

    public int firstNonPhi(int block) {
        int at = first(block);
        while (at != NONE && opcode(at) == Opcode.PHI) {
            at = nexts[at];
        }
        return at;
    }

    /** The last instruction of a block. */
    public int terminator(int block) {
        return lasts.get(block);
    }

    public int next(int instruction) {
        return nexts[instruction];
    }

    public int previous(int instruction) {
        return previouses[instruction];
    }

    /** The block of an instruction that has been placed and not removed; {@link #NONE} for other values. */
    public int block(int value) {
        return opcode(value).isInstruction() ? blocks[value] : NONE;
    }

    public int successorCount(int block) {
        int last = terminator(block);
        return last == NONE ? 0 : targetCount(last);
    }

    public int successor(int block, int index) {
        return target(terminator(block), index);
    }

    public boolean isLandingPad(int block) {
        return opcode(firstNonPhi(block)) == Opcode.LANDINGPAD;
    }

    public boolean hasPhis(int block) {
        return opcode(first(block)) == Opcode.PHI;
    }

    /** Whether an instruction is a call from which control may come back again, as from {@code setjmp}. */
    public boolean returnsTwice(int instruction) {
        return opcode(instruction).isCall()
                && (signature(instruction).has(Attribute.RETURNS_TWICE)
                        || intrinsic(instruction) == Intrinsic.EH_SJLJ_SETJMP);
    }

    /** The alignment of an alloca or a memory access that states none. */
    public long defaultAlignment(int instruction) {
        Type accessed = switch (opcode(instruction)) {
            case ALLOCA -> elementType(instruction);
            case STORE -> operandType(instruction, 0);
            case CMPXCHG -> operandType(instruction, 1);
            default -> type(instruction);
        };
        if (opcode(instruction) == Opcode.ALLOCA) {
            return layout().preferredAlignment(accessed);
        }
        return ordering(instruction) == Ordering.NOT_ATOMIC
                ? layout().alignment(accessed)
                : Long.highestOneBit(Math.max(layout().storeSize(accessed), 1));
    }

    /** Whether an alloca is in the entry block and has a constant count. */
    public boolean isStaticAlloca(int alloca) {
        return blocks[alloca] == ENTRY && isInt(operand(alloca, 0));
    }

    /** The id by which a {@link Constant.BlockAddress} names the block, or {@link #NONE}. Such a block must be emitted. */
    public int addressId(int block) {
        return addressIds.get(block);
    }

    public void setAddressId(int block, int id) {
        addressIds.set(block, id);
    }

    /** The value of a constant. Equal integers, floats, nulls, undefs and plain global addresses share one id. */
    public int valueOf(Constant constant) {
        if (constant instanceof Constant.Int integer && integer.wide() == null) {
            return integer(integer.type(), integer.value());
        }
        long key = ConstantKeys.of(constant);
        int known = sharedConstants.get(key, NONE);
        if (known != NONE && ConstantKeys.same(constant(known), constant)) {
            return known;
        }
        hasExpressions |= constant.hasExpression();
        return addConstant(key, constant);
    }

    /** The constant {@code value}, truncated or sign-extended to the integer type {@code type}. */
    public int integer(Type type, long value) {
        int spare = Math.max(64 - type.bits(), 0);
        long signed = value << spare >> spare;
        long key = ConstantKeys.of(type, signed);
        int known = sharedConstants.get(key, NONE);
        if (known != NONE && type(known) == type && isInt(known) && intValue(known) == signed) {
            return known;
        }
        return addConstant(key, new Constant.Int(type, signed, null));
    }

    public int undef(Type type) {
        return valueOf(new Constant.Undef(type, false));
    }

    /** Whether any constant made for this function is or holds a {@link Constant.Expr}. */
    public boolean hasExpressions() {
        return hasExpressions;
    }

    /** A new empty block. */
    public int newBlock() {
        firsts.add(NONE);
        lasts.add(NONE);
        addressIds.add(NONE);
        labelPositions.add(NONE);
        return firsts.size() - 1;
    }

    public void append(int block, int instruction) {
        link(instruction, block, lasts.get(block), NONE);
        records.inserted(instruction, block, NONE);
    }

    public void prepend(int block, int instruction) {
        link(instruction, block, NONE, firsts.get(block));
    }

    public void insertBefore(int anchor, int instruction) {
        link(instruction, blocks[anchor], previouses[anchor], anchor);
        records.inserted(instruction, blocks[anchor], anchor);
    }

    /** Creates an instruction before {@code anchor}, with the anchor's origin. */
    public int insert(int anchor, Opcode opcode, Type type, int... operands) {
        int instruction = create(opcode, type, operands.length, 0);
        for (int index = 0; index < operands.length; index++) {
            setOperand(instruction, index, operands[index]);
        }
        setOrigin(instruction, position(anchor), debugLocation(anchor));
        insertBefore(anchor, instruction);
        return instruction;
    }

    /** Takes an instruction out of its block. Its {@link #next} stays readable, so a loop may remove as it goes. */
    public void remove(int instruction) {
        records.removed(instruction, blocks[instruction], nexts[instruction]);
        join(blocks[instruction], previouses[instruction], nexts[instruction]);
        blocks[instruction] = NONE;
    }

    /** Moves an instruction to the end of a block with the debug records before it, which {@link #remove} leaves behind. */
    public void moveToEnd(int block, int instruction) {
        join(blocks[instruction], previouses[instruction], nexts[instruction]);
        append(block, instruction);
    }

    /** Records that the uses of {@code value} are to become uses of {@code replacement}. */
    public void replace(int value, int replacement) {
        int resolved = resolve(replacement);
        replacements.growTo(value + 1, NONE);
        replacements.set(value, resolved == value ? undef(type(value)) : resolved);
    }

    /** What stands for {@code value} after the recorded replacements. */
    public int resolve(int value) {
        int last = value;
        while (last < replacements.size() && replacements.get(last) != NONE) {
            last = replacements.get(last);
        }
        for (int at = value; at != last; ) {
            int following = replacements.get(at);
            replacements.set(at, last);
            at = following;
        }
        return last;
    }

    public void applyReplacements() {
        if (replacements.isEmpty()) {
            return;
        }
        for (int block = 0; block < blockCount(); block++) {
            for (int at = first(block); at != NONE; at = nexts[at]) {
                for (int index = operandCount(at) - 1; index >= 0; index--) {
                    setOperand(at, index, resolve(operand(at, index)));
                }
            }
        }
        records.applyReplacements(this);
        replacements.clear();
    }

    /** Fills {@code counts} with the number of operands that each value is. */
    public void countUses(IntList counts) {
        counts.reset(valueCount(), 0);
        for (int block = 0; block < blockCount(); block++) {
            for (int at = first(block); at != NONE; at = nexts[at]) {
                for (int index = operandCount(at) - 1; index >= 0; index--) {
                    counts.set(operand(at, index), counts.get(operand(at, index)) + 1);
                }
            }
        }
    }

    /** Keeps only the blocks in {@code order}, renumbered by their index in it. No kept block may target another. */
    public void retainBlocks(IntList order) {
        int[] numbers = new int[blockCount()];
        Arrays.fill(numbers, NONE);
        for (int index = 0; index < order.size(); index++) {
            numbers[order.get(index)] = index;
        }
        for (int block = 0; block < numbers.length; block++) {
            for (int at = first(block); at != NONE; at = nexts[at]) {
                blocks[at] = numbers[block];
                for (int index = targetCount(at) - 1; index >= 0; index--) {
                    setTarget(at, index, numbers[target(at, index)]);
                }
            }
        }
        records.dropTrailing();
        permute(firsts, order);
        permute(lasts, order);
        permute(addressIds, order);
        permute(labelPositions, order);
    }

    /** The name or number that the source gives a value, as spelled there after the {@code %}; null if it has none. */
    public @Nullable String name(int value) {
        return value < namePositions.size() ? spellingAt(namePositions.get(value)) : null;
    }

    public void setNamePosition(int value, int position) {
        namePositions.growTo(value + 1, NONE);
        namePositions.set(value, position);
    }

    /** The label that the source gives a block, as spelled there; null if it has none. */
    public @Nullable String label(int block) {
        return spellingAt(labelPositions.get(block));
    }

    public void setLabelPosition(int block, int position) {
        labelPositions.set(block, position);
    }

    @Override
    void grow(int capacity) {
        super.grow(capacity);
        blocks = Arrays.copyOf(blocks, capacity);
        nexts = Arrays.copyOf(nexts, capacity);
        previouses = Arrays.copyOf(previouses, capacity);
    }

    private @Nullable String spellingAt(int start) {
        if (start == NONE) {
            return null;
        }
        boolean quoted = source[start] == '"';
        int end = start + 1;
        while (quoted ? source[end] != '"' : Spelling.isNameCharacter(source[end])) {
            end++;
        }
        return new String(source, start, end - start + (quoted ? 1 : 0), StandardCharsets.ISO_8859_1);
    }

    private int addConstant(long key, Constant constant) {
        int value = create(Opcode.CONSTANT, constant.type(), 0, 0);
        setPayload(value, constant);
        sharedConstants.put(key, value);
        return value;
    }

    private void link(int instruction, int block, int before, int after) {
        blocks[instruction] = block;
        join(block, before, instruction);
        join(block, instruction, after);
    }

    private void join(int block, int before, int after) {
        if (before == NONE) {
            firsts.set(block, after);
        } else {
            nexts[before] = after;
        }
        if (after == NONE) {
            lasts.set(block, before);
        } else {
            previouses[after] = before;
        }
    }

    private static void permute(IntList list, IntList order) {
        int[] old = list.toArray();
        list.clear();
        for (int index = 0; index < order.size(); index++) {
            list.add(old[order.get(index)]);
        }
    }
}
