package dev.inlay.internal.dag.lower.vector;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.lower.value.Application;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Ops;
import dev.inlay.internal.dag.lower.value.Parts;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;

/** Conversions between packed vectors. */
final class PackedCasts {
    private final LoweringContext context;
    private final Parts parts;
    private final VectorRegisters registers;
    private final Widths widths;
    private final Masks masks;
    private final Clamps clamps;

    PackedCasts(LoweringContext context, VectorRegisters registers, Widths widths, Masks masks) {
        this.context = context;
        this.parts = context.parts;
        this.registers = registers;
        this.widths = widths;
        this.masks = masks;
        this.clamps = new Clamps(context);
    }

    /** Any cast but a bitcast. */
    int lower(Application cast) {
        if (cast.type(0).element() == Type.HALF || cast.result().element() == Type.HALF) {
            return ofHalves(cast, new PackedHalves(context, registers));
        }
        ValueType to = parts.register(cast.result());
        int lanes = cast.result().lanes();
        return switch (cast.opcode()) {
            case TRUNC, ZEXT, PTRTOINT, INTTOPTR ->
                parts.isMask(cast.result()) ? lowBits(cast) : integers(cast, to.laneBits(), false);
            case SEXT -> integers(cast, to.laneBits(), true);
            case SITOFP -> toFloats(cast, to, true);
            case UITOFP -> toFloats(cast, to, false);
            case FPTOSI, FPTOUI -> parts.isMask(cast.result()) ? NONE : toIntegers(cast, to.laneBits());
            case FPEXT ->
                registers.supports(Op.FPEXT_LOW, to, ValueType.V4F32)
                        ? widths.convertHalves(Op.FPEXT_LOW, to, cast.get(0), lanes)
                        : NONE;
            case FPTRUNC ->
                registers.supports(Op.FPTRUNC_LOW, to, ValueType.V2F64)
                        ? widths.convertIntoHalves(Op.FPTRUNC_LOW, to, cast.get(0))
                        : NONE;
            default -> NONE;
        };
    }

    /** Between halves and floats, or integers that are no wider than halves. */
    private int ofHalves(Application cast, PackedHalves halves) {
        Opcode opcode = cast.opcode();
        Type other = cast.result().element() == Type.HALF ? cast.type(0) : cast.result();
        Op op = switch (opcode) {
            case FPEXT -> Op.FPEXT_LOW;
            case FPTRUNC -> Op.FPTRUNC_LOW;
            case FPTOSI -> Op.FPTOSI_SAT;
            case FPTOUI -> Op.FPTOUI_SAT;
            default -> Ops.of(opcode);
        };
        Type lane = other.element();
        if ((lane != Type.FLOAT && lane != Type.I16 && lane != Type.I8) || !halves.supports(op)) {
            return NONE;
        }
        return switch (opcode) {
            case FPEXT -> {
                int spread = widths.spreadHalves(cast.get(0), parts.count(other));
                yield registers.map(Op.BITCAST, ValueType.V4F32, halves.attempt(op, spread), NONE, NONE);
            }
            case FPTRUNC ->
                widths.joinHalves(
                        registers.map(Op.BITCAST, ValueType.V8I16, halves.attempt(op, cast.get(0)), NONE, NONE));
            case FPTOSI, FPTOUI ->
                widths.resize(halves.attempt(op, cast.get(0)), other.lanes(), lane.bits(), Widths.Fill.ZEROS);
            default -> halves.attempt(op, integers(cast, Short.SIZE, opcode == Opcode.SITOFP));
        };
    }

    private int lowBits(Application cast) {
        int bits = registers.withConstant(Op.AND, cast.get(0), 1);
        int zeros = context.packs.repeat(context.build.constant(registers.type(bits), 0), context.packs.count(bits));
        return masks.result(cast, registers.binary(Op.SUB, zeros, bits));
    }

    /** The operand, with lanes of another width. */
    private int integers(Application cast, int bits, boolean signed) {
        if (parts.isMask(cast.type(0))) {
            int mask = masks.operand(cast, 0, bits);
            return signed ? mask : registers.withConstant(Op.AND, mask, 1);
        }
        int clamped = clamps.narrow(cast.get(0), bits);
        return clamped != NONE
                ? clamped
                : widths.resize(cast.get(0), cast.type(0).lanes(), bits, signed ? Widths.Fill.SIGN : Widths.Fill.ZEROS);
    }

    private int toFloats(Application cast, ValueType to, boolean signed) {
        int bits = cast.bits(0);
        boolean fitsSignedWord = signed ? bits <= Integer.SIZE : bits < Integer.SIZE;
        if (fitsSignedWord && registers.supports(Op.SITOFP_LOW, to, ValueType.V4I32)) {
            return widths.convertHalves(
                    Op.SITOFP_LOW,
                    to,
                    integers(cast, Integer.SIZE, signed),
                    cast.type(0).lanes());
        }
        Op op = signed || bits < to.laneBits() || cast.has(Flags.NNEG) ? Op.SITOFP : Op.UITOFP;
        if (bits > to.laneBits() || !registers.supports(op, to, to.asInteger())) {
            return NONE;
        }
        return registers.map(op, to, integers(cast, to.laneBits(), signed), NONE, NONE);
    }

    private int toIntegers(Application cast, int bits) {
        ValueType from = parts.register(cast.type(0));
        boolean signed = cast.opcode() == Opcode.FPTOSI;
        boolean fitsSignedWord = signed ? bits <= Integer.SIZE : bits < Integer.SIZE;
        Op op = signed || bits < from.laneBits() ? Op.FPTOSI : Op.FPTOUI;
        int converted;
        if (fitsSignedWord && registers.supports(Op.FPTOSI_LOW, ValueType.V4I32, from)) {
            converted = widths.convertIntoHalves(Op.FPTOSI_LOW, ValueType.V4I32, cast.get(0));
        } else if (bits <= from.laneBits() && registers.supports(op, from.asInteger(), from)) {
            converted = registers.map(op, from.asInteger(), cast.get(0), NONE, NONE);
        } else {
            return NONE;
        }
        return widths.resize(converted, cast.type(0).lanes(), bits, Widths.Fill.ZEROS);
    }
}
