package dev.inlay.internal.object.output;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.support.ByteSink;
import java.util.List;

/** Fills gaps in code with the fewest instructions that do nothing. */
public final class Nops {
    private Nops() {}

    /** Whatever no instruction fits is misaligned and never runs; it comes first, as zeros. */
    public static void fill(Machine machine, ByteSink out, int count, long features) {
        if (count == 0) {
            return;
        }
        List<byte[]> forms = machine.nops(features);
        int unusable = count % shortest(forms);
        out.fill(0, unusable);
        for (int rest = count - unusable; rest > 0; ) {
            byte[] form = longestWithin(forms, rest);
            out.put(form);
            rest -= form.length;
        }
    }

    private static int shortest(List<byte[]> forms) {
        int shortest = Integer.MAX_VALUE;
        for (byte[] form : forms) {
            shortest = Math.min(shortest, form.length);
        }
        return shortest;
    }

    private static byte[] longestWithin(List<byte[]> forms, int limit) {
        byte[] best = forms.get(0);
        for (byte[] form : forms) {
            if (form.length <= limit && (form.length > best.length || best.length > limit)) {
                best = form;
            }
        }
        return best;
    }
}
