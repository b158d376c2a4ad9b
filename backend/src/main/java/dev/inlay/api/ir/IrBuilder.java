package dev.inlay.api.ir;

import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.GlobalVariable;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.Limits;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.print.IrPrinter;
import dev.inlay.internal.ir.verify.Verifier;
import dev.inlay.internal.support.CompileError;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Builds one module, which names no target.
 *
 * <pre>{@code
 * IrBuilder module = new IrBuilder();
 * Procedure twice = module.procedure("twice", module.functionType(I32, I32));
 * Block entry = twice.newBlock();
 * entry.ret(entry.apply(Operator.ADD, twice.parameter(0), twice.parameter(0)));
 * Result result = Inlay.builder().build().compile("twice", module);
 * }</pre>
 */
public final class IrBuilder {
    final IrModule module = new IrModule("", new DataLayout(""));
    final Verifier verifier = new Verifier();
    private final Map<String, Procedure> procedures = new LinkedHashMap<>();
    private final Map<String, Value> strings = new HashMap<>();

    /** An empty module. */
    public IrBuilder() {}

    /** The integer type of any width from 1 to 16384 bits. */
    public IrType integerType(int bits) {
        Checks.require(
                bits > 0 && bits <= Limits.INTEGER_BITS, "expected a width from 1 to " + Limits.INTEGER_BITS, bits);
        return new IrType(module.types().integer(bits));
    }

    /** The type of a pointer into a collector's heap: {@code ptr addrspace(1)}. */
    public IrType referenceType() {
        return new IrType(module.types().pointer(1));
    }

    /** A vector of integers, floating-point numbers or pointers. */
    public IrType vectorType(IrType element, int lanes) {
        Type scalar = element.type;
        Checks.require(scalar.isInteger() || scalar.isFloat() || scalar.isPointer(), "expected a scalar type", element);
        Checks.require(
                lanes > 0 && lanes <= Limits.VECTOR_LANES,
                "expected from 1 to " + Limits.VECTOR_LANES + " lanes",
                lanes);
        return new IrType(module.types().vector(scalar, lanes));
    }

    /** An array. */
    public IrType arrayType(IrType element, long length) {
        Checks.require(length >= 0, "expected a length", length);
        return new IrType(module.types().array(element.sized(), length));
    }

    /** A struct, laid out as in C. */
    public IrType structType(IrType... fields) {
        return new IrType(module.types().struct(IrType.unwrap(fields), false));
    }

    /** The type of a function. */
    public IrType functionType(IrType result, IrType... parameters) {
        return functionType(result, parameters, false);
    }

    /** The type of a function that takes further arguments of any type, as {@code printf} does. */
    public IrType variadicType(IrType result, IrType... parameters) {
        return functionType(result, parameters, true);
    }

    /**
     * Adds a function with the C calling convention. It is a declaration until it has a block. An intrinsic is declared
     * in the same way, under its full name.
     */
    public Procedure procedure(String name, IrType functionType) {
        Checks.require(functionType.type.isFunction(), "expected a function type", functionType);
        Function function = add(new Function(Checks.raw(name), CompileError.NO_POSITION), functionType.type);
        Procedure procedure = new Procedure(this, function);
        procedures.put(name, procedure);
        return procedure;
    }

    /** Adds a variable with a constant as its first value, and returns its address. */
    public Value variable(String name, Value initial, boolean exported) {
        return define(name, initial.constant(), exported, false);
    }

    /** Adds read-only data, and returns its address. */
    public Value constant(String name, Value contents, boolean exported) {
        return define(name, contents.constant(), exported, true);
    }

    /** Declares a variable of another module, and returns its address. */
    public Value external(String name, IrType type) {
        return new Value(Constant.GlobalRef.of(
                add(new GlobalVariable(Checks.raw(name), CompileError.NO_POSITION), type.sized())));
    }

    /** The address of a read-only string: UTF-8, with a zero byte after it. */
    public Value string(String text) {
        Value address = strings.get(text);
        if (address == null) {
            String bytes = Checks.raw(text).concat("\0");
            address = define(
                    ".string." + strings.size(),
                    new Constant.Bytes(module.types().array(Type.I8, bytes.length()), bytes),
                    false,
                    true);
            strings.put(text, address);
        }
        return address;
    }

    /**
     * The module as LLVM IR text, which LLVM accepts too.
     *
     * @throws IllegalStateException if a block has not been ended
     */
    public String text() {
        StringBuilder text = new StringBuilder();
        for (GlobalVariable variable : module.variables()) {
            text.append(IrPrinter.print(variable)).append('\n');
        }
        for (Procedure procedure : procedures.values()) {
            text.append(text.length() == 0 ? "" : "\n").append(procedure.text());
        }
        return text.toString();
    }

    Procedure intrinsic(Intrinsic intrinsic, Type overload, Type function) {
        String name = intrinsic.nameFor(List.of(overload));
        Procedure known = procedures.get(name);
        return known != null ? known : procedure(name, new IrType(function));
    }

    private IrType functionType(IrType result, IrType[] parameters, boolean variadic) {
        return new IrType(module.types()
                .function(result.type.isVoid() ? Type.VOID : result.sized(), IrType.unwrap(parameters), variadic));
    }

    private Value define(String name, Constant initializer, boolean exported, boolean constant) {
        GlobalVariable variable =
                add(new GlobalVariable(Checks.raw(name), CompileError.NO_POSITION), initializer.type());
        variable.setInitializer(initializer);
        variable.setConstant(constant);
        variable.setLinkage(exported ? GlobalValue.Linkage.EXTERNAL : GlobalValue.Linkage.INTERNAL);
        return new Value(Constant.GlobalRef.of(variable));
    }

    private <G extends GlobalValue> G add(G global, Type type) {
        String name = global.name();
        Checks.require(!name.isEmpty() && name.indexOf(0) < 0, "expected a name without zero bytes", global);
        Checks.require(module.global(name) == null, "expected a new name", global);
        global.setValueType(type);
        module.add(global);
        return global;
    }
}
