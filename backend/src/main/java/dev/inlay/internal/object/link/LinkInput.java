package dev.inlay.internal.object.link;

import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.object.image.Fixup;
import dev.inlay.internal.object.image.Image;
import dev.inlay.internal.object.image.ImageSection;
import dev.inlay.internal.object.image.Symbol;

/**
 * One module to link.
 *
 * @param name what errors and maps call it
 * @param onDemand whether it is a library: only the sections that others refer to are kept, and its symbols give way
 */
public record LinkInput(String name, Image image, boolean onDemand) {
    /** Names a place for a message: the input, and the function or variable around it. */
    String describe(Fixup fixup) {
        ImageSection section = fixup.chunk().home();
        for (Symbol symbol : image.symbols()) {
            long distance = fixup.offset() - symbol.sectionOffset();
            if (symbol.chunk != null && symbol.chunk.home() == section && distance >= 0 && distance < symbol.size) {
                return name + ": in " + Spelling.forMessage(symbol.name);
            }
        }
        return name + ": in the section "
                + Spelling.forMessage(section.section().name());
    }
}
