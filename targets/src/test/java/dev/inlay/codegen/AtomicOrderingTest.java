package dev.inlay.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.testing.Platform;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AtomicOrderingTest {
    @ParameterizedTest
    @CsvSource({
        "monotonic, amoadd.d",
        "acquire, amoadd.d.aq",
        "release, amoadd.d.rl",
        "acq_rel, amoadd.d.aqrl",
        "seq_cst, amoadd.d.aqrl"
    })
    void anUpdateOrdersWhatItAsksFor(String ordering, String mnemonic) {
        String ir = """
                define i64 @f(ptr %%p, i64 %%v) {
                  %%old = atomicrmw add ptr %%p, i64 %%v %s
                  ret i64 %%old
                }
                """.formatted(ordering);
        byte[] text = Platform.RISCV64.compiler().build().compile("f.ll", ir).bytes();

        assertThat(new String(text, StandardCharsets.UTF_8).split("\\s+", -1)).contains(mnemonic);
    }
}
