package dev.inlay.internal.dag.lower.gc;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.machine.code.StackMapRecord;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;

/** Adds values to one stack map record, and to its site as uses. */
final class StackMapOperands {
    private final LoweringContext context;
    private final Dag dag;
    private final StackMapRecord record;
    private final Site site;
    private final IntList operands;

    /** For each node recorded so far, its use. */
    private final LongIntMap uses = new LongIntMap();

    /** For each address that is kept in a register, its use. */
    private final LongIntMap objects = new LongIntMap();

    /** For each node that is a root, the result that holds it afterwards. */
    private final LongIntMap relocations = new LongIntMap();

    /** @param operands the nodes of the site's uses */
    StackMapOperands(LoweringContext context, StackMapRecord record, Site site, IntList operands) {
        this.context = context;
        this.dag = context.dag;
        this.record = record;
        this.site = site;
        this.operands = operands;
        site.detail = record;
    }

    /** The one node of a value that a record lists. */
    int node(int value) {
        Type type = context.body().type(value);
        if (context.parts.count(type) != 1) {
            throw context.error("a stack map cannot hold a value of type " + type + ", which fits no one register");
        }
        return context.values.get(value);
    }

    /** Records where a value is, for the runtime to read. */
    void add(int node, int constraint) {
        Op op = dag.op(node);
        if (op == Op.CONST || op == Op.FCONST || op == Op.UNDEF) {
            record.addConstant(dag.payload(node));
        } else {
            record.addOperand(use(node, constraint), dag.type(node).bytes());
        }
    }

    /** Records where a reference is, for the collector to change. A constant or a slot's address never moves. */
    void addRoot(int node, int constraint) {
        if (!dag.op(node).isLeaf() && relocations.get(node, NONE) == NONE) {
            relocations.put(node, site.addResult(dag.type(node), Constraint.tied(newUse(node, constraint))));
        }
        add(node, constraint | Constraint.LATE);
    }

    /** Records a reference in a slot as its own base, for the collector to change there. */
    void addRootInSlot(int slotAddress, long offset) {
        int use = objectUse(slotAddress);
        record.addSlotWord(use, offset, context.build.pointer.bytes());
        record.addSlotWord(use, offset, context.build.pointer.bytes());
    }

    /** Records where a stack object is, for the collector to scan. */
    void addObject(int address) {
        record.addObject(objectUse(address));
    }

    /** The result that holds a root after the site, or {@code NONE} if it does not move. */
    int relocation(int node) {
        return relocations.get(node, NONE);
    }

    /** An over-aligned or dynamic object lies at no fixed place in the frame, so a preserved register holds its address. */
    private int objectUse(int address) {
        if (dag.op(address) == Op.FRAME) {
            return use(address, Constraint.STACK);
        }
        if (objects.get(address, NONE) == NONE) {
            operands.add(address);
            objects.put(address, site.addUse(Constraint.REGISTER | Constraint.LATE));
        }
        return objects.get(address, NONE);
    }

    private int use(int node, int constraint) {
        int known = uses.get(node, NONE);
        return known != NONE ? known : newUse(node, constraint);
    }

    private int newUse(int node, int constraint) {
        // No kind of location names a symbol, so its address has to be computed.
        boolean symbol = dag.op(node) == Op.SYMBOL || dag.op(node) == Op.GOT;
        operands.add(symbol ? context.build.effect(Op.COPY, dag.type(node), 0, node, NONE, NONE) : node);
        int use = site.addUse(constraint);
        uses.put(node, use);
        return use;
    }
}
