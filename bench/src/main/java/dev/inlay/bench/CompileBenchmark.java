package dev.inlay.bench;

import dev.inlay.api.Inlay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** From IR text in memory to an object's bytes, on one thread. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 6, time = 5)
@Measurement(iterations = 5, time = 1)
@Fork(value = 1, jvmArgsAppend = "-XX:+UseSerialGC")
public class CompileBenchmark {
    @Param("")
    public String module = "";

    @Param("2")
    public int level;

    private Inlay inlay = compiler().build();
    private byte[] text = new byte[0];

    static Inlay.Builder compiler() {
        return Inlay.builder().output(Inlay.Output.OBJECT).threads(1);
    }

    @Setup
    public void read() throws IOException {
        inlay = compiler().optimization(level).build();
        text = Files.readAllBytes(Path.of(module));
    }

    @Benchmark
    public byte[] compile() {
        return inlay.compile(module, text).bytes();
    }
}
