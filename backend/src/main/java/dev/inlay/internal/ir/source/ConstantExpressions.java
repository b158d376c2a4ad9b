package dev.inlay.internal.ir.source;

import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.IntegerFolder;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Predicate;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.TypeRules;
import dev.inlay.internal.support.CompileError;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes constant expressions from well-typed operands, folded as far as {@link Constant} promises. */
public final class ConstantExpressions {
    private final IrModule module;

    public ConstantExpressions(IrModule module) {
        this.module = module;
    }

    public Constant binary(Opcode opcode, Constant left, Constant right, int position) {
        if (left instanceof Constant.Int one && right instanceof Constant.Int other) {
            Constant folded = IntegerFolder.binary(opcode, one, other);
            return folded != null ? folded : new Constant.Undef(left.type(), true);
        }
        return expression(left.type(), opcode, List.of(left, right), position);
    }

    /** Checks the operands' type too. */
    public Constant compare(Predicate predicate, Constant left, Constant right, int position) {
        Opcode opcode = predicate.isFloat() ? Opcode.FCMP : Opcode.ICMP;
        TypeRules.requireComparable(opcode, left.type(), position);
        if (left instanceof Constant.Int one && right instanceof Constant.Int other) {
            return Constant.Int.of(Type.I1, IntegerFolder.compare(predicate, one, other) ? 1 : 0);
        }
        return new Constant.Expr(
                module.types().withShapeOf(left.type(), Type.I1),
                opcode,
                List.of(left, right),
                predicate,
                null,
                position);
    }

    /** Checks the operands' types too. */
    public Constant select(Constant condition, Constant ifTrue, Constant ifFalse, int position) {
        TypeRules.requireSelectable(condition.type(), ifTrue.type(), ifFalse.type(), position);
        if (condition instanceof Constant.Int) {
            return condition.isZero() ? ifFalse : ifTrue;
        }
        return expression(ifTrue.type(), Opcode.SELECT, List.of(condition, ifTrue, ifFalse), position);
    }

    /** The global that an alias's constant leads to, in whichever address space. */
    public static Constant.GlobalRef aliasTarget(Constant target, int position) {
        Constant inner = target instanceof Constant.Expr cast && cast.opcode() == Opcode.ADDRSPACECAST
                ? cast.operands().get(0)
                : target;
        if (inner instanceof Constant.GlobalRef reference) {
            return reference;
        }
        throw new CompileError(position, "expected the address of a global, with or without an offset");
    }

    public Constant cast(Opcode opcode, Constant value, Type to, int position) {
        Constant folded = foldCast(opcode, value, to);
        return folded != null ? folded : expression(to, opcode, List.of(value), position);
    }

    /** A {@code getelementptr} of type {@code result}, whose operands are the base and then the indices. */
    public Constant address(Type element, List<Constant> operands, Type result, int position) {
        Type current = element;
        long offset = 0;
        for (int index = 1; index < operands.size(); index++) {
            if (!(operands.get(index) instanceof Constant.Int step)) {
                return new Constant.Expr(result, Opcode.GETELEMENTPTR, operands, null, element, position);
            }
            Type outer = current;
            current = index == 1 ? element : TypeRules.indexed(outer, step, position);
            offset += index > 1 && outer.isStruct()
                    ? module.layout().offsetOf(outer, (int) step.value())
                    : step.value() * module.layout().allocSize(current);
        }
        return result.isPointer()
                ? displaced(operands.get(0), offset, position)
                : new Constant.Expr(result, Opcode.GETELEMENTPTR, operands, null, element, position);
    }

    /** The address that lies {@code offset} bytes after a scalar pointer. */
    public Constant displaced(Constant base, long offset, int position) {
        Type integer = integerFor(base.type());
        if (offset == 0 || base instanceof Constant.Undef) {
            return base;
        }
        if (base instanceof Constant.GlobalRef reference) {
            return new Constant.GlobalRef(
                    base.type(),
                    reference.global(),
                    Constant.Int.of(integer, reference.offset() + offset).value());
        }
        Constant.Int address = absoluteAddress(base);
        if (address != null) {
            return expression(
                    base.type(),
                    Opcode.INTTOPTR,
                    List.of(Constant.Int.of(integer, address.value() + offset)),
                    position);
        }
        return new Constant.Expr(
                base.type(),
                Opcode.GETELEMENTPTR,
                List.of(base, Constant.Int.of(integer, offset)),
                null,
                Type.I8,
                position);
    }

    private @Nullable Constant foldCast(Opcode opcode, Constant value, Type to) {
        if (value.type() == to) {
            return value;
        }
        if (value.isZero()) {
            return Constant.zero(to);
        }
        if (value instanceof Constant.Int integer && to.isInteger()) {
            return IntegerFolder.cast(opcode, integer, to);
        }
        if (opcode == Opcode.BITCAST && value instanceof Constant.Int integer && to.isFloat()) {
            return new Constant.Fp(
                    to, integer.unsigned(), integer.unsignedBig().shiftRight(64).longValue());
        }
        if (opcode == Opcode.BITCAST && value instanceof Constant.Fp fp && to.isInteger()) {
            BigInteger low = Constant.Int.of(Type.I64, fp.low()).unsignedBig();
            return Constant.Int.of(
                    to, BigInteger.valueOf(fp.high()).shiftLeft(64).or(low));
        }
        Constant.Int address = opcode == Opcode.PTRTOINT ? absoluteAddress(value) : null;
        if (address != null) {
            return IntegerFolder.cast(Opcode.ZEXT, address, to);
        }
        boolean roundTrip = opcode == Opcode.INTTOPTR
                && module.layout().bits(value.type()) >= module.layout().bits(to);
        return roundTrip
                        && value instanceof Constant.Expr inner
                        && inner.opcode() == Opcode.PTRTOINT
                        && inner.operands().get(0).type() == to
                ? inner.operands().get(0)
                : null;
    }

    /** The number that a scalar pointer is, if it does not depend on where anything is loaded. */
    private Constant.@Nullable Int absoluteAddress(Constant pointer) {
        if (pointer instanceof Constant.Null) {
            return Constant.Int.of(integerFor(pointer.type()), 0);
        }
        return pointer instanceof Constant.Expr cast
                        && cast.opcode() == Opcode.INTTOPTR
                        && cast.operands().get(0) instanceof Constant.Int integer
                ? IntegerFolder.cast(Opcode.ZEXT, integer, integerFor(pointer.type()))
                : null;
    }

    private Type integerFor(Type pointer) {
        return module.types().integer(module.layout().pointerBits(pointer.addressSpace()));
    }

    /** An expression that is not folded. */
    public static Constant expression(Type type, Opcode opcode, List<Constant> operands, int position) {
        return new Constant.Expr(type, opcode, operands, null, null, position);
    }
}
