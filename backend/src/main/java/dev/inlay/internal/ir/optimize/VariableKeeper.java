package dev.inlay.internal.ir.optimize;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.DebugRecord;
import dev.inlay.internal.ir.DebugRecordTable;
import dev.inlay.internal.support.LongIntMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps the debug records true as the passes copy and skip blocks and remove stores. It never changes an instruction. */
final class VariableKeeper {
    private static final int NONE = Body.NONE;

    /** Joins with more edges than this are not looked at, and empty blocks with more records are not copied. */
    private static final int MOST_EDGES = 4;

    private static final int MOST_COPIED = 32;

    private final Body body;
    private final Cfg cfg;
    private final DebugRecordTable records;
    private final BitSet forgotten = new BitSet();

    /** By alloca, the records that place a variable in it; filled when the first store goes. */
    private @Nullable Map<Integer, List<DebugRecord>> residents;

    VariableKeeper(Body body, Cfg cfg) {
        this.body = body;
        this.cfg = cfg;
        records = body.records;
    }

    /** Begins a pass. */
    void start() {
        forgotten.clear();
        residents = null;
    }

    /** Gives the copy of an instruction the records of the original, with the values that were copied too. */
    void copy(int original, int copy, LongIntMap valueCopies) {
        for (DebugRecord record = records.first(original); record != null; record = records.next(original, record)) {
            DebugRecord twin = record.copy();
            for (int index = 0; index < twin.operandCount(); index++) {
                if (twin.value(index) != NONE) {
                    twin.set(index, body, valueCopies.get(twin.value(index), twin.value(index)));
                }
            }
            records.add(copy, twin);
        }
    }

    /** Outside its block, a value that has been copied may be any of its copies. */
    void loseOutsideTheirBlocks(BitSet values) {
        for (int block = 0; !records.isEmpty() && !values.isEmpty() && block < body.blockCount(); block++) {
            for (DebugRecord record : records.in(body, block)) {
                for (int index = 0; index < record.operandCount(); index++) {
                    int value = record.value(index);
                    if (value != NONE && values.get(value) && body.block(value) != block) {
                        record.lose(index);
                    }
                }
            }
        }
    }

    /** A branch now goes past an empty block. The records there move to whichever end only that way leads to or from. */
    void skip(int branch, int empty, int next) {
        if (records.first(body.first(empty)) == null || (forgotten.get(empty) && body.targetCount(branch) > 1)) {
            return;
        }
        List<DebugRecord> skipped = records.in(body, empty);
        if (body.targetCount(branch) == 1 && (skipped.size() <= MOST_COPIED || cfg.predecessorCount(empty) == 1)) {
            for (DebugRecord record : skipped) {
                records.add(branch, record.copy());
            }
        } else if (!forgotten.get(empty)) {
            forgotten.set(empty);
            records.skip(body, empty, next);
        }
    }

    /** A dead store is about to go, so the variables in its alloca may be out of date from there on. */
    void loseStore(int store, int alloca) {
        if (records.isEmpty()) {
            return;
        }
        if (residents == null) {
            residents = new HashMap<>();
            for (DebugRecord record : records.all()) {
                if (record.isAddress && record.operandCount() == 1 && !record.isWithdrawn()) {
                    residents.putIfAbsent(record.value(0), new ArrayList<>());
                    residents.get(record.value(0)).add(record);
                }
            }
        }
        for (DebugRecord record : residents.getOrDefault(alloca, List.of())) {
            records.add(store, record.unknown());
        }
    }

    /**
     * Gives a variable to a new phi if each predecessor last assigns it what the phi takes from there. That keeps the
     * counter of a rotated loop.
     */
    void joinAtPhis(int firstNew) {
        for (int block = 0; !records.isEmpty() && block < body.blockCount(); block++) {
            if (body.hasPhis(block) && body.first(block) >= firstNew && cfg.predecessorCount(block) <= MOST_EDGES) {
                join(block, firstNew);
            }
        }
    }

    private void join(int block, int firstNew) {
        Map<Integer, Map<Integer, DebugRecord>> latest = new HashMap<>();
        for (int index = 0; index < cfg.predecessorCount(block); index++) {
            int predecessor = cfg.predecessor(block, index);
            if (body.successorCount(predecessor) > MOST_EDGES) {
                return;
            }
            Map<Integer, DebugRecord> byVariable = new LinkedHashMap<>();
            for (DebugRecord record : records.in(body, predecessor)) {
                byVariable.put(record.variable, record);
            }
            latest.put(predecessor, byVariable.size() > MOST_COPIED ? Map.of() : byVariable);
        }
        int start = body.firstNonPhi(block);
        for (int phi = body.first(block); phi != start && phi >= firstNew; phi = body.next(phi)) {
            for (DebugRecord record :
                    latest.getOrDefault(body.target(phi, 0), Map.of()).values()) {
                boolean agrees = true;
                for (int index = 0; agrees && index < body.operandCount(phi); index++) {
                    DebugRecord other = latest.getOrDefault(body.target(phi, index), Map.of())
                            .get(record.variable);
                    agrees = other != null
                            && other.location == record.location
                            && other.expression == record.expression
                            && assigns(other, body.operand(phi, index));
                }
                if (agrees) {
                    DebugRecord joined = record.copy();
                    joined.set(0, body, phi);
                    records.addFirst(start, joined);
                }
            }
        }
    }

    private boolean assigns(DebugRecord record, int value) {
        if (record.isAddress || record.operandCount() != 1) {
            return false;
        }
        return record.value(0) == value
                || (body.isInt(value)
                        && record.constant(0) instanceof Constant.Int constant
                        && constant.wide() == null
                        && constant.value() == body.intValue(value));
    }
}
