package dev.inlay.internal.ir.print;

import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.CallingConvention;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.ir.Type;
import java.util.Map;

/** Writes attributes, each after a space. */
final class AttributePrinter {
    private static final long MEMORY_EFFECTS = Attribute.READNONE.mask()
            | Attribute.READONLY.mask()
            | Attribute.WRITEONLY.mask()
            | Attribute.ARGMEMONLY.mask();

    private AttributePrinter() {}

    /** What stands before a callee's name: the convention, the result's attributes and {@code type}. */
    static StringBuilder result(StringBuilder out, Signature signature, Type type) {
        if (signature.convention() != CallingConvention.C) {
            out.append(' ').append(signature.convention().keyword());
        }
        return ofValue(out, signature.result()).append(' ').append(type).append(' ');
    }

    static StringBuilder ofFunction(StringBuilder out, Attributes attributes) {
        if ((attributes.mask() & MEMORY_EFFECTS) != 0) {
            boolean reads = !attributes.has(Attribute.READNONE) && !attributes.has(Attribute.WRITEONLY);
            boolean writes = !attributes.has(Attribute.READNONE) && !attributes.has(Attribute.READONLY);
            out.append(attributes.has(Attribute.ARGMEMONLY) ? " memory(argmem: " : " memory(")
                    .append(reads ? "read" : "")
                    .append(writes ? "write" : "")
                    .append(reads || writes ? ")" : "none)");
        }
        // LLVM takes optnone only with noinline.
        Attributes rest = attributes.keeping(~MEMORY_EFFECTS);
        return ofValue(out, rest.has(Attribute.OPTNONE) ? rest.with(Attribute.NOINLINE) : rest);
    }

    /** The attributes of a parameter or result. */
    static StringBuilder ofValue(StringBuilder out, Attributes attributes) {
        for (Attribute attribute : Attribute.values()) {
            if (attributes.has(attribute) && attribute != Attribute.IMMARG) {
                boolean typed = attribute == Attribute.BYVAL
                        || attribute == Attribute.SRET
                        || attribute == Attribute.ELEMENTTYPE;
                out.append(' ').append(Spelling.keyword(attribute)).append(typed ? "(" + attributes.type() + ")" : "");
            }
        }
        if (attributes.alignment() != 0) {
            out.append(" align ").append(attributes.alignment());
        }
        if (attributes.dereferenceable() != 0) {
            out.append(" dereferenceable(").append(attributes.dereferenceable()).append(')');
        }
        if (attributes.stackAlignment() != 0) {
            out.append(" alignstack(").append(attributes.stackAlignment()).append(')');
        }
        for (Map.Entry<String, String> attribute : attributes.strings().entrySet()) {
            Spelling.string(out.append(' '), attribute.getKey());
            if (!attribute.getValue().isEmpty()) {
                Spelling.string(out.append('='), attribute.getValue());
            }
        }
        return out;
    }
}
