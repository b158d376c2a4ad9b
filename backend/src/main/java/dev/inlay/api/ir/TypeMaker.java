package dev.inlay.api.ir;

import dev.inlay.internal.ir.Limits;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.TypeRules;
import dev.inlay.internal.ir.built.BuiltModule;
import dev.inlay.internal.ir.built.Draft;
import dev.inlay.internal.support.CompileError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The part of {@link IrBuilder} that makes types. */
abstract sealed class TypeMaker extends BuiltModule permits IrBuilder {
    private static final int ADDRESS_SPACES = 1 << 24;

    final Draft draft;

    /** How deeply each array and struct nests. */
    private final Map<Type, Integer> depths = new HashMap<>();

    TypeMaker(Draft draft) {
        super(draft);
        this.draft = draft;
    }

    /** The integer type of any width from 1 to 16384 bits. */
    public IrType integerType(int bits) {
        Checks.require(
                bits > 0 && bits <= Limits.INTEGER_BITS, "expected a width from 1 to " + Limits.INTEGER_BITS, bits);
        return new IrType(draft.module.types().integer(bits));
    }

    /** The type of a pointer into a collector's heap: {@code ptr addrspace(1)}. */
    public IrType referenceType() {
        return pointerType(1);
    }

    /** The type of a pointer into any address space. */
    public IrType pointerType(int addressSpace) {
        Checks.require(
                addressSpace >= 0 && addressSpace < ADDRESS_SPACES,
                "expected an address space below " + ADDRESS_SPACES,
                addressSpace);
        return new IrType(draft.module.types().pointer(addressSpace));
    }

    /** A vector of integers, floating-point numbers or pointers. */
    public IrType vectorType(IrType element, int lanes) {
        Checks.require(
                lanes > 0 && lanes <= Limits.VECTOR_LANES,
                "expected from 1 to " + Limits.VECTOR_LANES + " lanes",
                lanes);
        try {
            TypeRules.requireVector(element.type, lanes, CompileError.NO_POSITION);
        } catch (CompileError error) {
            throw Draft.mistake(error);
        }
        return new IrType(draft.module.types().vector(element.type, lanes));
    }

    /** An array. */
    public IrType arrayType(IrType element, long length) {
        Checks.require(length >= 0, "expected a length", length);
        return aggregate(draft.module.types().array(element.sized(), length));
    }

    /** A struct, laid out as in C. */
    public IrType structType(IrType... fields) {
        return aggregate(draft.module.types().struct(sized(fields), false));
    }

    /** A struct without padding, at any address. */
    public IrType packedStructType(IrType... fields) {
        return aggregate(draft.module.types().struct(sized(fields), true));
    }

    /** The type of a function. */
    public IrType functionType(IrType result, IrType... parameters) {
        return functionType(result, parameters, false);
    }

    /** The type of a function that takes further arguments of any type, as {@code printf} does. */
    public IrType variadicType(IrType result, IrType... parameters) {
        return functionType(result, parameters, true);
    }

    private IrType functionType(IrType result, IrType[] parameters, boolean variadic) {
        List<Type> types = new ArrayList<>(parameters.length);
        for (IrType each : parameters) {
            types.add(each.type == Type.METADATA || each.type == Type.TOKEN ? each.type : each.sized());
        }
        Type returned = result.type.isVoid() || result.type == Type.TOKEN ? result.type : result.sized();
        return new IrType(draft.module.types().function(returned, types, variadic));
    }

    private static List<Type> sized(IrType[] types) {
        List<Type> sized = new ArrayList<>(types.length);
        for (IrType each : types) {
            sized.add(each.sized());
        }
        return sized;
    }

    private IrType aggregate(Type type) {
        int depth = 1;
        for (int index = 0; index < type.fieldCount(); index++) {
            depth = Math.max(depth, depths.getOrDefault(type.field(index), 0) + 1);
        }
        Checks.require(depth < Limits.NESTING, "expected types nested less than " + Limits.NESTING + " deep", depth);
        try {
            TypeRules.requireSized(type, draft.module.layout(), CompileError.NO_POSITION);
        } catch (CompileError error) {
            throw Draft.mistake(error);
        }
        depths.put(type, depth);
        draft.nests(depth);
        return new IrType(type);
    }
}
