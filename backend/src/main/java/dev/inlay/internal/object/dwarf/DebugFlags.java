package dev.inlay.internal.object.dwarf;

import dev.inlay.internal.ir.MetadataNode;

/** The bits of a metadata node's {@code flags}, and of a subprogram's {@code spFlags}. */
final class DebugFlags {
    static final int DECLARATION = 1 << 2;
    static final int VIRTUAL = 1 << 5;
    static final int ARTIFICIAL = 1 << 6;
    static final int EXPLICIT = 1 << 7;
    static final int PROTOTYPED = 1 << 8;
    static final int OBJECT_POINTER = 1 << 10;
    static final int VECTOR = 1 << 11;
    static final int STATIC_MEMBER = 1 << 12;
    static final int LVALUE_REFERENCE = 1 << 13;
    static final int RVALUE_REFERENCE = 1 << 14;
    static final int EXPORT_SYMBOLS = 1 << 15;
    static final int BIT_FIELD = 1 << 19;
    static final int NORETURN = 1 << 20;
    static final int PASS_BY_VALUE = 1 << 22;
    static final int PASS_BY_REFERENCE = 1 << 23;
    static final int ENUM_CLASS = 1 << 24;

    static final int VIRTUALITY = 3;
    static final int LOCAL = 1 << 2;
    static final int DEFINITION = 1 << 3;
    static final int MAIN = 1 << 8;
    static final int DELETED = 1 << 9;

    private DebugFlags() {}

    static boolean has(MetadataNode node, int flag) {
        return (node.integer("flags") & flag) != 0;
    }

    /** LLVM counts private, protected and public from 1 up, and DWARF from 3 down. */
    static int accessibility(MetadataNode node) {
        return -(int) node.integer("flags") & 3;
    }
}
