package dev.inlay.internal.dag.lower.value;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.RegisterSet;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.machine.settings.FeatureSettings;
import dev.inlay.internal.support.IntList;

/** Calls of the intrinsics that the target's records declare. */
public final class TargetIntrinsics {
    private final LoweringContext context;
    private final DagBuilder build;
    private final Packs packs;

    public TargetIntrinsics(LoweringContext context) {
        this.context = context;
        this.build = context.build;
        this.packs = context.packs;
    }

    /** The pack of the call's result. For vectors of several registers, the instruction runs once on each. */
    public int lower(int call, String name) {
        Body body = context.body();
        Machine.Intrinsic intrinsic = find(name);
        // The verifier has counted the arguments of a generic intrinsic, so one more is the record's own.
        boolean needsCell =
                body.intrinsic(call) != null && intrinsic.arguments().size() == body.argumentCount(call) + 1;
        if (!needsCell && body.argumentCount(call) != intrinsic.arguments().size()) {
            throw context.error(name + " takes " + intrinsic.arguments().size() + " arguments");
        }
        Type type = body.type(call);
        boolean inSlices = context.parts.isPacked(type) && intrinsic.results().size() == 1;
        int each = inSlices
                ? partsOf(intrinsic.results().get(0))
                : intrinsic.results().size();
        int slices = inSlices ? context.parts.count(type) / each : 1;
        if (context.parts.count(type) != slices * each) {
            throw context.error(name + " does not return " + type);
        }
        int mark = packs.mark();
        for (int slice = 0; slice < slices; slice++) {
            IntList operands = new IntList();
            for (int index = 0; index < body.argumentCount(call); index++) {
                Machine.Argument wanted = intrinsic.arguments().get(index);
                int value = body.argument(call, index);
                operands.add(
                        wanted.constant()
                                ? constant(value, wanted, name, index + 1)
                                : argument(value, wanted, slice, slices));
                if (operands.last() == NONE) {
                    throw context.error(
                            "argument " + (index + 1) + " of " + name + " cannot be of type " + body.type(value));
                }
            }
            if (needsCell) {
                operands.add(context.temporary(Long.BYTES));
            }
            int results = emit(intrinsic, operands, body.returnsTwice(call));
            for (int index = 0; index < packs.count(results); index++) {
                ValueType part = context.parts.type(type, slice + index);
                if (!isLike(part, intrinsic.results().get(index))) {
                    throw context.error(name + " does not return " + type);
                }
                int result = packs.get(results, index);
                packs.push(context.split(convert(result, build.dag.type(result).isWide() ? part.wide() : part)));
            }
        }
        return packs.finish(mark);
    }

    public int threadPointer() {
        return call("llvm.thread.pointer");
    }

    /** Whether a record declares an intrinsic, and the function's features allow it. */
    public boolean has(String name) {
        Machine.Intrinsic intrinsic = context.machine.intrinsic(name);
        return intrinsic != null && (intrinsic.requiredFeatures() & ~context.function.options.features) == 0;
    }

    /** The pack of an intrinsic's results, in the types that its record gives them. Its arguments are all registers. */
    public int call(String name, int... arguments) {
        Machine.Intrinsic intrinsic = find(name);
        IntList operands = new IntList();
        for (int index = 0; index < arguments.length; index++) {
            operands.add(
                    convert(arguments[index], intrinsic.arguments().get(index).type()));
        }
        return emit(intrinsic, operands, false);
    }

    /** Whether a record declares an operation on one half in an {@code i32}, or on a vector register of them. */
    public boolean hasOnHalves(Op op, ValueType holder) {
        return has(nameOnHalves(op, holder));
    }

    /** Applies such an operation. The result has the type of the first argument. */
    public int onHalves(Op op, int... arguments) {
        ValueType holder = build.dag.type(arguments[0]);
        return convert(call(nameOnHalves(op, holder), arguments), holder);
    }

    private static String nameOnHalves(Op op, ValueType holder) {
        return "llvm.inlay.".concat(op.toString()).concat(holder.isVector() ? ".v8f16" : ".f16");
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
        long missing = intrinsic.requiredFeatures() & ~context.function.options.features;
        if (missing != 0) {
            FeatureSettings feature = machine.isa().features().get(Long.numberOfTrailingZeros(missing));
            throw context.error(name + " needs the feature +" + feature.name());
        }
        return intrinsic;
    }

    private int constant(int value, Machine.Argument wanted, String name, int number) {
        Body body = context.body();
        if (body.isConstant(value) && everyLane(body.constant(value)) instanceof Constant.Int integer) {
            // A narrow constant has no sign, so either reading will do.
            long signed = integer.value();
            long reading = signed >= wanted.least() ? signed : integer.unsigned();
            if (reading >= wanted.least() && reading <= wanted.greatest()) {
                return build.constant(wanted.type(), reading);
            }
        }
        throw context.error("argument " + number + " of " + name + " must be a constant from " + wanted.least() + " to "
                + wanted.greatest());
    }

    /** The first lane of a vector, if all that are defined equal it; otherwise the constant itself. */
    private static Constant everyLane(Constant constant) {
        if (!constant.type().isVector() || constant.hasExpression()) {
            return constant;
        }
        for (int lane = 1; lane < constant.type().lanes(); lane++) {
            Constant other = constant.element(lane);
            if (!(other instanceof Constant.Undef) && !other.equals(constant.element(0))) {
                return constant;
            }
        }
        return constant.element(0);
    }

    /** A slice of a vector as long as the result, or the whole of a value in one register; otherwise {@code NONE}. */
    private int argument(int value, Machine.Argument wanted, int slice, int slices) {
        Type type = context.body().type(value);
        int count = context.parts.count(type);
        int each = partsOf(wanted.type());
        if ((count != each && (count != slices * each || !type.isVector()))
                || !isLike(context.parts.type(type, 0), wanted.type())) {
            return NONE;
        }
        if (type.isVector() && wanted.type().isVector()) {
            return context.joined(wanted.type(), context.values.get(value), slice * each % count);
        }
        int node = packs.get(context.values.get(value), slice % count);
        return convert(type.isInteger() ? build.extendInPlace(node, type.bits(), false) : node, wanted.type());
    }

    private static int partsOf(ValueType register) {
        return register.isWide() ? 2 : 1;
    }

    /** A value as a record holds it, or the other way round. */
    public int convert(int node, ValueType type) {
        ValueType given = build.dag.type(node);
        if (given == type || type.isVector()) {
            return context.cast(node, type);
        }
        return context.cast(build.resize(context.cast(node, given.asInteger()), type.asInteger(), false), type);
    }

    /**
     * An integer may lie in the low bits of any scalar register. So a carry beside an {@code i64} is an {@code i64} too,
     * and the scalar form of a vector instruction states floats.
     */
    private static boolean isLike(ValueType given, ValueType declared) {
        return given == declared
                || (given.isVector() && declared.isVector())
                || (given.isInteger() && !declared.isVector() && given.bits() <= declared.bits());
    }

    private int emit(Machine.Intrinsic intrinsic, IntList operands, boolean returnsTwice) {
        Site site = new Site();
        if (returnsTwice) {
            // The jump back restores only the stack pointer and the frame pointer.
            Machine machine = context.machine;
            RegisterSet link = machine.returnAddress() == Register.NONE
                    ? RegisterSet.EMPTY
                    : RegisterSet.of(machine.returnAddress());
            context.function.abi.needsFramePointer = true;
            site.returnsTwice = true;
            site.clobbers = machine.allocatable().union(link).minus(RegisterSet.of(machine.framePointer()));
        }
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
