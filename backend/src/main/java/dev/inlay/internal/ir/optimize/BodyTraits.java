package dev.inlay.internal.ir.optimize;

import static dev.inlay.internal.ir.Values.NONE;

import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.CallingConvention;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import org.jspecify.annotations.Nullable;

/** What decides whether a body can be inlined, and where. Its blocks must be in reverse postorder. */
final class BodyTraits {
    /** In the units of {@link InlineCost}. */
    int size;

    long stackBytes;
    boolean isMovable;
    boolean hasCycle;
    boolean hasDynamicAlloca;

    /** Whether it calls anything but intrinsics. */
    boolean makesCalls;

    /** Whether it has inline assembly, or calls whose vectors other features would put in other registers. */
    boolean needsOwnFeatures;

    /** The type of its exceptions, if it catches or resumes any. */
    @Nullable
    Type exceptionType;

    BodyTraits(Body body) {
        Function function = body.function();
        isMovable = !function.valueType().isVariadic()
                && function.addressedBlocks().isEmpty()
                && !function.has(Attribute.RETURNS_TWICE)
                && function.prologue() == null
                && function.attributes().stackAlignment() == 0;
        for (Attributes parameter : function.signature().parameters()) {
            isMovable &= !parameter.has(Attribute.SWIFTERROR) && !parameter.has(Attribute.SWIFTASYNC);
        }
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != NONE; at = body.next(at)) {
                size += InlineCost.of(body, at);
                visit(body, at);
            }
            for (int index = 0; index < body.successorCount(block); index++) {
                hasCycle |= body.successor(block, index) <= block;
            }
        }
    }

    /** Whether a call must stay a jump, as loops written with tail calls rely on. */
    static boolean isGuaranteedTailCall(Body body, int call) {
        CallingConvention convention = body.signature(call).convention();
        boolean guarantees = convention == CallingConvention.FAST
                ? body.function().attributes().has("tailcallopt")
                : convention != CallingConvention.C;
        return body.has(call, Flags.MUSTTAIL) || (guarantees && body.has(call, Flags.TAIL));
    }

    private void visit(Body body, int at) {
        switch (body.opcode(at)) {
            case ALLOCA -> {
                isMovable &= !body.has(at, Flags.SWIFTERROR);
                hasDynamicAlloca |= !body.isStaticAlloca(at);
                long count = body.isStaticAlloca(at) ? body.intValue(body.operand(at, 0)) : 0;
                long bytes = Math.min(body.layout().allocSize(body.elementType(at)), Integer.MAX_VALUE);
                stackBytes += count == (char) count ? count * bytes : Integer.MAX_VALUE;
            }
            case LANDINGPAD, RESUME -> {
                Type type = body.opcode(at) == Opcode.RESUME ? body.operandType(at, 0) : body.type(at);
                isMovable &= exceptionType == null || exceptionType == type;
                exceptionType = type;
            }
            case CALL, INVOKE -> call(body, at);
            case INDIRECTBR, CALLBR -> isMovable = false;
            default -> {}
        }
    }

    private void call(Body body, int call) {
        Function callee = body.calledFunction(call);
        int target = body.callee(call);
        boolean unwindingAssembly = body.isConstant(target)
                && body.constant(target) instanceof Constant.InlineAsm assembly
                && assembly.mayUnwind();
        isMovable &= callee != body.function()
                && !unwindingAssembly
                && !isGuaranteedTailCall(body, call)
                && !body.signature(call).has(Attribute.NODUPLICATE)
                && !dependsOnFrame(body.intrinsic(call))
                && body.bundles(call).isEmpty();
        if (callee == null || !callee.isIntrinsic()) {
            makesCalls = true;
            needsOwnFeatures |= callee == null && body.isConstant(target);
            needsOwnFeatures |= body.type(call).isVector();
            for (int index = 0; index < body.argumentCount(call); index++) {
                needsOwnFeatures |= body.operandType(call, index + 1).isVector();
            }
        }
    }

    static boolean dependsOnFrame(@Nullable Intrinsic intrinsic) {
        if (intrinsic == null) {
            return false;
        }
        return switch (intrinsic) {
            case VA_END, VA_COPY, STACKSAVE, STACKRESTORE, THREAD_POINTER, EH_TYPEID_FOR -> false;
            case READ_REGISTER, READ_VOLATILE_REGISTER, READCYCLECOUNTER, READSTEADYCOUNTER -> false;
            default -> intrinsic.isBetween(Intrinsic.VA_START, Intrinsic.INIT_TRAMPOLINE);
        };
    }
}
