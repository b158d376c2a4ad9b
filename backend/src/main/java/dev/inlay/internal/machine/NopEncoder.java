package dev.inlay.internal.machine;

import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.MachineFunction;
import dev.inlay.internal.support.ByteSink;
import java.util.ArrayList;
import java.util.List;

/** Makes the bytes of the instructions that do nothing. */
final class NopEncoder implements CodeSink {
    private final ByteSink encoded = new ByteSink();

    private NopEncoder() {}

    static List<byte[]> encode(Machine machine, List<MachineOpcode> nops, long features) {
        MachineCode code = new MachineCode(new MachineFunction());
        code.function.options.features = features;
        List<byte[]> forms = new ArrayList<>();
        for (MachineOpcode nop : nops) {
            NopEncoder sink = new NopEncoder();
            machine.encode(code, code.create(nop.number()), sink);
            forms.add(sink.encoded.toArray());
        }
        return forms;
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
