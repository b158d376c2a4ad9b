package dev.inlay.internal.ir.gc;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.BodyCopier;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Editor;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.prepare.Preparer;
import dev.inlay.internal.ir.prepare.UnreachableBlocks;
import dev.inlay.internal.ir.source.BodyReader;
import dev.inlay.internal.ir.verify.Verifier;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.IntList;
import java.util.List;

/**
 * Copies the body of {@code gc.safepoint_poll} to a function's entry and to the back edges of its loops.
 *
 * <pre>
 * loop: ...   ->   loop: ...; (the poll)
 * br %loop         br %loop
 * </pre>
 */
final class PollPlacer {
    private static final String POLL = "gc.safepoint_poll";
    private static final int NONE = Body.NONE;

    private final Body poll;

    private final BodyCopier copier = new BodyCopier();

    /** Reads the poll for the first function that needs it. */
    PollPlacer(Body user, BodyReader reader) {
        if (!(user.module().global(POLL) instanceof Function function) || !function.hasBody()) {
            throw new CompileError(
                    user.function().position(),
                    "placing safepoints needs a definition of 'void @" + POLL + "()' in the module");
        }
        if (function.valueType() != user.module().types().function(Type.VOID, List.of(), false)
                || function.personality() != null
                || !function.addressedBlocks().isEmpty()) {
            throw new CompileError(
                    function.position(),
                    function + " must have the type void (), and no personality or block addresses");
        }
        poll = reader.read(function);
        new Verifier().verify(poll);
        new Preparer().run(poll, true);
        for (int value = 0; value < poll.valueCount(); value++) {
            if (poll.opcode(value) == Opcode.ALLOCA && poll.block(value) != NONE) {
                throw new CompileError(
                        poll.position(value),
                        function + " is copied into loops, so it cannot keep anything on the stack");
            }
        }
    }

    static boolean appliesTo(Function function) {
        return !function.name().equals(POLL) && !function.attributes().has(References.LEAF);
    }

    void run(Body body, Cfg cfg) {
        IntList tails = new IntList();
        for (int block = 0; block < cfg.blockCount(); block++) {
            if (block == Body.ENTRY) {
                tails.add(insertBefore(body, InsertionPoints.afterStaticAllocas(body)));
            } else {
                tails.add(closesLoop(body, cfg, block) ? insertBefore(body, body.terminator(block)) : block);
            }
        }
        for (int block = 0; block < tails.size(); block++) {
            for (int phi = body.first(block); body.opcode(phi) == Opcode.PHI; phi = body.next(phi)) {
                for (int index = 0; index < body.targetCount(phi); index++) {
                    body.setTarget(phi, index, tails.get(body.target(phi, index)));
                }
            }
        }
        new UnreachableBlocks(cfg).run(body);
    }

    private static boolean closesLoop(Body body, Cfg cfg, int block) {
        for (int index = 0; index < body.successorCount(block); index++) {
            if (cfg.orderOf(body.successor(block, index)) <= cfg.orderOf(block)) {
                return true;
            }
        }
        return false;
    }

    /** Splits a block at {@code anchor} with a poll between the halves, and returns the second half. */
    private int insertBefore(Body body, int anchor) {
        int head = body.block(anchor);
        int tail = body.newBlock();
        for (int at = anchor, next; at != NONE; at = next) {
            next = body.next(at);
            body.moveToEnd(tail, at);
        }
        copier.start(poll);
        int firstBlock = copier.append(body, poll);
        Editor editor = new Editor(body);
        editor.appendJump(head, firstBlock, anchor);
        for (int block = firstBlock; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != NONE; at = body.next(at)) {
                body.setFlags(at, body.flags(at) & ~(Flags.TAIL | Flags.MUSTTAIL));
                body.setOrigin(at, body.position(at), body.debugLocation(anchor));
            }
            if (body.opcode(body.terminator(block)) == Opcode.RET) {
                editor.jump(body.terminator(block), tail);
            }
        }
        return tail;
    }
}
