package dev.inlay.internal.ir.gc;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Editor;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.prepare.DeadCode;
import dev.inlay.internal.ir.prepare.Promoter;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes the relocation of references explicit in a function that is written as if objects never moved.
 *
 * <pre>{@code
 * call @f        %t = statepoint @f [gc-live %r]
 * load %r   ->   %moved = relocate %t, %r
 *                load %moved
 * }</pre>
 */
final class StatepointRewriter {
    private static final int NONE = Body.NONE;

    private final Body body;
    private final Cfg cfg;
    private final Editor editor;
    private final DeadCode deadCode = new DeadCode();

    StatepointRewriter(Body body, Cfg cfg) {
        this.body = body;
        this.cfg = cfg;
        this.editor = new Editor(body);
    }

    void run() {
        InvokeEdges.split(body, cfg);
        new AggregateSplitter(body).run(cfg);
        normalise();
        deadCode.run(body);
        BasePointers bases = new BasePointers(body, cfg);
        if (answerQueries(bases)) {
            deadCode.run(body);
            bases = new BasePointers(body, cfg);
        }
        if (new Rematerializer(body, bases).run(crossings())) {
            deadCode.run(body, bases.twins());
        }
        new Relocator(body, bases).run(crossings());
        new Promoter(body, cfg).run(false);
    }

    private SafepointLiveness crossings() {
        SafepointLiveness crossings = new SafepointLiveness(body, cfg, SafepointLiveness.Points.COLLECTING_CALLS);
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != NONE; at = body.next(at)) {
                for (int index = 0; index < body.operandCount(at); index++) {
                    if (References.isReference(body.operandType(at, index))
                            && !body.isConstant(body.operand(at, index))) {
                        crossings.addUse(at, index);
                    }
                }
            }
        }
        return crossings;
    }

    /** Makes undefined references null, which a collector can be shown, and gives vector addresses vector bases. */
    private void normalise() {
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != NONE; at = body.next(at)) {
                Type type = body.type(at);
                if (!References.isReference(type)) {
                    continue;
                }
                if (body.opcode(at) == Opcode.GETELEMENTPTR && body.operandType(at, 0) != type) {
                    defineOperands(at);
                    body.setOperand(at, 0, editor.before(at).splat(body.operand(at, 0), type.lanes()));
                }
                defineOperands(at);
            }
        }
    }

    private void defineOperands(int instruction) {
        for (int index = 0; index < body.operandCount(instruction); index++) {
            int value = body.operand(instruction, index);
            if (body.isConstant(value) && References.isReference(body.type(value))) {
                body.setOperand(instruction, index, body.valueOf(defined(body.constant(value))));
            }
        }
        if (body.opcode(instruction) == Opcode.SHUFFLEVECTOR) {
            int[] mask = body.indices(instruction).clone();
            for (int lane = 0; lane < mask.length; lane++) {
                mask[lane] = Math.max(mask[lane], 0);
            }
            body.setPayload(instruction, mask);
        }
    }

    private static Constant defined(Constant constant) {
        if (constant instanceof Constant.Aggregate || constant instanceof Constant.Splat) {
            List<Constant> lanes = new ArrayList<>();
            for (int lane = 0; lane < constant.type().lanes(); lane++) {
                lanes.add(defined(constant.element(lane)));
            }
            return new Constant.Aggregate(constant.type(), lanes);
        }
        return constant instanceof Constant.Undef ? Constant.zero(constant.type()) : constant;
    }

    /** Replaces the intrinsics that ask for a reference's base or offset, and says whether there were any. */
    private boolean answerQueries(BasePointers bases) {
        boolean found = false;
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != NONE; at = body.next(at)) {
                Intrinsic intrinsic = body.intrinsic(at);
                if (intrinsic == Intrinsic.GC_GET_POINTER_BASE || intrinsic == Intrinsic.GC_GET_POINTER_OFFSET) {
                    body.replace(at, answer(at, body.argument(at, 0), bases.of(body.argument(at, 0))));
                    body.remove(at);
                    found = true;
                }
            }
        }
        body.applyReplacements();
        return found;
    }

    private int answer(int query, int pointer, int base) {
        editor.before(query);
        if (body.type(query).isPointer()) {
            return editor.cast(Opcode.ADDRSPACECAST, base, body.type(query));
        }
        return editor.binary(
                Opcode.SUB,
                editor.cast(Opcode.PTRTOINT, pointer, Type.I64),
                editor.cast(Opcode.PTRTOINT, base, Type.I64));
    }
}
