package dev.inlay.internal.dag;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.machine.code.SymbolPool;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;
import dev.inlay.internal.support.RewriteLog;

/**
 * Makes nodes at an insertion point. A pure operation is simplified first and shared with an equal one made since
 * the point last jumped, so the node that comes back may have another operation, or be an old one.
 *
 * <p>Any operation that is not optional may be built on any type that the target holds: legalisation sees to the
 * rest.
 */
public final class DagBuilder {
    /** Rewrites an operation as something simpler, before it becomes a node. */
    public interface Simplifier {
        /** The node that gives the same value, or {@link Dag#NONE}. Absent operands are {@link Dag#NONE} too. */
        int simplify(Op op, ValueType type, int first, int second, int third);
    }

    public final Dag dag;
    public final ValueType pointer;
    public final RewriteLog rewrites = new RewriteLog();

    /** Whether the target keeps a word sign-extended in its register, so that this extension is the free one. */
    public boolean signExtendsWords;

    private final ValueTable leaves;
    private final ValueTable shared;
    private final IntList phiInputs = new IntList();
    private Simplifier simplifier;
    private int block;
    private int before = NONE;
    private int origin = NONE;

    public DagBuilder(Dag dag, ValueType pointer) {
        this.dag = dag;
        this.pointer = pointer;
        this.leaves = new ValueTable(dag);
        this.shared = new ValueTable(dag);
        this.simplifier = new Simplifier() {
            @Override
            public int simplify(Op op, ValueType type, int first, int second, int third) {
                return NONE;
            }
        };
    }

    public void use(Simplifier newSimplifier) {
        simplifier = newSimplifier;
    }

    /** Empties the DAG for the next function. */
    public void clear() {
        dag.clear();
        leaves.clear();
        shared.clear();
        phiInputs.clear();
        origin = NONE;
    }

    public int block() {
        return block;
    }

    public void appendTo(int newBlock) {
        block = newBlock;
        before = NONE;
        shared.clear();
    }

    public void insertBefore(int node) {
        shared.clear();
        advanceTo(node);
    }

    /** Moves the insertion point forward within its block, which keeps earlier nodes available for sharing. */
    public void advanceTo(int node) {
        block = dag.block(node);
        before = node;
        origin = dag.origin(node);
    }

    /** Stops sharing the nodes made so far, as a statepoint requires. */
    public void forgetShared() {
        shared.clear();
    }

    /** Names the IR instruction that the next nodes come from. */
    public void setOrigin(int instruction) {
        origin = instruction;
    }

    /** An integer, cut to the type; for a vector type, its splat. */
    public int constant(ValueType type, long value) {
        if (type.isVector()) {
            int unused = Long.SIZE - type.laneBits();
            return apply(Op.SPLAT, type, constant(type.scalar(), value << unused >> unused), NONE, NONE);
        }
        return leaf(Op.CONST, type, type == ValueType.I32 ? (int) value : value);
    }

    /** A float, by its bits; for a vector type, its splat. */
    public int floatConstant(ValueType type, long bits) {
        if (type.isVector()) {
            return apply(Op.SPLAT, type, floatConstant(type.lane(), bits), NONE, NONE);
        }
        return leaf(Op.FCONST, type, type == ValueType.F32 ? bits & 0xFFFFFFFFL : bits);
    }

    public int undefined(ValueType type) {
        return leaf(Op.UNDEF, type, 0);
    }

    public int slotAddress(int slot) {
        return leaf(Op.FRAME, pointer, slot);
    }

    /** The address of a symbol, by {@code SYMBOL}, {@code GOT} or one of the thread-local operations. */
    public int symbolAddress(Op op, int symbol) {
        long reference = SymbolPool.reference(symbol, 0);
        return op.isLeaf() ? leaf(op, pointer, reference) : verbatim(op, pointer, reference, NONE, NONE, NONE);
    }

    /** Loads a value from the constant pool; the bytes are in the target's order. */
    public int pooled(ValueType type, byte[] bytes) {
        int address = symbolAddress(Op.SYMBOL, dag.function.symbols.pool(bytes));
        return load(Op.LOAD, type, address, Access.constant(bytes.length));
    }

    /** An operation whose result has its operand's type. */
    public int unary(Op op, int value) {
        return apply(op, dag.type(value), value, NONE, NONE);
    }

    /** An operation whose result has its first operand's type, or a comparison. */
    public int binary(Op op, int left, int right) {
        ValueType type = dag.type(left);
        return apply(op, op.isCompare() ? Op.truthOf(type) : type, left, right, NONE);
    }

    /** A binary operation or a comparison with a constant on the right. */
    public int withConstant(Op op, int left, long right) {
        return binary(op, left, constant(dag.type(left), right));
    }

    public int convert(Op op, ValueType type, int value) {
        return apply(op, type, value, NONE, NONE);
    }

    /** Brings an integer to another register width, extending by its sign or by zeros. */
    public int resize(int value, ValueType type, boolean signed) {
        if (dag.type(value) == type) {
            return value;
        }
        return convert(type == ValueType.I32 ? Op.TRUNC : signed ? Op.SEXT : Op.ZEXT, type, value);
    }

    /** Fills an integer's bits above the low {@code bits} with zeros or the sign. It is free if they already are. */
    public int extendInPlace(int value, int bits, boolean signed) {
        ValueType type = dag.type(value);
        int unused = type.laneBits() - bits;
        if (unused == 0 || signed && !type.isVector() && dag.signBits(value) > unused) {
            return value;
        }
        if (!signed) {
            return withConstant(Op.AND, value, (1L << bits) - 1);
        }
        return withConstant(Op.ASHR, withConstant(Op.SHL, value, unused), unused);
    }

    /** Chooses by a scalar integer that is zero or not. */
    public int select(int condition, int ifTrue, int ifFalse) {
        return apply(Op.SELECT, dag.type(ifTrue), asCompare(condition), ifTrue, ifFalse);
    }

    /** Any pure operation; absent operands are {@link Dag#NONE}. */
    public int apply(Op op, ValueType type, int first, int second, int third) {
        int simpler = simplifier.simplify(op, type, first, second, third);
        return simpler != NONE ? simpler : verbatim(op, type, 0, first, second, third);
    }

    /** The simpler form of a pure operation, or {@link Dag#NONE}. */
    public int simplified(Op op, ValueType type, int first, int second, int third) {
        return simplifier.simplify(op, type, first, second, third);
    }

    /** A pure node exactly as given: shared, but not simplified. */
    public int verbatim(Op op, ValueType type, long payload, int first, int second, int third) {
        long hash = ValueTable.hash(op, type, payload, first, second, third);
        int node = shared.find(hash, op, type, payload, first, second, third);
        if (node == NONE) {
            node = effect(op, type, payload, first, second, third);
            assert op.accepts(type, dag.sourceType(node)) : op + "." + type + " of " + dag.sourceType(node);
            KnownBits.infer(dag, node);
            shared.add(hash, node);
        }
        return node;
    }

    /** Offers the pure node at the insertion point for sharing, and gives the earlier equal one if there is one. */
    public int share(int node) {
        int count = dag.operandCount(node);
        int first = count > 0 ? dag.operand(node, 0) : NONE;
        int second = count > 1 ? dag.operand(node, 1) : NONE;
        int third = count > 2 ? dag.operand(node, 2) : NONE;
        long hash = ValueTable.hash(dag.op(node), dag.type(node), dag.payload(node), first, second, third);
        int earlier = shared.find(hash, dag.op(node), dag.type(node), dag.payload(node), first, second, third);
        if (earlier != NONE) {
            return earlier;
        }
        shared.add(hash, node);
        return node;
    }

    public int load(Op op, ValueType type, int address, int access) {
        int node = effect(op, type, access, address, NONE, NONE);
        KnownBits.infer(dag, node);
        return node;
    }

    public int store(Op op, int address, int value, int access) {
        return effect(op, ValueType.VOID, access, address, value, NONE);
    }

    /** A node that is neither shared nor simplified; absent operands are {@link Dag#NONE}. */
    public int effect(Op op, ValueType type, long payload, int first, int second, int third) {
        int node = dag.create(op, type, payload, origin);
        int count = first == NONE ? 0 : second == NONE ? 1 : third == NONE ? 2 : 3;
        dag.allocateOperands(node, count);
        for (int index = 0; index < count; index++) {
            dag.setOperand(node, index, index == 0 ? first : index == 1 ? second : third);
        }
        dag.link(node, block, before);
        return node;
    }

    /** A node with a site. The operands are those that patterns see, such as a callee, then the site's uses. */
    public int withSite(Op op, long payload, Site site, IntList operands) {
        int node = effect(op, ValueType.VOID, payload, NONE, NONE, NONE);
        dag.allocateOperands(node, operands.size());
        for (int index = 0; index < operands.size(); index++) {
            dag.setOperand(node, index, operands.get(index));
        }
        dag.setSite(node, site);
        return node;
    }

    /** Reads one result of a node with a site. */
    public int result(int node, int index, ValueType type) {
        return effect(Op.RESULT, type, index, node, NONE, NONE);
    }

    /** Adds a phi to the start of any block. */
    public int phi(int owner, ValueType type) {
        int node = dag.create(Op.PHI, type, 0, origin);
        dag.link(node, owner, dag.first(owner));
        return node;
    }

    /** Gives a new phi its value for one predecessor. The edge need not exist until {@link #finishPhis}. */
    public void addPhiInput(int phi, int predecessor, int value) {
        phiInputs.add(phi);
        phiInputs.add(predecessor);
        phiInputs.add(value);
    }

    /** Puts the inputs given so far in their predecessors' order. Those for edges that never came are dropped. */
    public void finishPhis() {
        for (int index = 0; index < phiInputs.size(); index += 3) {
            int phi = phiInputs.get(index);
            int owner = dag.block(phi);
            if (dag.operandCount(phi) == 0) {
                int count = dag.function.blocks.predecessorCount(owner);
                int undefined = undefined(dag.type(phi));
                dag.allocateOperands(phi, count);
                for (int input = 0; input < count; input++) {
                    dag.setOperand(phi, input, undefined);
                }
            }
            int place = dag.function.blocks.predecessorIndex(phiInputs.get(index + 1), owner);
            if (place != NONE) {
                dag.setOperand(phi, place, phiInputs.get(index + 2));
            }
        }
        phiInputs.clear();
    }

    /** Ends the block with a jump, and adds its edge. */
    public void jump(int target) {
        effect(Op.JUMP, ValueType.VOID, LongIntMap.pair(target, NONE), NONE, NONE, NONE);
        dag.function.blocks.addEdge(block, target, Blocks.DEFAULT_WEIGHT);
    }

    /** Ends the block with a branch on a scalar integer that is zero or not, and adds both edges. */
    public void branch(int condition, int ifTrue, int ifFalse, int trueWeight, int falseWeight) {
        if (ifTrue == ifFalse) {
            jump(ifTrue);
            return;
        }
        effect(Op.BRANCH, ValueType.VOID, LongIntMap.pair(ifTrue, ifFalse), asCompare(condition), NONE, NONE);
        dag.function.blocks.addEdge(block, ifTrue, trueWeight);
        dag.function.blocks.addEdge(block, ifFalse, falseWeight);
    }

    /** A comparison node that holds when a scalar integer is not zero, even if that is known already. */
    public int asCompare(int condition) {
        if (dag.op(condition).isCompare()) {
            return condition;
        }
        int simplified = withConstant(Op.NE, condition, 0);
        if (dag.op(simplified).isCompare()) {
            return simplified;
        }
        return verbatim(Op.NE, ValueType.I32, 0, simplified, constant(ValueType.I32, 0), NONE);
    }

    /** A leaf with its payload as given. */
    public int leaf(Op op, ValueType type, long payload) {
        long hash = ValueTable.hash(op, type, payload, NONE, NONE, NONE);
        int node = leaves.find(hash, op, type, payload, NONE, NONE, NONE);
        if (node == NONE) {
            node = dag.create(op, type, payload, NONE);
            KnownBits.infer(dag, node);
            leaves.add(hash, node);
        }
        return node;
    }
}
