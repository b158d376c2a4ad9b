package dev.inlay.internal.ir.prepare;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Editor;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.LongIntMap;

/**
 * Turns the constant expressions among operands into instructions just before their users.
 *
 * <pre>{@code
 * store (add (ptrtoint @g), 1), %p        %a = ptrtoint @g
 *                                    ->   %b = add %a, 1
 *                                         store %b, %p
 * }</pre>
 */
final class ExpressionExpander {
    private final Body body;
    private final Editor editor;

    /** What a phi gets from each source block, since all edges from one block must bring the same value. */
    private final LongIntMap incoming = new LongIntMap();

    ExpressionExpander(Body body) {
        this.body = body;
        this.editor = new Editor(body);
    }

    void run() {
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != Body.NONE; at = body.next(at)) {
                for (int index = 0; index < body.operandCount(at); index++) {
                    int value = body.operand(at, index);
                    if (body.isConstant(value) && body.constant(value).hasExpression()) {
                        body.setOperand(at, index, expandOperand(at, index, body.constant(value)));
                    }
                }
            }
        }
    }

    private int expandOperand(int user, int index, Constant constant) {
        if (body.opcode(user) == Opcode.LANDINGPAD) {
            throw new CompileError(body.position(user), "a type descriptor must be null or the address of a global");
        }
        if (body.opcode(user) != Opcode.PHI) {
            return expand(constant, user);
        }
        int source = body.target(user, index);
        long edge = LongIntMap.pair(user, source);
        if (incoming.get(edge, Body.NONE) == Body.NONE) {
            incoming.put(edge, expand(constant, body.terminator(source)));
        }
        return incoming.get(edge, Body.NONE);
    }

    private int expand(Constant constant, int anchor) {
        if (!constant.hasExpression()) {
            return body.valueOf(constant);
        }
        if (constant instanceof Constant.Expr expression) {
            return instruction(expression, anchor);
        }
        Type type = constant.type();
        int whole = body.undef(type);
        for (int index = 0; index < type.length(); index++) {
            int member = expand(constant.element(index), anchor);
            editor.before(anchor);
            whole = type.isVector()
                    ? editor.insertElement(whole, member, index)
                    : editor.insertValue(whole, member, index);
        }
        return whole;
    }

    private int instruction(Constant.Expr expression, int anchor) {
        int[] operands = new int[expression.operands().size()];
        for (int index = 0; index < operands.length; index++) {
            operands[index] = expand(expression.operands().get(index), anchor);
        }
        int instruction = body.insert(anchor, expression.opcode(), expression.type(), operands);
        Object payload = expression.predicate() != null ? expression.predicate() : expression.elementType();
        if (payload != null) {
            body.setPayload(instruction, payload);
        }
        return instruction;
    }
}
