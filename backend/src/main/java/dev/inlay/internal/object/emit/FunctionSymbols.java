package dev.inlay.internal.object.emit;

import dev.inlay.internal.ir.Function;
import dev.inlay.internal.machine.code.SymbolPool;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.object.output.Output;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Resolves the symbols that one function's code names, and emits the constants and jump tables among them. */
final class FunctionSymbols implements Output.Referents {
    private static final int JUMP_TABLE_ENTRY = 4;

    private final ModuleEmitter emitter;
    private final Function function;
    private final SymbolPool symbols;
    private final Output out;
    private @Nullable Symbol[] referents;

    FunctionSymbols(ModuleEmitter emitter, Function function, SymbolPool symbols, Output out) {
        this.emitter = emitter;
        this.function = function;
        this.symbols = symbols;
        this.out = out;
        referents = new Symbol[symbols.count()];
    }

    @Override
    public Symbol referent(int symbol) {
        if (symbol >= referents.length) {
            // An encoding names a library routine only when it is written.
            referents = Arrays.copyOf(referents, symbols.count());
        }
        Symbol referent = referents[symbol];
        if (referent == null) {
            referent = resolve(symbol);
            referents[symbol] = referent;
        }
        return referent;
    }

    /** Emits what the code has named; a table whose user was removed as dead leaves no trace. */
    void emitTables() {
        for (int symbol = 0; symbol < referents.length; symbol++) {
            Symbol label = referents[symbol];
            if (label != null && symbols.kind(symbol) == SymbolPool.Kind.POOL) {
                constant(label, symbols.bytes(symbol));
            } else if (label != null && symbols.kind(symbol) == SymbolPool.Kind.JUMP_TABLE) {
                jumpTable(label, symbols.targets(symbol));
            }
        }
    }

    private Symbol resolve(int symbol) {
        int index = symbols.index(symbol);
        return switch (symbols.kind(symbol)) {
            case GLOBAL -> emitter.symbols.forCode(index);
            case LIBRARY -> emitter.symbols.library(symbols.name(symbol));
            case POOL -> Symbol.label(function.index(), "constant", index);
            case JUMP_TABLE -> Symbol.label(function.index(), "table", index);
            case BLOCK -> out.labelOf(index);
            case BLOCK_ADDRESS ->
                emitter.symbols.blockAddress(symbols.addressedFunction(symbol), symbols.addressId(symbol));
        };
    }

    private void constant(Symbol label, byte[] bytes) {
        out.enter(emitter.sections.pool(bytes.length));
        out.align(Integer.highestOneBit(Math.max(2 * bytes.length - 1, 1)));
        out.define(label);
        out.bytes(new String(bytes, StandardCharsets.ISO_8859_1));
    }

    private void jumpTable(Symbol label, int[] targets) {
        out.enter(emitter.sections.jumpTables(function));
        out.align(JUMP_TABLE_ENTRY);
        out.define(label);
        for (int target : targets) {
            out.distance(out.labelOf(target), label, 0, JUMP_TABLE_ENTRY);
        }
    }
}
