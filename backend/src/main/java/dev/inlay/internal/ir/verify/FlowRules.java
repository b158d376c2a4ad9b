package dev.inlay.internal.ir.verify;

import static dev.inlay.internal.ir.verify.Faults.require;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.IntList;
import java.util.BitSet;

/** Checks edges, phis and dominance. It must see a body's instructions in order. */
final class FlowRules {
    private static final int NONE = Body.NONE;

    private final Cfg cfg;
    private final BitSet seen = new BitSet();

    // By predecessor, while one phi is checked.
    private final IntList unmatchedEdges = new IntList();
    private final IntList incomingValues = new IntList();

    FlowRules(Cfg cfg) {
        this.cfg = cfg;
    }

    void start(Body body) {
        seen.clear();
        unmatchedEdges.reset(body.blockCount(), 0);
        incomingValues.reset(body.blockCount(), NONE);
    }

    void check(Body body, int instruction) {
        Opcode opcode = body.opcode(instruction);
        if (opcode == Opcode.PHI) {
            phi(body, instruction);
        } else {
            uses(body, instruction);
        }
        if (opcode == Opcode.LANDINGPAD) {
            require(followsOnlyPhis(body, instruction), body, instruction, "only phis may come before a landingpad");
            require(
                    body.block(instruction) != Body.ENTRY,
                    body,
                    instruction,
                    "the entry block cannot be a landing pad");
        } else if (opcode.isTerminator()) {
            edges(body, instruction);
        }
        seen.set(instruction);
    }

    private static boolean followsOnlyPhis(Body body, int instruction) {
        return body.previous(instruction) == NONE || body.opcode(body.previous(instruction)) == Opcode.PHI;
    }

    private static void edges(Body body, int terminator) {
        for (int index = 0; index < body.targetCount(terminator); index++) {
            int target = body.target(terminator, index);
            require(target != Body.ENTRY, body, terminator, "nothing may branch to the entry block");
            boolean unwinds = body.opcode(terminator) == Opcode.INVOKE && index == 1;
            if (unwinds != body.isLandingPad(target)) {
                throw Faults.at(
                        body,
                        terminator,
                        Faults.block(body, target)
                                + (unwinds
                                        ? " must start with a landingpad"
                                        : " is a landing pad, which only unwinding may enter"));
            }
        }
    }

    private void uses(Body body, int user) {
        int block = body.block(user);
        for (int index = body.operandCount(user) - 1; index >= 0; index--) {
            int value = body.operand(user, index);
            int home = body.block(value);
            if (home != NONE && !(home == block ? seen.get(value) : isAvailableIn(body, value, block))) {
                requireUnreachable(body, block, value, user);
            }
        }
    }

    private void phi(Body body, int phi) {
        require(followsOnlyPhis(body, phi), body, phi, "phis must come first in their block");
        int block = body.block(phi);
        int edges = cfg.predecessorCount(block);
        require(block != Body.ENTRY, body, phi, "the entry block cannot have a phi");
        for (int index = 0; index < edges; index++) {
            int source = cfg.predecessor(block, index);
            unmatchedEdges.set(source, unmatchedEdges.get(source) + 1);
            incomingValues.set(source, NONE);
        }
        for (int index = 0; index < body.operandCount(phi); index++) {
            incoming(body, phi, body.operand(phi, index), body.target(phi, index));
        }
        for (int index = 0; index < edges; index++) {
            int source = cfg.predecessor(block, index);
            if (unmatchedEdges.get(source) != 0) {
                throw Faults.at(body, phi, "this phi has no value for an edge from " + Faults.block(body, source));
            }
        }
    }

    private void incoming(Body body, int phi, int value, int source) {
        if (unmatchedEdges.get(source) == 0) {
            throw Faults.at(
                    body,
                    phi,
                    "this phi has more values for " + Faults.block(body, source) + " than there are edges from it");
        }
        unmatchedEdges.set(source, unmatchedEdges.get(source) - 1);
        int earlier = incomingValues.get(source);
        if (earlier != NONE && earlier != value && !mayBeEqualConstants(body, earlier, value)) {
            throw Faults.at(body, phi, "this phi has different values for " + Faults.block(body, source));
        }
        incomingValues.set(source, value);
        int home = body.block(value);
        boolean available = home == source
                ? body.opcode(value) != Opcode.INVOKE || body.target(value, 0) == body.block(phi)
                : home == NONE || isAvailableIn(body, value, source);
        if (!available) {
            requireUnreachable(body, source, value, phi);
        }
    }

    /** Only simple constants share their ids. */
    private static boolean mayBeEqualConstants(Body body, int left, int right) {
        return body.isConstant(left) && body.isConstant(right) && !(body.isInt(left) && body.isInt(right));
    }

    /** Whether an instruction of another block has yielded its value whenever {@code block} starts. */
    private boolean isAvailableIn(Body body, int value, int block) {
        int home = body.block(value);
        if (!cfg.dominates(home, block)) {
            return false;
        }
        if (body.opcode(value) != Opcode.INVOKE) {
            return true;
        }
        int normal = body.target(value, 0);
        for (int index = 0; index < cfg.predecessorCount(normal); index++) {
            int source = cfg.predecessor(normal, index);
            if (source != home && !cfg.dominates(normal, source)) {
                return false;
            }
        }
        return cfg.dominates(normal, block);
    }

    /** Dominance means nothing in code that never runs. */
    private void requireUnreachable(Body body, int block, int value, int user) {
        if (cfg.isReachable(block)) {
            throw new CompileError(
                    body.position(user),
                    "the definition of " + Faults.value(body, value) + " does not dominate this use",
                    body.position(value),
                    "it is defined here");
        }
    }
}
