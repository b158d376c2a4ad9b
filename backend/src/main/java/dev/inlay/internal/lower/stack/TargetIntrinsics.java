package dev.inlay.internal.lower.stack;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.code.Constraint;
import dev.inlay.internal.code.Site;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.lower.value.Context;
import dev.inlay.internal.lower.value.Packs;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.Settings;
import dev.inlay.internal.util.IntList;

/** Calls of the intrinsics that the target's records declare. */
public final class TargetIntrinsics {
    private final Context context;
    private final DagBuilder build;
    private final Packs packs;

    public TargetIntrinsics(Context context) {
        this.context = context;
        this.build = context.build;
        this.packs = context.packs;
    }

    /** The pack of the call's result. */
    public int lower(int call, String name) {
        Body body = context.body();
        Machine.Intrinsic intrinsic = find(name);
        boolean needsCell = body.intrinsic(call) == Intrinsic.GET_ROUNDING
                && intrinsic.arguments().size() == 1;
        if (!needsCell && body.argumentCount(call) != intrinsic.arguments().size()) {
            throw context.error(name + " takes " + intrinsic.arguments().size() + " arguments");
        }
        IntList operands = new IntList();
        for (int index = 0; index < body.argumentCount(call); index++) {
            operands.add(
                    argument(body.argument(call, index), intrinsic.arguments().get(index), name, index + 1));
        }
        if (needsCell) {
            operands.add(context.temporary(Long.BYTES));
        }
        Type type = body.type(call);
        boolean matches = context.parts.count(type) == intrinsic.results().size();
        for (int part = 0; matches && part < intrinsic.results().size(); part++) {
            matches = isLike(context.parts.type(type, part), intrinsic.results().get(part));
        }
        if (!matches) {
            throw context.error(name + " does not return " + type);
        }
        int results = emit(intrinsic, operands);
        int mark = packs.mark();
        for (int part = 0; part < packs.count(results); part++) {
            packs.push(convert(packs.get(results, part), context.parts.type(type, part)));
        }
        return packs.finish(mark);
    }

    int threadPointer() {
        return emit(find("llvm.thread.pointer"), new IntList());
    }

    private Machine.Intrinsic find(String name) {
        Machine machine = context.machine;
        Machine.Intrinsic intrinsic = machine.intrinsic(name);
        if (intrinsic == null && name.endsWith(".p0")) {
            intrinsic = machine.intrinsic(name.substring(0, name.length() - ".p0".length()));
        }
        if (intrinsic == null) {
            throw context.error("the intrinsic " + name + " is not supported on " + machine.name());
        }
        long missing = intrinsic.requiredFeatures() & ~context.routine.features;
        if (missing != 0) {
            Settings feature = machine.isa().nested("features").get(Long.numberOfTrailingZeros(missing));
            throw context.error(name + " needs the feature +" + feature.text("name"));
        }
        return intrinsic;
    }

    private int argument(int value, Machine.Argument wanted, String name, int number) {
        Body body = context.body();
        Type type = body.type(value);
        if (wanted.constant()) {
            if (body.isInt(value)) {
                // A narrow constant has no sign, so either reading will do.
                long signed = body.intValue(value);
                long reading = signed >= wanted.least() ? signed : ((Constant.Int) body.constant(value)).unsigned();
                if (reading >= wanted.least() && reading <= wanted.greatest()) {
                    return build.constant(wanted.type(), reading);
                }
            }
            throw context.error("argument " + number + " of " + name + " must be a constant from " + wanted.least()
                    + " to " + wanted.greatest());
        }
        if (context.parts.count(type) != 1 || !isLike(context.parts.type(type, 0), wanted.type())) {
            throw context.error("argument " + number + " of " + name + " cannot be of type " + type);
        }
        int node = context.values.get(value);
        return convert(type.isInteger() ? build.extendInPlace(node, type.bits(), false) : node, wanted.type());
    }

    private int convert(int node, ValueType type) {
        return type.isInteger() && build.dag.type(node) != type
                ? build.convert(type == ValueType.I64 ? Op.ZEXT : Op.TRUNC, type, node)
                : context.cast(node, type);
    }

    /** A record gives all its integer operands one type, so that a carry beside an {@code i64} is an {@code i64} too. */
    private static boolean isLike(ValueType given, ValueType declared) {
        return given == declared
                || (given.isVector() && declared.isVector())
                || (given == ValueType.I32 && declared == ValueType.I64);
    }

    private int emit(Machine.Intrinsic intrinsic, IntList operands) {
        Site site = new Site();
        for (Machine.Argument argument : intrinsic.arguments()) {
            site.addUse(argument.constant() ? Constraint.LITERAL : Constraint.REGISTER);
        }
        for (ValueType type : intrinsic.results()) {
            site.addResult(type, Constraint.REGISTER);
        }
        int node = build.withSite(Op.MACHINE, intrinsic.number(), site, operands);
        int mark = packs.mark();
        for (int index = 0; index < site.resultCount(); index++) {
            packs.push(build.result(node, index, site.resultType(index)));
        }
        return packs.finish(mark);
    }
}
