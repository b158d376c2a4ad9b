package dev.inlay.internal.dag.lower.value;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.GlobalAlias;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.code.SymbolPool;
import java.math.BigInteger;

/** Builds the packs of constants, and the addresses of globals. */
public final class Constants {
    private final LoweringContext context;
    private final DagBuilder build;
    private final Packs packs;
    private final Parts parts;

    Constants(LoweringContext context) {
        this.context = context;
        this.build = context.build;
        this.packs = context.packs;
        this.parts = context.parts;
    }

    public int of(Constant constant) {
        Type type = constant.type();
        if (constant instanceof Constant.Int integer) {
            return integer(integer);
        } else if (constant instanceof Constant.GlobalRef reference) {
            return context.offset(address(reference.global()), reference.offset());
        } else if (constant instanceof Constant.Null) {
            return integer(parts.bits(type), 0);
        } else if (constant instanceof Constant.Fp number) {
            return floating(type, number.low(), number.high());
        } else if (constant instanceof Constant.Undef) {
            return undefined(type);
        } else if (constant instanceof Constant.DsoLocalEquivalent equivalent) {
            return address(equivalent.global());
        } else if (constant instanceof Constant.BlockAddress block) {
            return context.linkage.blockAddress(block);
        }
        return parts.count(type) == 0 ? Packs.EMPTY : members(constant);
    }

    /** An integer of any width, sign-extended from {@code value}. */
    public int integer(int bits, long value) {
        ValueType type = parts.integerType(bits);
        if (bits <= type.bits()) {
            return build.constant(type, value);
        }
        int mark = packs.mark();
        for (int bit = 0; bit < bits; bit += type.bits()) {
            packs.push(build.constant(type, value >> Math.min(bit, Long.SIZE - 1)));
        }
        return packs.finish(mark);
    }

    public int integer(int bits, BigInteger value) {
        ValueType type = parts.integerType(bits);
        int mark = packs.mark();
        for (int bit = 0; bit < bits; bit += type.bits()) {
            packs.push(build.constant(type, value.shiftRight(bit).longValue()));
        }
        return packs.finish(mark);
    }

    /** A float of any type, by the low and the high 64 of its bits. */
    public int floating(Type type, long low, long high) {
        if (parts.isHeldFloat(type)) {
            return build.floatConstant(parts.type(type, 0), low);
        }
        if (type.bits() <= Long.SIZE) {
            return integer(type.bits(), low);
        }
        int words = packs.join(integer(Long.SIZE, low), integer(Long.SIZE, high));
        return packs.slice(words, 0, parts.wordCount(type.bits()));
    }

    /** Any value of the type. Booleans are false, since their users rely on the form of all their bits. */
    public int undefined(Type type) {
        int mark = packs.mark();
        for (int part = 0, count = parts.count(type); part < count; part++) {
            ValueType partType = parts.type(type, part);
            packs.push(type.scalar() == Type.I1 ? build.constant(partType, 0) : build.undefined(partType));
        }
        return packs.finish(mark);
    }

    /** The address of a global, read from the offset table if it may lie in another linked unit. */
    public int address(GlobalValue global) {
        if (global.isThreadLocal()) {
            return context.linkage.threadLocal(global);
        }
        if (global.index() < 0) {
            return build.symbolAddress(
                    isNear(global) ? Op.SYMBOL : Op.GOT, context.function.symbols.library(global.name()));
        }
        int symbol = context.function.symbols.of(SymbolPool.Kind.GLOBAL, global.index());
        context.function.symbols.setAlignment(symbol, global.alignment());
        return build.symbolAddress(isNear(global) ? Op.SYMBOL : Op.GOT, symbol);
    }

    private boolean isNear(GlobalValue global) {
        if (global.linkage() == GlobalValue.Linkage.EXTERN_WEAK) {
            // It may be null, which no distance from the code is sure to reach.
            return false;
        }
        boolean resolvedAtLoad = global instanceof GlobalAlias alias && alias.isIfunc();
        return !context.function.options.positionIndependent || (global.isDsoLocal() && !resolvedAtLoad);
    }

    private int integer(Constant.Int constant) {
        int bits = constant.type().bits();
        BigInteger wide = constant.wide();
        return wide != null ? integer(bits, wide) : integer(bits, bits == 1 ? constant.value() & 1 : constant.value());
    }

    private int members(Constant constant) {
        Type type = constant.type();
        if (type.isVector() && (constant instanceof Constant.Splat || constant instanceof Constant.Zero)) {
            return context.lanes.splat(type, of(constant.element(0)));
        }
        int mark = packs.mark();
        for (int index = 0; index < type.length(); index++) {
            packs.push(of(constant.element(index)));
        }
        int members = packs.finish(mark);
        return type.isVector() ? context.lanes.assemble(type, members) : members;
    }
}
