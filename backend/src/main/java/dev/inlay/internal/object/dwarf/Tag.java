package dev.inlay.internal.object.dwarf;

/** The {@code DW_TAG} numbers in use. */
final class Tag {
    static final int ARRAY = 0x01;
    static final int ENUMERATION = 0x04;
    static final int PARAMETER = 0x05;
    static final int LEXICAL_BLOCK = 0x0b;
    static final int MEMBER = 0x0d;
    static final int POINTER = 0x0f;
    static final int REFERENCE = 0x10;
    static final int COMPILE_UNIT = 0x11;
    static final int STRING = 0x12;
    static final int SUBROUTINE = 0x15;
    static final int UNSPECIFIED_PARAMETERS = 0x18;
    static final int VARIANT = 0x19;
    static final int COMMON_BLOCK = 0x1a;
    static final int INHERITANCE = 0x1c;
    static final int INLINED_SUBROUTINE = 0x1d;
    static final int MODULE = 0x1e;
    static final int MEMBER_POINTER = 0x1f;
    static final int SUBRANGE = 0x21;
    static final int BASE = 0x24;
    static final int ENUMERATOR = 0x28;
    static final int FRIEND = 0x2a;
    static final int SUBPROGRAM = 0x2e;
    static final int TEMPLATE_TYPE = 0x2f;
    static final int TEMPLATE_VALUE = 0x30;
    static final int VARIANT_PART = 0x33;
    static final int VARIABLE = 0x34;
    static final int NAMESPACE = 0x39;
    static final int UNSPECIFIED_TYPE = 0x3b;
    static final int RVALUE_REFERENCE = 0x42;

    private Tag() {}
}
