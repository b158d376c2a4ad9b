package dev.inlay.internal.ir.gc;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.IntMultimap;
import java.util.BitSet;

/**
 * Finds the base of each reference.
 *
 * <p>Address arithmetic has the base of its operand. Phis, selects and vector operations <em>merge</em> references: a
 * merge of bases is a base, and a merge of pointers into one object has that object's base. Any other merge gets a twin
 * that merges the bases. Everything else, such as a parameter, a load or a call's result, is taken to be a base.
 */
final class BasePointers {
    private static final int UNKNOWN = Body.NONE;
    private static final int SEVERAL = -2;

    private final Body body;
    private final IntMultimap users = new IntMultimap();
    private final BitSet derived = new BitSet();
    private final IntList worklist = new IntList();

    private final IntList twins = new IntList();

    /** By derived value. */
    private final IntList bases = new IntList();

    BasePointers(Body body, Cfg cfg) {
        this.body = body;
        findDerived();
        solve();
        addTwins(cfg);
    }

    int of(int reference) {
        return derived.get(reference) ? bases.get(reference) : reference;
    }

    /** The instructions that were added to merge bases. Nothing uses them until there are relocates. */
    IntList twins() {
        return twins;
    }

    /** Records a new instruction that computes the same as {@code original}. */
    void addCopy(int copy, int original) {
        bases.growTo(copy + 1, UNKNOWN);
        bases.set(copy, of(original));
        derived.set(copy);
    }

    /** Whether an instruction yields a pointer into the object that its only reference operand points into. */
    static boolean isArithmetic(Body body, int value) {
        return body.opcode(value) == Opcode.GETELEMENTPTR || body.intrinsic(value) == Intrinsic.PTRMASK;
    }

    /** The index of the reference operand of address arithmetic. */
    static int sourceIndex(Body body, int arithmetic) {
        return body.opcode(arithmetic) == Opcode.CALL ? 1 : 0;
    }

    private boolean isInput(int user, int index) {
        return References.isReference(body.type(user))
                && References.isReference(body.operandType(user, index))
                && (body.opcode(user).isPure() || isArithmetic(body, user));
    }

    private void findDerived() {
        users.reset(body.valueCount());
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != Body.NONE; at = body.next(at)) {
                for (int index = 0; index < body.operandCount(at); index++) {
                    if (isInput(at, index)) {
                        users.add(body.operand(at, index), at);
                    }
                }
                if (isArithmetic(body, at) && References.isReference(body.type(at))) {
                    derived.set(at);
                    worklist.add(at);
                }
            }
        }
        while (!worklist.isEmpty()) {
            for (int link = users.first(worklist.removeLast()); link != IntMultimap.END; link = users.next(link)) {
                if (!derived.get(users.value(link))) {
                    derived.set(users.value(link));
                    worklist.add(users.value(link));
                }
            }
        }
    }

    /** Lets bases flow from inputs to users, until each derived value has one or is known to have {@link #SEVERAL}. */
    private void solve() {
        bases.reset(body.valueCount(), UNKNOWN);
        for (int value = 0; value < body.valueCount(); value++) {
            if (!derived.get(value)) {
                worklist.add(value);
            }
        }
        while (!worklist.isEmpty()) {
            int input = worklist.removeLast();
            for (int link = users.first(input); link != IntMultimap.END; link = users.next(link)) {
                int user = users.value(link);
                int known = bases.get(user);
                int merged = movesLanes(user) || (known != UNKNOWN && known != of(input)) ? SEVERAL : of(input);
                if (derived.get(user) && merged != known) {
                    bases.set(user, merged);
                    worklist.add(user);
                }
            }
        }
    }

    private boolean movesLanes(int value) {
        return switch (body.opcode(value)) {
            case EXTRACTELEMENT, INSERTELEMENT, SHUFFLEVECTOR -> true;
            case BITCAST -> body.type(value) != body.operandType(value, 0);
            default -> false;
        };
    }

    private void addTwins(Cfg cfg) {
        for (int index = 0; index < cfg.reachableCount(); index++) {
            for (int at = body.first(cfg.reversePostorder(index)); at != Body.NONE; at = body.next(at)) {
                if (of(at) == SEVERAL && isArithmetic(body, at)) {
                    bases.set(at, of(body.operand(at, sourceIndex(body, at))));
                } else if (of(at) == SEVERAL) {
                    twins.add(body.copy(at));
                    body.insertBefore(at, twins.last());
                    bases.set(at, twins.last());
                }
            }
        }
        for (int index = 0; index < twins.size(); index++) {
            int twin = twins.get(index);
            for (int operand = 0; operand < body.operandCount(twin); operand++) {
                body.setOperand(twin, operand, of(body.operand(twin, operand)));
            }
        }
    }
}
