package dev.inlay.internal.ir.print;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Spelling;
import org.jspecify.annotations.Nullable;

/** The printed names of a body's values and blocks: the source's, with all others numbered afresh in order. */
final class Names {
    private final String[] values;
    private final String[] blocks;
    private int nextNumber;

    Names(Body body) {
        values = new String[body.valueCount()];
        blocks = new String[body.blockCount()];
        for (int parameter = 0; parameter < body.parameterCount(); parameter++) {
            values[parameter] = choose(body.name(parameter));
        }
        for (int block = 0; block < blocks.length; block++) {
            int id = body.addressId(block);
            blocks[block] = id == Body.NONE
                    ? choose(body.label(block))
                    : Spelling.name("", body.function().addressedBlocks().get(id));
            for (int at = body.first(block); at != Body.NONE; at = body.next(at)) {
                if (!body.type(at).isVoid()) {
                    values[at] = choose(body.name(at));
                }
            }
        }
    }

    String value(int value) {
        return values[value] != null ? values[value] : "<removed>";
    }

    String block(int block) {
        return blocks[block];
    }

    private String choose(@Nullable String given) {
        return given == null || Character.isDigit(given.charAt(0)) ? Integer.toString(nextNumber++) : given;
    }
}
