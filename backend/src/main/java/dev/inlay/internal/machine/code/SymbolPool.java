package dev.inlay.internal.machine.code;

import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;
import dev.inlay.internal.support.LongList;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The symbols that one function refers to, with its constant pool and jump tables. */
public final class SymbolPool {
    /** What a symbol names, and so what its index means. */
    public enum Kind {
        /** A global value, by its index in the module. */
        GLOBAL,
        /** A routine or variable of the run-time libraries, by {@link #name}. The module may define it too. */
        LIBRARY,
        /** A read-only constant, with {@link #bytes} aligned to their count rounded up to a power of two. */
        POOL,
        /** A table of 32-bit distances from its own start to each of its {@link #targets}. */
        JUMP_TABLE,
        /** A block of this function. */
        BLOCK,
        /** A {@code blockaddress} of any function; see {@link #blockAddress}. */
        BLOCK_ADDRESS
    }

    private static final Kind[] KINDS = Kind.values();

    private final IntList kinds = new IntList();
    private final IntList indexes = new IntList();
    private final IntList alignments = new IntList();
    private final LongIntMap known = new LongIntMap();
    private final List<String> names = new ArrayList<>();
    private final List<byte[]> pool = new ArrayList<>();
    private final Map<ByteBuffer, Integer> pooled = new HashMap<>();
    private final List<int[]> jumpTables = new ArrayList<>();
    private final LongList addresses = new LongList();
    private final LongIntMap addressIndexes = new LongIntMap();

    public void clear() {
        addresses.clear();
        addressIndexes.clear();
        kinds.clear();
        indexes.clear();
        alignments.clear();
        known.clear();
        names.clear();
        pool.clear();
        pooled.clear();
        jumpTables.clear();
    }

    /** A symbol and an offset in one word, as nodes and operands hold them. */
    public static long reference(int symbol, int offset) {
        return LongIntMap.pair(offset, symbol);
    }

    public static int symbolOf(long reference) {
        return (int) reference;
    }

    public static int offsetOf(long reference) {
        return (int) (reference >> 32);
    }

    public int count() {
        return kinds.size();
    }

    /** The symbol for a global or a block. */
    public int of(Kind kind, int index) {
        long key = LongIntMap.pair(kind.ordinal(), index);
        int symbol = known.get(key, count());
        if (symbol == count()) {
            known.put(key, symbol);
            kinds.add(kind.ordinal());
            indexes.add(index);
            alignments.add(0);
        }
        return symbol;
    }

    /** The symbol for a block's address, by its function's index among the globals and its id in that function. */
    public int blockAddress(int function, int id) {
        long key = LongIntMap.pair(function, id);
        int index = addressIndexes.get(key, addresses.size());
        if (index == addresses.size()) {
            addressIndexes.put(key, index);
            addresses.add(key);
        }
        return of(Kind.BLOCK_ADDRESS, index);
    }

    public int addressedFunction(int blockAddress) {
        return (int) (addresses.get(index(blockAddress)) >> 32);
    }

    public int addressId(int blockAddress) {
        return (int) addresses.get(index(blockAddress));
    }

    public int library(String name) {
        if (!names.contains(name)) {
            names.add(name);
        }
        return of(Kind.LIBRARY, names.indexOf(name));
    }

    /** The symbol of a constant, given in the target's byte order. */
    public int pool(byte[] bytes) {
        Integer index = pooled.putIfAbsent(ByteBuffer.wrap(bytes), pool.size());
        if (index == null) {
            pool.add(bytes);
        }
        return of(Kind.POOL, index == null ? pool.size() - 1 : index);
    }

    public int jumpTable(int[] targets) {
        jumpTables.add(targets);
        return of(Kind.JUMP_TABLE, jumpTables.size() - 1);
    }

    public Kind kind(int symbol) {
        return KINDS[kinds.get(symbol)];
    }

    public int index(int symbol) {
        return indexes.get(symbol);
    }

    /** The alignment that a global states, or 0. */
    public int alignment(int symbol) {
        return alignments.get(symbol);
    }

    public void setAlignment(int symbol, long bytes) {
        alignments.set(symbol, (int) Math.min(bytes, Integer.highestOneBit(Integer.MAX_VALUE)));
    }

    public String name(int library) {
        return names.get(index(library));
    }

    public byte[] bytes(int constant) {
        return pool.get(index(constant));
    }

    /** The table's own array, in which layout redirects entries. */
    public int[] targets(int jumpTable) {
        return jumpTables.get(index(jumpTable));
    }
}
