package dev.inlay.internal.object.emit;

import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.settings.ProtectionSettings;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.output.Output;

/** Says which protections a module's code has. A program gets one only if all its objects say so. */
final class PropertyNote {
    private static final String OWNER = "GNU\0";
    private static final int PROPERTIES = 5;

    private PropertyNote() {}

    static void write(IrModule module, Machine machine, Output out) {
        ProtectionSettings protections = machine.protections();
        int bits = 0;
        for (int bit = 0; bit < protections.propertyBits().size(); bit++) {
            bits |= module.intFlag(protections.propertyBits().get(bit), 0) != 0 ? 1 << bit : 0;
        }
        if (bits == 0) {
            return;
        }
        int padding = machine.pointer().bytes() - Integer.BYTES;
        out.enter(new Section(".note.gnu.property", Section.Kind.NOTE, Section.ALLOCATE, 0, null));
        out.align(machine.pointer().bytes());
        out.word(OWNER.length(), Integer.BYTES);
        out.word(3 * Integer.BYTES + padding, Integer.BYTES);
        out.word(PROPERTIES, Integer.BYTES);
        out.bytes(OWNER);
        out.word(Integer.toUnsignedLong(protections.property()), Integer.BYTES);
        out.word(Integer.BYTES, Integer.BYTES);
        out.word(bits, Integer.BYTES);
        out.zeros(padding);
    }
}
