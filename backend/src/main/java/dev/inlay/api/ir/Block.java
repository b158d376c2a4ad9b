package dev.inlay.api.ir;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Bundle;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Predicate;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.TypeRules;
import dev.inlay.internal.ir.Types;
import dev.inlay.internal.support.CompileError;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A run of instructions, to which each method appends one. {@link #jump}, {@link #branch}, {@link #choose}, {@link
 * #invoke}, {@link #resume}, {@link #ret} and {@link #unreachable} end it; appending after that throws {@link
 * IllegalStateException}.
 */
public final class Block {
    private static final Block[] NO_TARGETS = {};

    private final Procedure procedure;
    private final Body body;
    private final Types types;
    private final int id;

    Block(Procedure procedure) {
        this.procedure = procedure;
        this.body = procedure.body;
        this.types = body.module().types();
        this.id = body.newBlock();
    }

    /** Whether the block has its last instruction. */
    public boolean isEnded() {
        return body.terminator(id) != Body.NONE
                && body.opcode(body.terminator(id)).isTerminator();
    }

    /** Arithmetic on two scalars, or lane by lane on two vectors. */
    public Value apply(Operator operator, Value left, Value right) {
        Checks.requireType(right, left.type);
        return append(create(Opcode.valueOf(operator.name()), left.type, left, right));
    }

    /** A comparison, which yields {@link IrType#I1} or a vector of it. */
    public Value compare(Comparison comparison, Value left, Value right) {
        Checks.requireType(right, left.type);
        Predicate predicate = Predicate.valueOf(comparison.name());
        return append(
                create(
                        predicate.isFloat() ? Opcode.FCMP : Opcode.ICMP,
                        types.withShapeOf(left.type, Type.I1),
                        left,
                        right),
                predicate);
    }

    /** A value as another type. */
    public Value convert(Conversion conversion, Value value, IrType to) {
        return append(create(Opcode.valueOf(conversion.name()), to.sized(), value));
    }

    /** One of two values, both of which have been computed. */
    public Value select(Value condition, Value ifTrue, Value ifFalse) {
        return append(create(Opcode.SELECT, ifFalse.type, condition, ifTrue, ifFalse));
    }

    /** A phi, which goes to the start of the block even if that has been ended. */
    public Phi phi(IrType type) {
        Phi phi = new Phi(body, create(Opcode.PHI, type.sized()));
        body.prepend(id, phi.in(body));
        procedure.phis.add(phi);
        return phi;
    }

    /** Reads memory at an address that is aligned for the type. */
    public Value load(IrType type, Value address) {
        return append(withAbiAlignment(create(Opcode.LOAD, type.sized(), address)));
    }

    /** Writes memory at an address that is aligned for the value's type. */
    public void store(Value value, Value address) {
        append(withAbiAlignment(create(Opcode.STORE, Type.VOID, value, address)));
    }

    /** LLVM's {@code getelementptr}: the first index counts values of {@code type}, and each later one selects a member. */
    public Value address(IrType type, Value base, Value... indices) {
        Checks.require(base.type.scalar().isPointer(), "expected a pointer", base.type);
        Type result = base.type;
        Type member = type.sized();
        try {
            for (int index = 0; index < indices.length; index++) {
                Value step = indices[index];
                result = TypeRules.addressAfterIndex(types, result, step.type, CompileError.NO_POSITION);
                member = index == 0
                        ? member
                        : TypeRules.indexed(
                                member, member.isStruct() ? step.constant() : null, CompileError.NO_POSITION);
            }
        } catch (CompileError error) {
            throw new IllegalArgumentException(error.getMessage(), error);
        }
        return append(create(Opcode.GETELEMENTPTR, result, prefixed(base, indices)), type.type);
    }

    /** A member of a struct or array, or a lane of a vector. */
    public Value extract(Value whole, int index) {
        Type member = member(whole, index);
        return whole.type.isVector()
                ? append(create(Opcode.EXTRACTELEMENT, member, whole, Value.of(IrType.I32, index)))
                : append(create(Opcode.EXTRACTVALUE, member, whole), new int[] {index});
    }

    /** A struct, array or vector with one member replaced. */
    public Value insert(Value whole, int index, Value member) {
        Checks.requireType(member, member(whole, index));
        return whole.type.isVector()
                ? append(create(Opcode.INSERTELEMENT, whole.type, whole, member, Value.of(IrType.I32, index)))
                : append(create(Opcode.INSERTVALUE, whole.type, whole, member), new int[] {index});
    }

    /** A call. If the callee returns nothing, the result cannot be used. */
    public Value call(Procedure callee, Value... arguments) {
        return append(createCall(Opcode.CALL, callee.function.signature(), callee, arguments, NO_TARGETS));
    }

    /** A call through a pointer. */
    public Value callIndirect(IrType functionType, Value callee, Value... arguments) {
        Checks.require(functionType.type.isFunction(), "expected a function type", functionType);
        Checks.requireType(callee, Type.PTR);
        return append(createCall(Opcode.CALL, Signature.plain(functionType.type), callee, arguments, NO_TARGETS));
    }

    /**
     * A call during which objects may move, in a {@linkplain Procedure#collected collected} function. A front end that
     * compiles with {@code rewriteStatepoints} makes plain calls instead.
     *
     * @param stackMapId the id of the call's record in the stack map
     * @param live the references that are used after the call, and the bases of the derived ones
     */
    public Statepoint statepoint(long stackMapId, Procedure callee, List<Value> arguments, List<Value> live) {
        return new Statepoint(this, procedure, stackMapId, callee, arguments, live);
    }

    /** A call that goes on in {@code normal}, which may use its result, or in the landing pad {@code unwind}. */
    public Value invoke(Procedure callee, Block normal, Block unwind, Value... arguments) {
        return append(createCall(
                Opcode.INVOKE, callee.function.signature(), callee, arguments, new Block[] {normal, unwind}));
    }

    /**
     * Starts a landing pad, and yields the exception and its selector as {@code { ptr, i32 }}.
     *
     * @param cleanup whether the pad runs for exceptions that it does not catch
     * @param caught the descriptors of the types to catch; a null pointer catches all
     */
    public Value landingPad(boolean cleanup, Value... caught) {
        for (Value descriptor : caught) {
            Checks.require(descriptor.constant().type().isPointer(), "expected a pointer", descriptor.type);
        }
        int pad = create(Opcode.LANDINGPAD, types.struct(List.of(Type.PTR, Type.I32), false), caught);
        body.setFlags(pad, cleanup ? Flags.CLEANUP : 0);
        return append(pad);
    }

    /** Goes on unwinding with what a landing pad yielded. */
    public void resume(Value exception) {
        append(create(Opcode.RESUME, Type.VOID, exception));
    }

    /** Goes to another block. */
    public void jump(Block destination) {
        append(create(Opcode.BR, Type.VOID, new Value[0], destination));
    }

    /** Goes to one of two blocks. */
    public void branch(Value condition, Block ifTrue, Block ifFalse) {
        append(create(Opcode.COND_BR, Type.VOID, new Value[] {condition}, ifTrue, ifFalse));
    }

    /** LLVM's {@code switch}: goes to the block that {@code cases} has for an integer, or else to {@code otherwise}. */
    public void choose(Value integer, Map<Long, Block> cases, Block otherwise) {
        List<Value> keys = new ArrayList<>(List.of(integer));
        List<Block> destinations = new ArrayList<>(List.of(otherwise));
        for (Map.Entry<Long, Block> each : new TreeMap<>(cases).entrySet()) {
            keys.add(Value.of(integer.type(), each.getKey()));
            destinations.add(each.getValue());
        }
        append(create(Opcode.SWITCH, Type.VOID, keys.toArray(new Value[0]), destinations.toArray(NO_TARGETS)));
    }

    /** Returns a value. */
    public void ret(Value result) {
        Checks.requireType(result, body.function().valueType().returnType());
        append(create(Opcode.RET, Type.VOID, result));
    }

    /** Returns from a function whose result type is {@link IrType#VOID}. */
    public void ret() {
        Type result = body.function().valueType().returnType();
        Checks.require(result.isVoid(), "expected a function that returns void", result);
        append(create(Opcode.RET, Type.VOID));
    }

    /** Promises that control never gets here. */
    public void unreachable() {
        append(create(Opcode.UNREACHABLE, Type.VOID));
    }

    int in(Body user) {
        if (user != body) {
            throw new IllegalArgumentException(
                    "a block of " + body.function() + " cannot be used in " + user.function());
        }
        return id;
    }

    Value alloca(IrType type) {
        int alloca = withAbiAlignment(create(Opcode.ALLOCA, Type.PTR, Value.of(IrType.I32, 1)));
        body.setPayload(alloca, type.sized());
        body.prepend(id, alloca);
        return new Value(body, alloca);
    }

    /** A call whose last {@code live} arguments are not arguments, but form a {@code gc-live} bundle. */
    Value callWithLive(Signature signature, Procedure callee, List<Value> arguments, int live) {
        int call =
                create(Opcode.CALL, signature.type().returnType(), prefixed(callee, arguments.toArray(new Value[0])));
        body.setCall(
                call,
                signature,
                live == 0 ? List.of() : List.of(new Bundle(Bundle.GC_LIVE, arguments.size() + 1 - live, live)));
        return append(call);
    }

    static void checkArguments(Type function, Value[] arguments) {
        int count = function.parameterCount();
        Checks.require(
                function.isVariadic() ? arguments.length >= count : arguments.length == count,
                "expected " + count + " arguments",
                arguments.length);
        for (int index = 0; index < count; index++) {
            Checks.requireType(arguments[index], function.parameter(index));
        }
    }

    private int createCall(Opcode opcode, Signature signature, Value callee, Value[] arguments, Block[] targets) {
        checkArguments(signature.type(), arguments);
        int call = create(opcode, signature.type().returnType(), prefixed(callee, arguments), targets);
        body.setCall(call, signature, List.of());
        return call;
    }

    private static Type member(Value whole, int index) {
        Checks.require(
                (whole.type.isAggregate() || whole.type.isVector()) && index >= 0 && index < whole.type.length(),
                "expected a type with a member " + index,
                whole.type);
        return whole.type.member(index);
    }

    private static Value[] prefixed(Value first, Value[] rest) {
        Value[] all = new Value[rest.length + 1];
        all[0] = first;
        System.arraycopy(rest, 0, all, 1, rest.length);
        return all;
    }

    private int withAbiAlignment(int instruction) {
        body.setFlags(instruction, Flags.UNSTATED_ALIGNMENT);
        return instruction;
    }

    private int create(Opcode opcode, Type type, Value... operands) {
        return create(opcode, type, operands, NO_TARGETS);
    }

    private int create(Opcode opcode, Type type, Value[] operands, Block... targets) {
        int instruction = body.create(opcode, type, operands.length, targets.length);
        for (int index = 0; index < operands.length; index++) {
            Checks.require(!operands[index].type.isVoid(), "expected a value", Type.VOID);
            body.setOperand(instruction, index, operands[index].in(body));
        }
        for (int index = 0; index < targets.length; index++) {
            body.setTarget(instruction, index, targets[index].in(body));
        }
        return instruction;
    }

    private Value append(int instruction, Object payload) {
        body.setPayload(instruction, payload);
        return append(instruction);
    }

    private Value append(int instruction) {
        if (isEnded()) {
            throw new IllegalStateException("block " + id + " of " + body.function() + " has been ended");
        }
        try {
            procedure.builder.verifier.verifyTypes(body, instruction);
        } catch (CompileError error) {
            throw new IllegalArgumentException(error.getMessage(), error);
        }
        body.append(id, instruction);
        return new Value(body, instruction);
    }
}
