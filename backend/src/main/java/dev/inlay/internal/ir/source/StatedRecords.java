package dev.inlay.internal.ir.source;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.DebugExpression;
import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.DebugRecord;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.support.LongIntMap;
import java.util.ArrayList;
import java.util.List;

/** The debug records of the function being read. They go into the body at its end, since they may name later values. */
public final class StatedRecords {
    /** Finds what a reader has put for an operand that is no constant. */
    public interface Resolver {
        void set(DebugRecord record, int index, Object operand);
    }

    /** One record or call of a debug intrinsic. An operand is a {@link Constant}, or something for the resolver. */
    public static final class Stated {
        public List<Object> operands = List.of();
        public int variable = DebugInfo.NONE;
        public int location = DebugInfo.NONE;
        public DebugExpression expression = DebugExpression.EMPTY;
        public boolean isAddress;

        // An assignment also names the store that performs it, and where that goes.
        public int link = DebugInfo.NONE;
        public List<Object> address = List.of();
        public DebugExpression addressExpression = DebugExpression.EMPTY;

        private int anchor = Body.NONE;
    }

    private final Body body;
    private final List<Stated> stated = new ArrayList<>();

    /** From a {@code DIAssignID} and a block to the instruction there that has it. An alloca counts for every block. */
    private final LongIntMap linked = new LongIntMap();

    private int anchored;

    public StatedRecords(Body body) {
        this.body = body;
    }

    public void clear() {
        stated.clear();
        linked.clear();
        anchored = 0;
    }

    public Stated add() {
        stated.add(new Stated());
        return stated.get(stated.size() - 1);
    }

    /** Puts the records that wait before an instruction. */
    public void anchor(int instruction) {
        while (anchored < stated.size()) {
            stated.get(anchored++).anchor = instruction;
        }
    }

    public void link(int instruction, int assignment) {
        int block = body.opcode(instruction) == Opcode.ALLOCA ? Body.NONE : body.block(instruction);
        linked.put(LongIntMap.pair(assignment, block), instruction);
    }

    public void finish(Resolver resolver) {
        for (int index = 0; index < anchored; index++) {
            Stated each = stated.get(index);
            if (each.address.size() == 1 && !(each.address.get(0) instanceof Constant.Undef)) {
                addAssignment(each, resolver);
            } else {
                body.records.add(each.anchor, resolve(each, each.operands, each.expression, each.isAddress, resolver));
            }
        }
    }

    /**
     * A variable that has an address is there once the store has happened. Until then it is unknown rather than the stated
     * value, which a callee could overwrite unseen.
     */
    private void addAssignment(Stated each, Resolver resolver) {
        DebugRecord inMemory =
                resolve(each, each.address, each.addressExpression.withFragmentOf(each.expression), true, resolver);
        int store = linked.get(LongIntMap.pair(each.link, body.block(each.anchor)), Body.NONE);
        boolean allocates = linked.get(LongIntMap.pair(each.link, Body.NONE), Body.NONE) != Body.NONE;
        boolean stored = store == Body.NONE ? allocates : body.position(store) < body.position(each.anchor);
        body.records.add(each.anchor, stored ? inMemory : inMemory.unknown());
        if (!stored && store != Body.NONE && body.next(store) != Body.NONE) {
            body.records.addFirst(body.next(store), inMemory);
        }
    }

    private static DebugRecord resolve(
            Stated each, List<Object> operands, DebugExpression expression, boolean isAddress, Resolver resolver) {
        DebugRecord record = new DebugRecord(each.variable, each.location, expression, isAddress, operands.size());
        for (int index = 0; index < operands.size(); index++) {
            if (operands.get(index) instanceof Constant constant) {
                record.set(index, constant);
            } else {
                resolver.set(record, index, operands.get(index));
            }
        }
        return record;
    }
}
