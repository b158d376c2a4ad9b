package dev.inlay.internal.dag.lower.call;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.LibraryCalls;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.CallingConvention;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.code.MachineFunction;
import dev.inlay.internal.machine.settings.UnwindIndexSettings;
import java.util.Arrays;
import java.util.List;

/** Calls of the run-time libraries, for lowering and for legalisation. */
public final class Libraries implements LibraryCalls {
    private static final Attributes INT = Attributes.NONE.with(Attribute.SIGNEXT);
    private static final Attributes NO_UNWIND = Attributes.NONE.with(Attribute.NOUNWIND);

    private final Abi abi;
    private final LoweringContext context;

    public Libraries(Abi abi) {
        this.abi = abi;
        this.context = abi.context;
    }

    /** Calls a routine that does not unwind, and gives the pack of its result. */
    public int call(String name, Type result, Type[] parameters, int[] arguments) {
        if (context.function.listener != null) {
            context.function.listener.fellBack("library call: " + name);
        }
        return call(name, NO_UNWIND, result, parameters, arguments);
    }

    @Override
    public int call(String name, ValueType result, int... arguments) {
        Type[] parameters = new Type[arguments.length];
        for (int index = 0; index < arguments.length; index++) {
            parameters[index] = typeOf(context.dag.type(arguments[index]));
        }
        return call(name, NO_UNWIND, typeOf(result), parameters, arguments);
    }

    /** Continues an exception's way up the stack. */
    public void resume(int exception) {
        String routine = "_Unwind_Resume";
        UnwindIndexSettings index = context.machine.unwindIndex();
        if (index != null && context.body().function().personality() instanceof Constant.GlobalRef personality) {
            routine = index.resume().getOrDefault(personality.global().name(), routine);
        }
        call(routine, Attributes.NONE, Type.VOID, new Type[] {Type.PTR}, new int[] {exception});
    }

    private int call(String name, Attributes attributes, Type result, Type[] parameters, int[] arguments) {
        Type type = context.types().function(result, Arrays.asList(parameters), false);
        String renamed = context.machine.routines().renamed().get(name);
        Call call = new Call(
                abi,
                new Signature(
                        type,
                        renamed == null ? CallingConvention.C : conventionOfRenamed(),
                        attributes,
                        attributesOf(result),
                        List.of()));
        for (int index = 0; index < arguments.length; index++) {
            call.pass(parameters[index], attributesOf(parameters[index]), arguments[index]);
        }
        call.prepare();
        MachineFunction function = context.function;
        call.emit(context.build.symbolAddress(
                function.options.positionIndependent ? Op.GOT : Op.SYMBOL,
                function.symbols.library(renamed == null ? name : renamed)));
        return call.result();
    }

    private CallingConvention conventionOfRenamed() {
        String name = context.machine.routines().convention();
        CallingConvention convention = CallingConvention.named(name);
        if (convention == null) {
            throw context.error("the routines of " + context.machine.name() + " follow " + name
                    + ", which is no calling convention");
        }
        return convention;
    }

    private static Attributes attributesOf(Type type) {
        if (type == Type.I32) {
            return INT;
        }
        return type.isInteger() && type.bits() < Integer.SIZE
                ? Attributes.NONE.with(Attribute.ZEROEXT)
                : Attributes.NONE;
    }

    private static Type typeOf(ValueType scalar) {
        if (scalar.isFloat()) {
            return scalar == ValueType.F32 ? Type.FLOAT : Type.DOUBLE;
        }
        return scalar == ValueType.VOID ? Type.VOID : scalar == ValueType.I32 ? Type.I32 : Type.I64;
    }
}
