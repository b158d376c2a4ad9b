package dev.inlay.internal.object.output;

import dev.inlay.internal.machine.CodeSink;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.MachineFunction;
import dev.inlay.internal.support.ByteSink;
import java.util.ArrayList;
import java.util.List;

/** Fills gaps in code with the fewest instructions that do nothing. */
public final class Nops implements CodeSink {
    private final Machine machine;
    private final ByteSink encoded = new ByteSink();
    private final List<byte[]> forms = new ArrayList<>();
    private long features;

    public Nops(Machine machine) {
        this.machine = machine;
    }

    /** Whatever no instruction fits is misaligned and never runs; it comes first, as zeros. */
    public void fill(ByteSink out, int count, long features) {
        if (count == 0) {
            return;
        }
        if (forms.isEmpty() || features != this.features) {
            encodeForms(features);
        }
        int unusable = count % shortest();
        out.fill(0, unusable);
        for (int rest = count - unusable; rest > 0; ) {
            byte[] form = longestWithin(rest);
            out.put(form);
            rest -= form.length;
        }
    }

    private void encodeForms(long features) {
        this.features = features;
        forms.clear();
        MachineCode code = new MachineCode(new MachineFunction());
        code.function.options.features = features;
        for (MachineOpcode nop : machine.nops(features)) {
            encoded.clear();
            machine.encode(code, code.create(nop.number()), this);
            forms.add(encoded.toArray());
        }
    }

    private int shortest() {
        int shortest = Integer.MAX_VALUE;
        for (byte[] form : forms) {
            shortest = Math.min(shortest, form.length);
        }
        return shortest;
    }

    private byte[] longestWithin(int limit) {
        byte[] best = forms.get(0);
        for (byte[] form : forms) {
            if (form.length <= limit && (form.length > best.length || best.length > limit)) {
                best = form;
            }
        }
        return best;
    }

    @Override
    public ByteSink bytes() {
        return encoded;
    }

    @Override
    public int offsetOf(int block) {
        throw new IllegalStateException("a nop names a block");
    }

    @Override
    public void relocate(int offset, int type, int symbol, long addend) {
        throw new IllegalStateException("a nop names a symbol");
    }
}
