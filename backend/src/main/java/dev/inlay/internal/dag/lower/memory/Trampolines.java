package dev.inlay.internal.dag.lower.memory;

import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.code.Access;
import java.util.HexFormat;
import java.util.List;

/** Lowers {@code llvm.init.trampoline}, by storing the code that the target's {@code @Isa} gives. */
public final class Trampolines {
    private static final int HEX_PREFIX = "0x".length();
    private static final String MARK = "mark:";

    private Trampolines() {}

    /** Gives the address after the code, which the instruction cache has yet to see. */
    public static int write(LoweringContext context, Memory memory, int call) {
        List<String> words = context.machine.isa().trampoline();
        if (words.isEmpty()) {
            throw context.error("trampolines are not supported on " + context.machine.name());
        }
        context.function.abi.writesTrampolines = true;
        int start = memory.address(context.body().argument(call, 0));
        long offset = 0;
        for (String declared : words) {
            boolean isMark = declared.startsWith(MARK);
            if (isMark && !context.function.options.marksLandings) {
                continue;
            }
            String word = isMark ? declared.substring(MARK.length()) : declared;
            boolean address = word.equals("function") || word.equals("nest");
            Type type = address ? Type.PTR : context.types().integer((word.length() - HEX_PREFIX) * Byte.SIZE / 2);
            int value = address
                    ? context.values.argument(call, word.equals("nest") ? 2 : 1)
                    : context.constants.integer(
                            type.bits(), HexFormat.fromHexDigitsToLong(word, HEX_PREFIX, word.length()));
            memory.store(type, value, context.offset(start, offset), Access.aligned(1));
            offset += context.layout().storeSize(type);
        }
        return context.offset(start, offset);
    }
}
