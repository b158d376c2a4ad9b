package dev.inlay.bench;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What one process took and printed. GNU time measures its CPU time and its peak memory. */
record Usage(double seconds, double cpuSeconds, double kilobytes, String output) {
    static Usage of(Object... words) throws IOException, InterruptedException {
        Path report = Files.createTempFile("usage", ".txt");
        List<String> command = new ArrayList<>(List.of("time", "-f", "%U %S %M", "-o", report.toString()));
        for (Object word : words) {
            if (word instanceof List<?> several) {
                several.forEach(each -> command.add(each.toString()));
            } else {
                command.add(word.toString());
            }
        }
        try {
            long start = System.nanoTime();
            Process process = new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            if (process.waitFor() != 0) {
                throw new IOException("failed: " + String.join(" ", command));
            }
            double seconds = (System.nanoTime() - start) / 1e9;
            String[] fields = Files.readString(report).strip().split(" ", -1);
            double cpu = Double.parseDouble(fields[0]) + Double.parseDouble(fields[1]);
            return new Usage(seconds, cpu, Double.parseDouble(fields[2]), output);
        } finally {
            Files.delete(report);
        }
    }
}
