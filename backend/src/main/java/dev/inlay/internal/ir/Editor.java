package dev.inlay.internal.ir;

import java.util.ArrayList;
import java.util.List;

/** Inserts instructions into a {@link Body}. Each goes before the current anchor, and takes the anchor's origin. */
public final class Editor {
    private final Body body;
    private final Types types;
    private int anchor = Body.NONE;

    public Editor(Body body) {
        this.body = body;
        this.types = body.module().types();
    }

    public Editor before(int instruction) {
        anchor = instruction;
        return this;
    }

    public int binary(Opcode opcode, int left, int right) {
        return body.insert(anchor, opcode, body.type(left), left, right);
    }

    /** A cast, or the value itself if it already has the type. */
    public int cast(Opcode opcode, int value, Type to) {
        return body.type(value) == to ? value : body.insert(anchor, opcode, to, value);
    }

    /** Truncates integers, or widens them with {@code extension}. */
    public int resize(Opcode extension, int value, Type to) {
        return cast(body.type(value).scalar().bits() > to.scalar().bits() ? Opcode.TRUNC : extension, value, to);
    }

    public int compare(Predicate predicate, int left, int right) {
        Opcode opcode = predicate.isFloat() ? Opcode.FCMP : Opcode.ICMP;
        return with(predicate, body.insert(anchor, opcode, types.withShapeOf(body.type(left), Type.I1), left, right));
    }

    public int select(int condition, int ifTrue, int ifFalse) {
        return body.insert(anchor, Opcode.SELECT, body.type(ifTrue), condition, ifTrue, ifFalse);
    }

    /** A vector with {@code scalar} in each lane. */
    public int splat(int scalar, int lanes) {
        Type vector = types.vector(body.type(scalar), lanes);
        if (body.isConstant(scalar)) {
            return body.valueOf(new Constant.Splat(vector, body.constant(scalar)));
        }
        int first = insertElement(body.undef(vector), scalar, 0);
        return with(new int[lanes], body.insert(anchor, Opcode.SHUFFLEVECTOR, vector, first, body.undef(vector)));
    }

    public int extractElement(int vector, int indexValue) {
        return body.insert(anchor, Opcode.EXTRACTELEMENT, body.type(vector).element(), vector, indexValue);
    }

    public int insertElement(int vector, int element, int lane) {
        return body.insert(
                anchor, Opcode.INSERTELEMENT, body.type(vector), vector, element, body.integer(Type.I32, lane));
    }

    public int extractValue(int aggregate, int... path) {
        Type member = TypeRules.member(body.type(aggregate), path, body.position(anchor));
        return with(path, body.insert(anchor, Opcode.EXTRACTVALUE, member, aggregate));
    }

    public int insertValue(int aggregate, int member, int... path) {
        return with(path, body.insert(anchor, Opcode.INSERTVALUE, body.type(aggregate), aggregate, member));
    }

    /** The address that lies {@code bytes}, a value that may be a vector, beyond a pointer. */
    public int displace(int pointer, int bytes) {
        Type type = TypeRules.addressAfterIndex(types, body.type(pointer), body.type(bytes), body.position(anchor));
        return with(Type.I8, body.insert(anchor, Opcode.GETELEMENTPTR, type, pointer, bytes));
    }

    /** The address at a constant distance from a pointer. */
    public int offset(int pointer, long bytes) {
        return bytes == 0 ? pointer : displace(pointer, body.integer(integerFor(body.type(pointer)), bytes));
    }

    /** The integer type that is as wide as a scalar or vector type. */
    public Type integerFor(Type type) {
        return types.integer((int) body.layout().bits(type));
    }

    public int load(Type type, int address, long alignment) {
        return aligned(alignment, body.insert(anchor, Opcode.LOAD, type, address));
    }

    public int store(int value, int address, long alignment) {
        return aligned(alignment, body.insert(anchor, Opcode.STORE, Type.VOID, value, address));
    }

    /** A stack slot, which goes to the start of the function. */
    public int alloca(Type type) {
        int slot = body.insert(body.first(Body.ENTRY), Opcode.ALLOCA, Type.PTR, body.integer(Type.I32, 1));
        return aligned(body.layout().preferredAlignment(type), with(type, slot));
    }

    /** A copy of a value that is made here, and about which no pass knows anything. */
    public int pin(int value) {
        return call(Intrinsic.PIN, List.of(body.type(value)), body.type(value), value);
    }

    /** Calls an intrinsic, whose name ends in the {@code overloads}. */
    public int call(Intrinsic intrinsic, List<Type> overloads, Type result, int... arguments) {
        List<Type> parameters = new ArrayList<>(arguments.length);
        for (int argument : arguments) {
            parameters.add(body.type(argument));
        }
        return call(
                body.module().intrinsic(intrinsic.nameFor(overloads), types.function(result, parameters, false)),
                arguments);
    }

    public int call(Function callee, int... arguments) {
        int[] operands = new int[arguments.length + 1];
        operands[0] = body.valueOf(Constant.GlobalRef.of(callee));
        System.arraycopy(arguments, 0, operands, 1, arguments.length);
        int call = body.insert(anchor, Opcode.CALL, callee.valueType().returnType(), operands);
        body.setCall(call, callee.signature(), List.of());
        return call;
    }

    /** Makes a terminator an unconditional branch. The phis of the destinations that it loses are left as they are. */
    public void jump(int terminator, int destination) {
        body.redefine(terminator, Opcode.BR, Type.VOID, 0, 1);
        body.setTarget(terminator, 0, destination);
    }

    /** Ends a block with an unconditional branch that has the origin of another instruction. */
    public void appendJump(int block, int destination, int origin) {
        int jump = body.create(Opcode.BR, Type.VOID, 0, 1);
        body.setTarget(jump, 0, destination);
        body.setOrigin(jump, body.position(origin), body.debugLocation(origin));
        body.append(block, jump);
    }

    private int with(Object payload, int instruction) {
        body.setPayload(instruction, payload);
        return instruction;
    }

    private int aligned(long alignment, int instruction) {
        body.setAlignment(instruction, alignment);
        return instruction;
    }
}
