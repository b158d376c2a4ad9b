package dev.inlay.internal.ir.optimize;

import static dev.inlay.internal.ir.Values.NONE;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Editor;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;
import java.util.BitSet;

/**
 * Restores SSA form after a value has got several definitions. Such a <em>variable</em> is put in an alloca, which its
 * definitions store to and its uses in other blocks load from; promoting that alloca then places the phis.
 */
final class SsaUpdater {
    private final Body body;
    private final Editor editor;
    private final VariableKeeper keeper;

    /** Pairs of a variable and a copy of it. */
    private final IntList copies = new IntList();

    private final BitSet variables = new BitSet();
    private final LongIntMap homes = new LongIntMap();

    /** The allocas of the variables that are pointers. */
    private final IntList pointerHomes = new IntList();

    SsaUpdater(Body body, VariableKeeper keeper) {
        this.keeper = keeper;
        this.body = body;
        this.editor = new Editor(body);
    }

    /** From now on, a use of {@code original} outside its block means whichever of it and its copies ran last. */
    void addCopy(int original, int copy) {
        variables.set(original);
        copies.add(original);
        copies.add(copy);
    }

    /** Gives a variable a value just before an instruction. The variable's own instruction may be gone. */
    void assign(int variable, int value, int before) {
        variables.set(variable);
        int home = home(variable);
        editor.before(before).store(value, home, body.alignment(home));
    }

    /** Puts the variables in memory, and says whether any had to be. Phis must match their edges. */
    boolean demote() {
        keeper.loseOutsideTheirBlocks(variables);
        for (int block = 0; !variables.isEmpty() && block < body.blockCount(); block++) {
            for (int at = body.first(block); at != NONE; at = body.next(at)) {
                for (int index = 0; index < body.operandCount(at); index++) {
                    if (variables.get(body.operand(at, index))) {
                        load(at, index);
                    }
                }
            }
        }
        for (int variable = variables.nextSetBit(0); variable >= 0; variable = variables.nextSetBit(variable + 1)) {
            store(variable, variable);
        }
        for (int index = 0; index < copies.size(); index += 2) {
            store(copies.get(index), copies.get(index + 1));
        }
        boolean any = homes.size() > 0;
        copies.clear();
        variables.clear();
        homes.clear();
        return any;
    }

    /** Whether a pointer that was demoted since the last call is still in memory. */
    boolean holdsPointers() {
        boolean any = false;
        while (!pointerHomes.isEmpty()) {
            any |= body.block(pointerHomes.removeLast()) != NONE;
        }
        return any;
    }

    private int home(int variable) {
        if (homes.get(variable, NONE) == NONE) {
            homes.put(variable, editor.alloca(body.type(variable)));
            if (body.type(variable).isPointer()) {
                pointerHomes.add(homes.get(variable, NONE));
            }
        }
        return homes.get(variable, NONE);
    }

    private void load(int user, int index) {
        int variable = body.operand(user, index);
        boolean isPhi = body.opcode(user) == Opcode.PHI;
        int place = isPhi ? body.terminator(body.target(user, index)) : user;
        if (body.block(place) == body.block(variable)) {
            return;
        }
        // All edges from one block must bring the same value. They stand together, as the graph lists them.
        if (isPhi && index > 0 && body.target(user, index - 1) == body.target(user, index)) {
            body.setOperand(user, index, body.operand(user, index - 1));
            return;
        }
        int home = home(variable);
        body.setOperand(user, index, editor.before(place).load(body.type(variable), home, body.alignment(home)));
    }

    private void store(int variable, int definition) {
        int home = homes.get(variable, NONE);
        int block = body.block(definition);
        if (home == NONE || block == NONE) {
            return;
        }
        int after = body.opcode(definition) == Opcode.PHI ? body.firstNonPhi(block) : body.next(definition);
        editor.before(body.opcode(after) == Opcode.LANDINGPAD ? body.next(after) : after)
                .store(definition, home, body.alignment(home));
    }
}
