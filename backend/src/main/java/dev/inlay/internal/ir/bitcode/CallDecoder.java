package dev.inlay.internal.ir.bitcode;

import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Bundle;
import dev.inlay.internal.ir.CallingConvention;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.source.IntrinsicUpgrade;
import dev.inlay.internal.support.IntList;
import java.util.ArrayList;
import java.util.List;

/** Decodes {@code call}, {@code invoke} and {@code callbr}, and the operand bundles whose records come before them. */
final class CallDecoder {
    private static final int STATEPOINT_CALLEE = 2;

    // The word that holds a call's convention, above its lowest bit.
    private static final int CONVENTION = 0x3FF;
    private static final int TAIL = 1;
    private static final int MUST_TAIL = 1 << 14;
    private static final int NO_TAIL = 1 << 16;
    private static final int HAS_FAST_MATH = 1 << 17;

    /** In a bundle, stands before the distance of a metadata node. */
    private static final long METADATA_FOLLOWS = 1L << 31;

    private final ModuleTables tables;
    private final FunctionValues values;
    private final BitRecord record;
    private final Body body;

    // The bundles that wait for their call. Each counts from the first of these operands.
    private final List<Bundle> waiting = new ArrayList<>();
    private final IntList bundled = new IntList();

    CallDecoder(ModuleTables tables, FunctionValues values) {
        this.tables = tables;
        this.values = values;
        this.record = values.record;
        this.body = values.body;
    }

    void forgetBundles() {
        waiting.clear();
        bundled.clear();
    }

    void bundle() {
        String tag = record.choose(record.next(), tables.bundleTags, "tag of a bundle");
        int first = bundled.size();
        while (record.remaining() > 0) {
            if (record.peek() == METADATA_FOLLOWS) {
                record.next();
                bundled.add(values.of(Type.METADATA));
            } else {
                bundled.add(values.typed());
            }
        }
        waiting.add(new Bundle(tag, first, bundled.size() - first));
    }

    int call() {
        long attributes = record.next();
        long bits = record.next();
        int flags = (bits & MUST_TAIL) != 0
                ? Flags.MUSTTAIL
                : (bits & NO_TAIL) != 0 ? Flags.NOTAIL : (bits & TAIL) != 0 ? Flags.TAIL : 0;
        flags |= (bits & HAS_FAST_MATH) != 0 ? OperationCodes.flags(Opcode.CALL, record.next()) : 0;
        return finish(Opcode.CALL, attributes, bits >>> 1, flags);
    }

    int invoke() {
        long attributes = record.next();
        long bits = record.next();
        values.addTarget(record.next());
        values.addTarget(record.next());
        return finish(Opcode.INVOKE, attributes, bits, 0);
    }

    int callAndBranch() {
        long attributes = record.next();
        long bits = record.next();
        values.addTarget(record.next());
        for (long count = record.next(); count > 0; count--) {
            values.addTarget(record.next());
        }
        return finish(Opcode.CALLBR, attributes, bits >>> 1, 0);
    }

    /** Takes the function's type, the callee and the arguments. */
    private int finish(Opcode opcode, long attributes, long convention, int flags) {
        long typeNumber = record.next();
        Type type = tables.types.function(typeNumber, record);
        int target = values.callee();
        if (!values.add(target).isPointer()) {
            throw record.error("expected a pointer to call, but found a value of type " + body.type(target));
        }
        Function callee = body.isConstant(target)
                        && body.constant(target) instanceof Constant.GlobalRef reference
                        && reference.offset() == 0
                        && reference.global() instanceof Function function
                ? function
                : null;
        Intrinsic intrinsic = callee == null ? null : callee.intrinsic();
        if (intrinsic == Intrinsic.DBG
                && opcode == Opcode.CALL
                && type.returnType().isVoid()) {
            if (callee != null && values.debug != null) {
                values.debug.call(callee.name());
            }
            forgetBundles();
            return Body.NONE;
        }
        for (int index = 0; index < type.parameterCount(); index++) {
            values.add(values.of(type.parameter(index)));
        }
        while (type.isVariadic() && record.remaining() > 0) {
            values.add(values.typed());
        }
        AttributeTable.AttributeList list = tables.attributes.get(attributes, record);
        List<Attributes> arguments = list.parameters(values.operands.size() - 1);
        Type pointee = intrinsic == Intrinsic.GC_STATEPOINT && type.parameterCount() > STATEPOINT_CALLEE
                ? tables.types.pointee(typeNumber, STATEPOINT_CALLEE)
                : null;
        if (pointee != null) {
            arguments.set(STATEPOINT_CALLEE, arguments.get(STATEPOINT_CALLEE).with(Attribute.ELEMENTTYPE, pointee));
        }
        CallingConvention kind = CallingConvention.of(convention & CONVENTION, record.position);
        Signature signature = callee != null && callee.valueType() == type
                ? callee.signature().calledWith(kind, list.function, list.result, arguments)
                : IntrinsicUpgrade.ofCall(
                        intrinsic,
                        new Signature(type, kind, list.function, list.result, arguments),
                        values.operands,
                        body);
        List<Bundle> bundles = waiting.isEmpty() ? List.of() : takeBundles();
        int call = values.create(opcode, type.returnType(), flags);
        body.setCall(call, signature, bundles);
        return call;
    }

    private List<Bundle> takeBundles() {
        List<Bundle> bundles = new ArrayList<>();
        for (Bundle bundle : waiting) {
            bundles.add(new Bundle(bundle.tag(), values.operands.size() + bundle.first(), bundle.count()));
        }
        for (int index = 0; index < bundled.size(); index++) {
            values.operands.add(bundled.get(index));
        }
        forgetBundles();
        return bundles;
    }
}
