package dev.inlay.internal.object.dwarf;

/** The {@code DW_AT} numbers in use. */
final class At {
    static final int LOCATION = 0x02;
    static final int NAME = 0x03;
    static final int BYTE_SIZE = 0x0b;
    static final int BIT_SIZE = 0x0d;
    static final int LINES = 0x10;
    static final int LOW_PC = 0x11;
    static final int HIGH_PC = 0x12;
    static final int LANGUAGE = 0x13;
    static final int DISCRIMINANT = 0x15;
    static final int DISCRIMINANT_VALUE = 0x16;
    static final int IMPORT = 0x18;
    static final int DIRECTORY = 0x1b;
    static final int CONSTANT = 0x1c;
    static final int CONTAINING_TYPE = 0x1d;
    static final int INLINE = 0x20;
    static final int LOWER_BOUND = 0x22;
    static final int PRODUCER = 0x25;
    static final int PROTOTYPED = 0x27;
    static final int UPPER_BOUND = 0x2f;
    static final int ABSTRACT_ORIGIN = 0x31;
    static final int ACCESSIBILITY = 0x32;
    static final int ARTIFICIAL = 0x34;
    static final int CALLING_CONVENTION = 0x36;
    static final int COUNT = 0x37;
    static final int MEMBER_LOCATION = 0x38;
    static final int FILE = 0x3a;
    static final int LINE = 0x3b;
    static final int DECLARATION = 0x3c;
    static final int ENCODING = 0x3e;
    static final int EXTERNAL = 0x3f;
    static final int FRAME_BASE = 0x40;
    static final int FRIEND = 0x41;
    static final int SPECIFICATION = 0x47;
    static final int TYPE = 0x49;
    static final int VIRTUALITY = 0x4c;
    static final int VTABLE_SLOT = 0x4d;
    static final int ALLOCATED = 0x4e;
    static final int ASSOCIATED = 0x4f;
    static final int DATA_LOCATION = 0x50;
    static final int BYTE_STRIDE = 0x51;
    static final int RANGES = 0x55;
    static final int CALL_COLUMN = 0x57;
    static final int CALL_FILE = 0x58;
    static final int CALL_LINE = 0x59;
    static final int EXPLICIT = 0x63;
    static final int OBJECT_POINTER = 0x64;
    static final int MAIN_SUBPROGRAM = 0x6a;
    static final int BIT_OFFSET = 0x6b;
    static final int ENUM_CLASS = 0x6d;
    static final int LINKAGE_NAME = 0x6e;
    static final int REFERENCE = 0x77;
    static final int RVALUE_REFERENCE = 0x78;
    static final int NORETURN = 0x87;
    static final int ALIGNMENT = 0x88;
    static final int EXPORT_SYMBOLS = 0x89;
    static final int DELETED = 0x8a;
    static final int VECTOR = 0x2107;
    static final int TEMPLATE_NAME = 0x2110;

    private At() {}
}
