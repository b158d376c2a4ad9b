package dev.inlay.internal.object.binary;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.object.dwarf.Leb128;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.output.Output;
import dev.inlay.internal.support.ByteSink;
import java.util.Map;

/** Writes the build attributes, by which a linker refuses objects of different ABIs. An assembler makes its own. */
final class AttributeSection {
    private static final int VERSION = 'A';
    private static final int WHOLE_FILE = 1;

    private AttributeSection() {}

    static void write(Machine machine, Output out) {
        ByteSink tags = new ByteSink();
        for (Map.Entry<String, String> attribute :
                machine.platform().attributes().entrySet()) {
            Leb128.putUnsigned(tags, Integer.parseInt(attribute.getKey()));
            Leb128.putUnsigned(tags, Integer.parseInt(attribute.getValue()));
        }
        if (tags.size() == 0) {
            return;
        }
        String vendor = machine.objectFiles().attributeVendor().concat("\0");
        int scopeBytes = 1 + Integer.BYTES + tags.size();
        out.enter(new Section(machine.objectFiles().attributeSection(), Section.Kind.ATTRIBUTES, 0, 0, null));
        out.word(VERSION, 1);
        out.word(Integer.BYTES + vendor.length() + scopeBytes, Integer.BYTES);
        out.bytes(vendor);
        out.word(WHOLE_FILE, 1);
        out.word(scopeBytes, Integer.BYTES);
        out.bytes(tags);
    }
}
