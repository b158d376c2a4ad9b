package dev.inlay.internal.ir.verify;

import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.TypeRules;
import java.util.Arrays;

/** Matches a function type against the {@linkplain Intrinsic#shape shape} of an intrinsic. */
final class IntrinsicShape {
    static final int MISMATCH = -1;

    private final String overloadClass;

    /** The result, then the parameters. */
    private final String[] slots;

    private final boolean open;
    private final Type function;
    private Type overloaded = Type.VOID;

    IntrinsicShape(Intrinsic intrinsic, Type function) {
        String shape = intrinsic.shape();
        int colon = shape.indexOf(':');
        this.open = shape.endsWith(" ...");
        this.overloadClass = colon < 0 ? "any" : shape.substring(0, colon);
        this.slots = shape.substring(colon < 0 ? 0 : colon + 2, shape.length() - (open ? " ...".length() : 0))
                .split(" ");
        this.function = function;
    }

    /** A bit for each argument that must be a constant, or {@link #MISMATCH}. */
    int match() {
        int parameters = slots.length - 1;
        if (open
                ? function.parameterCount() < parameters
                : function.parameterCount() != parameters || function.isVariadic()) {
            return MISMATCH;
        }
        bindOverloadedType();
        if (!isOfClass(overloaded)) {
            return MISMATCH;
        }
        int constants = 0;
        for (int index = 0; index < slots.length; index++) {
            boolean constant = slots[index].startsWith("#");
            if (!fits(slots[index].substring(constant ? 1 : 0), typeAt(index))) {
                return MISMATCH;
            }
            constants |= constant ? 1 << (index - 1) : 0;
        }
        return constants;
    }

    /** The shape for a message. */
    String describe() {
        String parameters =
                String.join(", ", Arrays.asList(slots).subList(1, slots.length)).replace("#", "");
        String text = slots[0] + " (" + parameters + (open ? ", ...)" : ")");
        return overloadClass.equals("any")
                ? text
                : text + " for any "
                        + overloadClass.replace("vector", " vector").trim() + " type T";
    }

    private Type typeAt(int slot) {
        return slot == 0 ? function.returnType() : function.parameter(slot - 1);
    }

    private void bindOverloadedType() {
        for (int index = 0; index < slots.length; index++) {
            if (slots[index].equals("T")) {
                overloaded = typeAt(index);
            } else if (slots[index].startsWith("{T") && isPair(typeAt(index))) {
                overloaded = typeAt(index).field(0);
            }
        }
    }

    private boolean isOfClass(Type type) {
        if (overloadClass.endsWith("vector") && !type.isVector()) {
            return false;
        }
        return switch (overloadClass) {
            case "int", "intvector" -> type.scalar().isInteger();
            case "float", "floatvector" -> type.scalar().isFloat();
            case "ptr" -> type.scalar().isPointer();
            default -> true;
        };
    }

    private boolean fits(String slot, Type type) {
        if (slot.startsWith("{")) {
            String second = slot.substring(slot.indexOf(',') + 1, slot.length() - 1);
            return isPair(type) && type.field(0) == overloaded && fits(second, type.field(1));
        }
        return switch (slot) {
            case "T" -> type == overloaded;
            case "any" -> true;
            case "lane" -> type == overloaded.scalar();
            case "mask" -> type.scalar() == Type.I1 && TypeRules.sameShape(type, overloaded);
            case "ints" -> type.scalar().isInteger() && TypeRules.sameShape(type, overloaded);
            case "ptrs" -> type.scalar().isPointer() && TypeRules.sameShape(type, overloaded);
            case "int" -> type.isInteger();
            case "ptr" -> type.isPointer();
            default -> slot.equals(type.toString());
        };
    }

    private static boolean isPair(Type type) {
        return type.isStruct() && type.fieldCount() == 2;
    }
}
