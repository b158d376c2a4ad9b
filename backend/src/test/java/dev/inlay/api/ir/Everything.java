package dev.inlay.api.ir;

import static dev.inlay.api.ir.IrType.DOUBLE;
import static dev.inlay.api.ir.IrType.FLOAT;
import static dev.inlay.api.ir.IrType.I32;
import static dev.inlay.api.ir.IrType.I64;
import static dev.inlay.api.ir.IrType.I8;
import static dev.inlay.api.ir.IrType.PTR;
import static dev.inlay.api.ir.IrType.VOID;
import static dev.inlay.api.ir.MemoryOption.aligned;
import static dev.inlay.api.ir.MemoryOption.atomic;

import dev.inlay.api.ir.Global.Linkage;
import dev.inlay.api.ir.Invocation.AssemblyOption;
import dev.inlay.api.ir.Procedure.Convention;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A module with every opcode, and with everything else that the builder can say. */
final class Everything {
    final IrBuilder module = new IrBuilder();

    private final IrType reference = module.referenceType();
    private final IrType pair = module.structType(I32, module.arrayType(DOUBLE, 1));
    private final Procedure personality = module.procedure("personality", module.variadicType(I32));

    Everything() {
        module.sourceFileName("all.toy")
                .assembly("# one\n# two")
                .flag("PIC Level", 2)
                .flag("own", "text");
        data();
        arithmetic();
        memory();
        control();
        calls();
        runtime();
        debugged();
    }

    private void data() {
        IrType node = module.structType(PTR, PTR, I32, I64);
        Variable ring = module.external("größe", node).internal().aligned(32).section(".data.ring");
        Value relative = ConstantExpression.apply(
                Operator.SUB,
                ConstantExpression.integer(ConstantExpression.localEquivalent(personality)),
                ConstantExpression.integer(ConstantExpression.address(node, ring, 0, 2)));
        ring.initialize(Value.aggregate(
                node,
                ring,
                ring.plus(8),
                ConstantExpression.convert(Conversion.TRUNC, relative, I32),
                ConstantExpression.sizeOf(pair)));
        module.alias("second", PTR, ring.plus(8)).linkage(Linkage.WEAK);
        module.alias("first", PTR, ring).visibility(Global.Visibility.HIDDEN);
        module.variable("own", Value.of(IrType.I128, BigInteger.ONE.shiftLeft(100)), true)
                .threadLocal(Variable.ThreadLocalModel.INITIAL_EXEC)
                .dsoLocal();
        module.external("maybe", I32).linkage(Linkage.EXTERN_WEAK);
        module.external("far", I32, 3);
        module.variable("note", Value.zero(I32), false).section("notes").metadata("associated", ring);
        personality.metadata("kcfi_type", Value.of(I32, 5));
        IrType odd = module.packedStructType(IrType.HALF, IrType.BFLOAT, IrType.FP80, IrType.FP128, PTR);
        Value[] members = {
            Value.ofBits(IrType.HALF, BigInteger.valueOf(0x3c00)),
            Value.ofBits(IrType.BFLOAT, BigInteger.valueOf(0x3f80)),
            Value.ofBits(IrType.FP80, new BigInteger("3fff8000000000000000", 16)),
            Value.ofBits(IrType.FP128, BigInteger.valueOf(0x3fff).shiftLeft(112)),
            ConstantExpression.pointer(4096)
        };
        module.constant("odd", Value.aggregate(odd, members), true)
                .linkage(Linkage.LINKONCE_ODR)
                .comdat("odd")
                .unnamedAddress();
        Procedure resolver = module.procedure("resolver", module.functionType(PTR));
        resolver.prefix(Value.of(I32, 7)).prologue(module.bytes(new byte[0])).aligned(64);
        resolver.newBlock().ret(module.string("\"\n"));
        module.ifunc("chosen", module.functionType(VOID), resolver);
    }

    private void arithmetic() {
        Procedure function = module.procedure("arithmetic", module.functionType(VOID, I32, DOUBLE, PTR));
        Block block = function.newBlock();
        Value integer = function.parameter(0);
        Value real = function.parameter(1);
        for (Operator operator : Operator.values()) {
            Value operand = operator.name().startsWith("F") ? real : integer;
            block.apply(operator, operand, operand);
        }
        for (Comparison comparison : Comparison.values()) {
            Value operand = comparison.name().startsWith("F_") ? real : integer;
            block.compare(comparison, operand, operand);
        }
        block.apply(Operator.ADD, integer, integer, IrFlag.NUW, IrFlag.NSW);
        block.apply(Operator.OR, integer, integer, IrFlag.DISJOINT);
        block.negate(real, IrFlag.FAST);
        block.convert(Conversion.SEXT, block.convert(Conversion.TRUNC, integer, I8, IrFlag.NUW), I64);
        block.convert(Conversion.ZEXT, block.freeze(integer), I64, IrFlag.NNEG);
        block.convert(Conversion.FPEXT, block.convert(Conversion.FPTRUNC, real, FLOAT), DOUBLE);
        block.convert(Conversion.UITOFP, block.convert(Conversion.FPTOUI, real, I32), DOUBLE);
        block.convert(Conversion.SITOFP, block.convert(Conversion.FPTOSI, real, I32), DOUBLE);
        block.convert(Conversion.INTTOPTR, block.convert(Conversion.PTRTOINT, function.parameter(2), I64), PTR);
        block.convert(Conversion.BITCAST, real, I64);
        block.convert(Conversion.ADDRSPACECAST, function.parameter(2), module.pointerType(3));
        Value unordered = block.compare(Comparison.F_UNO, real, real, IrFlag.NSZ);
        block.select(unordered, Value.ofDouble(Double.NaN), real, BranchWeights.UNPREDICTABLE, IrFlag.NINF);
        Value lanes = block.insert(block.broadcast(Value.ofFloat(0.1f), 4), integer, Value.undefined(FLOAT));
        block.extract(block.shuffle(lanes, Value.splat(lanes.type(), Value.ofFloat(2)), 7, -1, 0), integer);
        block.extract(block.insert(Value.poison(pair), 0, integer), 0);
        block.intrinsic("llvm.sqrt.f64", DOUBLE, real);
        block.ret();
    }

    private void memory() {
        Procedure function = module.procedure("memory", module.variadicType(VOID, PTR, I32));
        Block block = function.newBlock();
        Value address = function.parameter(0);
        Value count = function.parameter(1);
        AliasClass field = AliasClass.family("toy").subclass("field");
        block.store(block.load(I64, address, MemoryOption.VOLATILE, aligned(1)), function.local(I64, aligned(64)));
        block.store(block.load(pair, address, MemoryOption.INVARIANT), block.allocate(pair, count));
        Value old = block.load(I32, address, atomic(MemoryOrder.ACQUIRE), MemoryOption.within(field));
        block.store(old, block.field(pair, address, 0), atomic(MemoryOrder.SEQ_CST), MemoryOption.SINGLE_THREAD);
        block.address(Set.of(IrFlag.INBOUNDS, IrFlag.NUW), pair, address, count, Value.of(I32, 1), count);
        for (AtomicOperator operator : AtomicOperator.values()) {
            Value operand = operator.name().startsWith("F") ? Value.ofFloat(1) : count;
            block.update(operator, address, operand, MemoryOrder.ACQ_REL);
        }
        block.compareExchange(
                address,
                old,
                count,
                MemoryOrder.RELEASE,
                MemoryOrder.MONOTONIC,
                MemoryOption.WEAK,
                MemoryOption.VOLATILE);
        block.fence(MemoryOrder.SEQ_CST);
        Value list = function.local(module.arrayType(I64, 4));
        block.intrinsic("llvm.lifetime.start.p0", VOID, Value.of(I64, 32), list);
        block.intrinsic("llvm.va_start.p0", VOID, list);
        block.nextArgument(I32, list);
        block.ret();
    }

    private void control() {
        Procedure function = module.procedure("control", module.functionType(I8, I32, IrType.I1))
                .extendResult(false)
                .personality(personality)
                .attribute(IrAttribute.of("optnone"), IrAttribute.of("uwtable"));
        Block entry = function.newBlock();
        Block choosing = function.newBlock();
        Block weighed = function.newBlock();
        Block jumping = function.newBlock();
        Block invoking = function.newBlock();
        Block assembling = function.newBlock();
        Block pad = function.newBlock();
        Block never = function.newBlock();
        Block last = function.newBlock();
        Block done = function.newBlock();
        entry.branch(function.parameter(1), choosing, done, BranchWeights.LIKELY);
        choosing.choose(function.parameter(0), Map.of(1L, weighed, -5L, jumping), never);
        weighed.choose(
                function.parameter(0), List.of(Value.of(I32, 9)), List.of(never), jumping, BranchWeights.of(1, 7));
        jumping.jumpIndirect(invoking.label(), invoking);
        invoking.invoke(Invocation.of(module.functionType(VOID), module.external("hook", PTR)), assembling, pad);
        assembling.callBranch(
                Invocation.assembly(module.functionType(VOID), "", "!i", Set.of(AssemblyOption.SIDE_EFFECTS)),
                last,
                never);
        pad.resume(pad.landingPad(true, Value.zero(PTR), Value.zero(module.arrayType(PTR, 0))));
        never.unreachable();
        last.jump(done);
        done.ret(done.phi(I8).add(Value.of(I8, 255), entry).add(Value.of(I8, 1), last));
    }

    private void calls() {
        IrType type = module.functionType(VOID, PTR, PTR, I8);
        Procedure callee = module.procedure("callee", type).convention(Convention.FAST);
        Procedure function = module.procedure("calls", type).convention(Convention.FAST);
        for (Procedure each : List.of(callee, function)) {
            each.parameterAttribute(0, IrAttribute.structReturn(pair), IrAttribute.NO_ALIAS)
                    .parameterAttribute(1, IrAttribute.byValue(pair), IrAttribute.aligned(16))
                    .extendParameter(2, true);
        }
        Block block = function.newBlock();
        Value[] arguments = {function.parameter(0), function.parameter(1), function.parameter(2)};
        block.call(Invocation.of(callee, arguments).noTail().attribute(IrAttribute.COLD));
        callee.attribute("nounwind", "")
                .attribute("memory", "argmem: readwrite")
                .attribute("frame-pointer", "all");
        block.call(Invocation.of(module.variadicType(DOUBLE, PTR), arguments[0], arguments)
                .argumentAttribute(2, IrAttribute.ZERO_EXTEND)
                .argumentAttribute(0, IrAttribute.of("dereferenceable", "8"))
                .resultAttribute(IrAttribute.IN_REGISTER)
                .flags(IrFlag.NNAN)
                .tail());
        block.call(Invocation.assembly(module.functionType(I32, PTR), "# $0 $1", "=r,*m", Set.of(), arguments[0])
                .argumentAttribute(0, IrAttribute.elementType(I32)));
        block.call(Invocation.of(callee, arguments).mustTail());
        block.ret();
    }

    private void runtime() {
        Procedure allocate = module.procedure("allocate", module.functionType(reference, I64));
        Procedure function = module.procedure("f", module.functionType(I64, reference, PTR))
                .collected()
                .personality(personality);
        Block entry = function.newBlock();
        Block normal = function.newBlock();
        Block unwind = function.newBlock();
        Value object = function.parameter(0);
        Value field = entry.field(pair, object, 1);
        Value size = entry.readRegister(I64, "sp");
        entry.writeRegister("sp", size);
        entry.stackMap(1, 8, size);
        entry.patchpoint(2, 32, Invocation.of(module.functionType(I64, I64), Value.zero(PTR), size), size);
        entry.patchpoint(
                3, 32, Invocation.of(module.functionType(VOID), Value.zero(PTR)).convention(Convention.ANY_REG));
        Statepoint call = entry.statepoint(7, allocate, List.of(size), List.of(object, field));
        Value fresh = call.result();
        entry.store(fresh, call.relocate(object, field));
        Invocation virtual = Invocation.of(module.functionType(I64), function.parameter(1))
                .deopt(size)
                .bundle("gc-transition")
                .patchable(16);
        Statepoint invoked = entry.invokeStatepoint(8, virtual, List.of(fresh), normal, unwind);
        normal.ret(invoked.result());
        unwind.deoptimize(List.of(size), List.of(invoked.landingPad(true).relocate(fresh)));

        Procedure shadowed =
                module.procedure("shadowed", module.functionType(VOID)).collected("shadow-stack");
        Block block = shadowed.newBlock();
        block.root(shadowed.local(PTR), Value.zero(PTR));
        block.deoptimize(List.of(), List.of());
    }

    private void debugged() {
        DebugType number = DebugType.signed("int", 4);
        DebugType node = DebugType.struct("Node", 32);
        node.member("next", node.pointer().named("Link"), 0)
                .member("name", DebugType.character("char", 1).array(4), 8)
                .member("colour", DebugType.unsigned("u32", 4).enumeration("Colour", 4, Map.of("RED", 0L)), 12)
                .member("weight", DebugType.floating("real", 8), 16)
                .member("seen", DebugType.bool("bool", 1), 24);
        module.language("DW_LANG_C11", "toy 1.0").at("all.toy", 1, 1);
        module.variable("count", Value.zero(I32), true).describe("count", number);
        Procedure function = module.procedure("toy_walk", module.functionType(VOID, I32));
        DebugScope outer = function.scope().describe("walk", null, number);
        Block block = function.newBlock();
        block.bind(outer.parameter(0, "n", number), function.parameter(0));
        module.at("all.toy", 2, 5);
        DebugScope inner = outer.nested().enter();
        block.declare(inner.variable("node", node), function.local(module.arrayType(I64, 4)));
        module.at("other.toy", 3, 0);
        block.call(function, function.parameter(0));
        DebugScope inlined =
                inner.inlined("helper", new SourceLocation("other.toy", 9, 1)).enter();
        module.at("other.toy", 10, 70_000);
        block.bind(
                inlined.variable("twice", number),
                block.apply(Operator.ADD, function.parameter(0), function.parameter(0)));
        module.at(null);
        block.call(function, function.parameter(0));
        block.ret();
    }
}
