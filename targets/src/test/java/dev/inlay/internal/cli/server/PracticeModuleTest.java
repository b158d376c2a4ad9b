package dev.inlay.internal.cli.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.api.Inlay;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class PracticeModuleTest {
    @Test
    void theModulesCompile() throws IOException {
        PracticeModule modules = new PracticeModule();
        Inlay inlay = Inlay.builder().output(Inlay.Output.OBJECT).checkers(true).build();
        for (int round = 0; round < 3; round++) {
            assertThat(inlay.compile("practice.ll", modules.next()).diagnostics())
                    .isEmpty();
        }
    }
}
