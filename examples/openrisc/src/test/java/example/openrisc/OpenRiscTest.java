package example.openrisc;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.inlay.api.TargetVerifier;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class OpenRiscTest {
    @Test
    void everyRecordDoesWhatItSays() {
        TargetVerifier.Report report = TargetVerifier.of("or1k")
                .linker(Path.of("runtime/cc").toAbsolutePath().toString())
                .verify();
        assertTrue(report.passed(), report.text());
    }
}
