package dev.inlay.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.RunnerException;

/** Prints the tables of {@code docs/performance.md}. Its argument is the project's folder. */
public final class Tables {
    private static final List<String> FLAGS = List.of("-O2", "-relocation-model=pic", "-filetype=obj");
    private static final List<String> LARGE = List.of("javascript.c", "json.cpp", "images.c");
    private static final String HOST = System.getProperty("os.arch").replace("amd64", "x86_64");
    private static final String LLC = System.getProperty("llc", "llc");
    private static final int RUNS = 3;
    private static final int COPIES = 4;
    private static final Duration PRACTICE = Duration.ofSeconds(4);

    /** The least of each figure over some runs, in the order of the table's columns; and what the program printed. */
    private record Sample(double[] figures, String output) {
        Sample best(Sample other) {
            double[] least = new double[figures.length];
            Arrays.setAll(least, index -> Math.min(figures[index], other.figures[index]));
            return new Sample(least, output);
        }
    }

    private final String inlay;
    private final Path work;
    private final List<Program> programs;

    private Tables(Path project) throws IOException {
        inlay = project.resolve("inlay").toString();
        work = Files.createDirectories(project.resolve("bench/target/programs"));
        try (Stream<Path> sources = Files.list(project.resolve("bench/programs"))) {
            programs = sources.sorted().map(Program::new).toList();
        }
    }

    public static void main(String[] arguments)
            throws IOException, InterruptedException, ExecutionException, RunnerException {
        Tables tables = new Tables(Path.of(arguments[0]));
        tables.oneFile();
        tables.sizeOn("aarch64");
        tables.sizeOn("riscv64");
        tables.manyFiles();
        tables.resident();
        List<String> large = new ArrayList<>();
        for (Program program : tables.programs) {
            if (LARGE.contains(program.name())) {
                large.add(program.ir(HOST, tables.work).toString());
            }
        }
        Comparison.main(large.toArray(String[]::new));
    }

    private void oneFile() throws IOException, InterruptedException {
        System.out.println("| Program | IR, MB | `llc`, s | Compile time | Its CPU time | Memory | Run time | Size |");
        System.out.println("| --- ".repeat(8) + "|");
        List<double[]> rows = new ArrayList<>();
        for (Program program : programs) {
            Sample ours = sample(inlay, program);
            Sample theirs = sample(LLC, program);
            for (int run = 1; run < RUNS; run++) {
                ours = ours.best(sample(inlay, program));
                theirs = theirs.best(sample(LLC, program));
            }
            if (!ours.output.equals(theirs.output)) {
                throw new IllegalStateException("the two builds of " + program.name() + " print different results");
            }
            double[] ratios = ours.figures.clone();
            for (int index = 0; index < ratios.length; index++) {
                ratios[index] /= theirs.figures[index];
            }
            rows.add(ratios);
            double megabytes = Files.size(program.ir(HOST, work)) / 1e6;
            printRow("| `%s` | %.1f | %.2f".formatted(program.name(), megabytes, theirs.figures[0]), ratios);
        }
        double[] means = new double[rows.get(0).length];
        Arrays.setAll(
                means,
                column -> geometricMean(rows.stream().map(row -> row[column]).toList()));
        printRow("| Geometric mean | |", means);
    }

    private Sample sample(String compiler, Program program) throws IOException, InterruptedException {
        Path object = work.resolve("sample.o");
        Usage compiling = Usage.of(compiler, FLAGS, program.ir(HOST, work), "-o", object);
        Usage running = Usage.of(program.link(object));
        double[] figures = {
            compiling.seconds(), compiling.cpuSeconds(), compiling.kilobytes(), running.cpuSeconds(), codeBytes(object)
        };
        return new Sample(figures, running.output());
    }

    private void sizeOn(String architecture) throws IOException, InterruptedException {
        Path object = work.resolve("sample.o");
        // llc checks the module's ABI against the flags alone.
        List<String> features = architecture.equals("riscv64") ? List.of("-mattr=+m,+a,+f,+d") : List.of();
        List<Double> ratios = new ArrayList<>();
        for (Program program : programs) {
            if (!program.isRust()) {
                Usage.of(inlay, FLAGS, features, program.ir(architecture, work), "-o", object);
                double ours = codeBytes(object);
                Usage.of(LLC, FLAGS, features, program.ir(architecture, work), "-o", object);
                ratios.add(ours / codeBytes(object));
            }
        }
        System.out.printf("Code size on %s: %.2f%n", architecture, geometricMean(ratios));
    }

    /** One call of Inlay, beside llc on every core. */
    private void manyFiles() throws IOException, InterruptedException, ExecutionException {
        List<Path> files = new ArrayList<>();
        List<Callable<Usage>> calls = new ArrayList<>();
        for (int copy = 0; copy < COPIES; copy++) {
            for (Program program : programs) {
                Path file = work.resolve(program.name() + "." + copy + ".ll");
                files.add(Files.copy(program.ir(HOST, work), file, StandardCopyOption.REPLACE_EXISTING));
                calls.add(() -> Usage.of(LLC, FLAGS, file));
            }
        }
        double ours = Usage.of(inlay, FLAGS, files).seconds();
        ExecutorService cores =
                Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
        long start = System.nanoTime();
        try {
            for (Future<Usage> call : cores.invokeAll(calls)) {
                call.get();
            }
        } finally {
            cores.shutdown();
        }
        double theirs = (System.nanoTime() - start) / 1e9;
        System.out.printf("%d files in one call: %.1f s, %.2f of llc's time%n", files.size(), ours, ours / theirs);
    }

    /** One process for each file, through a server of its own that has finished its practice. */
    private void resident() throws IOException, InterruptedException {
        List<String> client =
                List.of("env", "INLAY_SERVER_DIR=" + work.resolve("server").toAbsolutePath(), inlay);
        Path object = work.resolve("sample.o");
        List<Double> ratios = new ArrayList<>();
        Usage.of(client, "server", "start");
        try {
            Thread.sleep(PRACTICE.toMillis());
            for (Program program : programs) {
                double ours = Double.MAX_VALUE;
                double theirs = Double.MAX_VALUE;
                for (int run = 0; run < RUNS; run++) {
                    ours = Math.min(
                            ours,
                            Usage.of(client, FLAGS, program.ir(HOST, work), "-o", object)
                                    .seconds());
                    theirs = Math.min(
                            theirs,
                            Usage.of(LLC, FLAGS, program.ir(HOST, work), "-o", object)
                                    .seconds());
                }
                ratios.add(ours / theirs);
            }
        } finally {
            Usage.of(client, "server", "stop");
        }
        System.out.printf(
                "Through the server: %.2f, and at worst %.2f%n", geometricMean(ratios), Collections.max(ratios));
    }

    private static double codeBytes(Path object) throws IOException, InterruptedException {
        return Usage.of("size", "-A", object)
                .output()
                .lines()
                .filter(line -> line.startsWith(".text"))
                .mapToLong(line -> Long.parseLong(line.split("\\s+", -1)[1]))
                .sum();
    }

    private static double geometricMean(List<Double> values) {
        return Math.exp(values.stream().mapToDouble(Math::log).average().orElseThrow());
    }

    private static void printRow(String start, double[] figures) {
        StringBuilder row = new StringBuilder(start);
        for (double figure : figures) {
            row.append(" | %.2f".formatted(figure));
        }
        System.out.println(row.append(" |"));
    }
}
