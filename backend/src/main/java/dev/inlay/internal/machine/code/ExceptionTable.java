package dev.inlay.internal.machine.code;

import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;
import java.util.ArrayList;
import java.util.List;

/**
 * What a function's landing pads catch. A pad's <em>clauses</em> are in the order in which they are tried: a positive
 * one is the id of a type to catch, a negative one is a filter's selector, and {@link #CLEANUP} may come last.
 */
public final class ExceptionTable {
    public static final int CLEANUP = 0;

    /** Stands in place of a symbol for the type that matches every exception. */
    public static final int ANY_TYPE = -1;

    private static final int LEB128_BITS = 7;

    private final IntList types = new IntList();
    private final LongIntMap typeIds = new LongIntMap();
    private final IntList filters = new IntList();
    private final List<int[]> clauses = new ArrayList<>();
    private int filterBytes;
    private boolean required;

    public void clear() {
        types.clear();
        typeIds.clear();
        filters.clear();
        clauses.clear();
        filterBytes = 0;
        required = false;
    }

    /** Asks for a table, and so for the personality routine to be called, even if there is no landing pad. */
    public void require() {
        required = true;
    }

    /** Whether the function needs no table. */
    public boolean isEmpty() {
        return clauses.isEmpty() && !required;
    }

    /** The id, from 1, of the type with this symbol. It is the selector that a landing pad gets for that type. */
    public int typeId(int symbol) {
        int id = typeIds.get(symbol, 0);
        if (id == 0) {
            types.add(symbol);
            id = types.size();
            typeIds.put(symbol, id);
        }
        return id;
    }

    public int typeCount() {
        return types.size();
    }

    /** The symbol of the type with this id, or {@link #ANY_TYPE}. */
    public int type(int id) {
        return types.get(id - 1);
    }

    /** Adds a filter, and gives its selector: -1 less its byte offset among the filters. */
    public int addFilter(int[] ids) {
        int selector = -1 - filterBytes;
        for (int id : ids) {
            filters.add(id);
            filterBytes += (Integer.SIZE - 1 - Integer.numberOfLeadingZeros(id)) / LEB128_BITS + 1;
        }
        filters.add(0);
        filterBytes++;
        return selector;
    }

    /** The type ids of all filters, each filter ended by 0, to be written as ULEB128 after the type table. */
    public IntList filters() {
        return filters;
    }

    /** Adds a pad's clauses, and gives the index that {@link Blocks#setLandingPad} takes. */
    public int addClauses(int[] list) {
        clauses.add(list);
        return clauses.size() - 1;
    }

    public int clauseListCount() {
        return clauses.size();
    }

    public int[] clauses(int index) {
        return clauses.get(index);
    }
}
