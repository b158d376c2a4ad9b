package dev.inlay.internal.tools.decode;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.object.image.Symbol;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Names the addresses of a linked program by its symbols. */
public final class AddressNames implements Decoder.Names {
    private final NavigableMap<Long, Symbol> symbols = new TreeMap<>(Long::compareUnsigned);

    /** Of several symbols at one address, the largest counts. */
    public void add(long address, Symbol symbol) {
        if (symbol.type != Symbol.Type.THREAD_LOCAL) {
            symbols.merge(address, symbol, (old, next) -> next.size > old.size ? next : old);
        }
    }

    /** What a symbol's value has beyond its address. */
    public static int functionBit(Machine machine, Symbol symbol) {
        return symbol.type == Symbol.Type.FUNCTION ? machine.objectFiles().functionBit() : 0;
    }

    /** The symbol that an address lies in, with its own address; or null. */
    public Map.@Nullable Entry<Long, Symbol> around(long address) {
        Map.Entry<Long, Symbol> below = symbols.floorEntry(address);
        return below != null && Long.compareUnsigned(address - below.getKey(), Math.max(below.getValue().size, 1)) < 0
                ? below
                : null;
    }

    @Override
    public String label(long address) {
        Map.Entry<Long, Symbol> around = around(address);
        return around == null
                ? "0x" + Long.toHexString(address)
                : sum(around.getValue().name, address - around.getKey());
    }

    /** A thread-local is its offset, and what lies in a cell is that cell's address. */
    @Override
    public String symbol(DecodedInstruction.Referent referent) {
        return referent.threadLocal() && !referent.inCell()
                ? Long.toString(referent.number())
                : label(referent.number());
    }

    /** A name as assembly text spells it, with a character for each byte, and an offset. */
    public static String sum(String name, long offset) {
        String spelled = Symbol.isPlain(name)
                ? name
                : '"' + name.replaceAll("[\\\\\"]", "\\\\$0").replaceAll("\\p{Cntrl}", "?") + '"';
        return spelled + (offset > 0 ? "+" : "") + (offset == 0 ? "" : offset);
    }
}
