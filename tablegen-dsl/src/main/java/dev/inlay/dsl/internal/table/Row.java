package dev.inlay.dsl.internal.table;

/** A part of a table. */
public interface Row {
    void write(RowWriter out);
}
