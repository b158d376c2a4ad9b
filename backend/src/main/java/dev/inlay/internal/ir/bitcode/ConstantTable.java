package dev.inlay.internal.ir.bitcode;

import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.Limits;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.TypeRules;
import dev.inlay.internal.support.DeepStack;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The constants of the module or of one function, by value number. A record may name later ones, so each is decoded when
 * it is first asked for. The module's table starts with the globals, and any thread may ask it.
 */
final class ConstantTable {
    private static final int SET_TYPE = 1;

    /** The parts that one constant may have. Records share their parts, so a few could stand for billions. */
    private static final int MOST_PARTS = 1 << 26;

    /** A constant, with how many parts it has and how deeply they nest. */
    private record Decoded(Constant constant, long parts, int depth) {}

    private final ModuleTables tables;
    private final @Nullable ConstantTable outer;
    private final int first;
    private final List<@Nullable BitRecord> records = new ArrayList<>();
    private final List<Type> types = new ArrayList<>();
    private final List<@Nullable Decoded> decoded = new ArrayList<>();
    private final ConstantDecoder decoder;

    // Of the constant that is being decoded.
    private long parts;
    private int depth;
    private int nesting;

    /** @param outer the module's table, for a function's */
    ConstantTable(ModuleTables tables, @Nullable ConstantTable outer, int first) {
        this.tables = tables;
        this.outer = outer;
        this.first = first;
        this.decoder = new ConstantDecoder(tables, this);
    }

    /** The number after the last constant's. */
    int limit() {
        return first + records.size();
    }

    /** Whether a value number is a constant's. A function's parameters lie between the module's and its own. */
    boolean has(long number) {
        return number >= first ? number < limit() : outer != null && outer.has(number);
    }

    void addGlobal(GlobalValue global) {
        records.add(null);
        types.add(global.type());
        decoded.add(new Decoded(Constant.GlobalRef.of(global), 1, 0));
    }

    /** Adds the constants of an open block. */
    void read(Bitstream block) {
        Type type = Type.I32;
        while (block.nextRecord()) {
            if (block.record.code == SET_TYPE) {
                type = tables.types.value(block.record.get(0), block.record);
            } else {
                records.add(new BitRecord(block.record));
                types.add(type);
                decoded.add(null);
            }
        }
    }

    /** A constant that stands as a value or within another. */
    Constant operand(long number, BitRecord user) {
        Constant constant = callee(number, user);
        if (constant instanceof Constant.InlineAsm
                || (constant instanceof Constant.GlobalRef reference
                        && reference.global() instanceof Function function
                        && function.isIntrinsic())) {
            throw user.error("an intrinsic or inline assembly has no address, so it can only be called");
        }
        return constant;
    }

    Constant operand(long number, Type type, BitRecord user) {
        Constant constant = operand(number, user);
        TypeRules.requireType(constant.type(), type, user.position);
        return constant;
    }

    /** Any constant, also one that can only be called. */
    Constant callee(long number, BitRecord user) {
        if (!has(number)) {
            throw user.damaged("there is no constant " + Long.toUnsignedString(number));
        }
        Decoded found = find((int) number);
        if (Thread.holdsLock(this)) {
            parts += found.parts;
            depth = Math.max(depth, found.depth + 1);
        }
        return found.constant;
    }

    private Decoded find(int number) {
        if (number < first) {
            return Objects.requireNonNull(outer).find(number);
        }
        // A record's fields are final, so one that another thread has stored is whole.
        Decoded known = decoded.get(number - first);
        return known != null ? known : decode(number - first);
    }

    private synchronized Decoded decode(int index) {
        BitRecord record = new BitRecord(Objects.requireNonNull(records.get(index)));
        long outerParts = parts;
        int outerDepth = depth;
        parts = 1;
        depth = 0;
        try {
            requireNesting(++nesting, record);
            Constant constant = decoder.decode(record, types.get(index));
            requireNesting(depth, record);
            TypeRules.requireType(constant.type(), types.get(index), record.position);
            if (parts > MOST_PARTS) {
                throw record.error("a constant has more than " + MOST_PARTS + " parts, which is the limit");
            }
            Decoded result = new Decoded(constant, parts, depth);
            decoded.set(index, result);
            return result;
        } finally {
            nesting--;
            parts = outerParts;
            depth = outerDepth;
        }
    }

    private static void requireNesting(int levels, BitRecord record) {
        DeepStack.requireFor(levels);
        if (levels > Limits.NESTING + 1) {
            throw record.error("a constant contains itself, or is nested more than " + Limits.NESTING
                    + " deep, which is the limit");
        }
    }
}
