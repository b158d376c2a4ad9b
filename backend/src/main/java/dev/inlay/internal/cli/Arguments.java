package dev.inlay.internal.cli;

import dev.inlay.api.Inlay;
import java.io.File;
import java.io.IOException;
import java.io.StreamTokenizer;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * A command line, read. Whatever is wrong with it is a {@link Refusal}. Loading a library for this would take a tenth
 * of a small compile.
 */
final class Arguments {
    /** Names a file with one argument on each line, as Bazel writes them. */
    private static final String LINES_FILE = "--flagfile=";

    private final Environment environment;
    private final List<String> operands = new ArrayList<>();
    private final List<String> flagWords = new ArrayList<>();
    private final Map<Flag, List<String>> settings = new HashMap<>();

    Arguments(List<String> given, Environment environment) {
        this.environment = environment;
        List<String> words = new ArrayList<>();
        for (String word : given) {
            if (word.startsWith("@") && !endsInFunctionFlag(words)) {
                words.addAll(wordsOf(textOf(word.substring(1))));
            } else if (word.startsWith(LINES_FILE)) {
                words.addAll(textOf(word.substring(LINES_FILE.length())).lines().toList());
            } else {
                words.add(word);
            }
        }
        for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
            String word = rest.next();
            if (word.equals("--")) {
                while (rest.hasNext()) {
                    operands.add(rest.next());
                }
            } else if (word.startsWith("-") && !word.equals(FileAccess.STANDARD)) {
                readFlag(word, rest);
            } else {
                operands.add(word);
            }
        }
    }

    private String textOf(String file) {
        return new String(FileAccess.read(file, environment), StandardCharsets.UTF_8).replace("\uFEFF", "");
    }

    /** What follows {@code --function} is a name, even if it starts as a response file does. */
    private static boolean endsInFunctionFlag(List<String> words) {
        String last = words.isEmpty() ? "" : words.get(words.size() - 1);
        return last.equals("--" + Flag.FUNCTION.spelling) || last.equals("-" + Flag.FUNCTION.spelling);
    }

    private void readFlag(String word, Iterator<String> rest) {
        flagWords.add(word);
        String text = word.substring(word.startsWith("--") ? 2 : 1);
        Flag flag = Flag.startOf(text);
        if (flag == null) {
            flagWords.addAll(LlcFlags.skip(word, text, rest));
            return;
        }
        String tail = text.substring(flag.spelling.length());
        String value = tail.startsWith("=") ? tail.substring(1) : tail;
        if (tail.isEmpty() && !flag.isSwitch()) {
            if (!rest.hasNext()) {
                throw Refusal.usage(word + " needs a value: " + flag.value);
            }
            value = rest.next();
            flagWords.add(value);
        }
        if (flag.isSwitch() && (value.equals("false") || value.equals("0"))) {
            settings.remove(flag);
        } else if (flag.isSwitch() && !List.of("", "true", "1").contains(value)) {
            throw Refusal.usage("-" + flag.spelling + " takes true or false, not '" + value + "'");
        } else {
            settings.putIfAbsent(flag, new ArrayList<>());
            values(flag).add(value);
        }
    }

    /** The words of a response file or a command: separated by white space, unless in quotes. */
    private static List<String> wordsOf(String text) {
        StreamTokenizer tokens = new StreamTokenizer(new StringReader(text));
        tokens.resetSyntax();
        tokens.wordChars('!', 0xFF);
        tokens.whitespaceChars(0, ' ');
        tokens.quoteChar('"');
        tokens.quoteChar('\'');
        List<String> words = new ArrayList<>();
        try {
            while (tokens.nextToken() != StreamTokenizer.TT_EOF) {
                words.add(tokens.sval);
            }
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return words;
    }

    /** The subcommand, if any, and the inputs. */
    List<String> operands() {
        return operands;
    }

    /** The one operand that a subcommand takes. */
    String soleOperand(String what) {
        if (operands().size() != 2) {
            throw Refusal.usage(operands().get(0) + " takes " + what);
        }
        return operands().get(1);
    }

    boolean has(Flag flag) {
        return settings.containsKey(flag);
    }

    List<String> values(Flag flag) {
        return settings.getOrDefault(flag, List.of());
    }

    /** The last value given for a flag. */
    String value(Flag flag, String absent) {
        List<String> values = values(flag);
        if (values.isEmpty()) {
            return absent;
        }
        String value = values.get(values.size() - 1);
        if (flag.value.contains("|") && !List.of(flag.value.split("\\|")).contains(value)) {
            throw Refusal.usage("-" + flag.spelling + " takes " + flag.value + ", not '" + value + "'");
        }
        return value;
    }

    /** The words of a flag's last value. */
    String[] command(Flag flag) {
        return wordsOf(value(flag, "")).toArray(new String[0]);
    }

    /** The flags as they were given. */
    String flags() {
        return String.join(" ", flagWords);
    }

    String triple() {
        return value(Flag.ARCH, value(Flag.TRIPLE, ""));
    }

    boolean wantsObject() {
        return value(Flag.FILE_TYPE, "asm").equals("obj");
    }

    boolean wantsOutput() {
        return !value(Flag.FILE_TYPE, "asm").equals("null");
    }

    int threads() {
        String count = value(Flag.THREADS, Integer.toString(Runtime.getRuntime().availableProcessors()));
        try {
            return Integer.parseInt(count);
        } catch (NumberFormatException malformed) {
            throw Refusal.usage("-threads takes a number, not '" + count + "'");
        }
    }

    /** Sees the built-in targets and those of {@code --target-path}. */
    ClassLoader targetLoader() {
        List<URL> places = new ArrayList<>();
        for (String path : values(Flag.TARGET_PATH)) {
            File place = environment.resolve(path).toFile();
            if (!place.exists()) {
                throw Refusal.input("cannot find the target path " + path);
            }
            try {
                places.add(place.toURI().toURL());
            } catch (MalformedURLException impossible) {
                throw new UncheckedIOException(impossible);
            }
        }
        ClassLoader own = Arguments.class.getClassLoader();
        return places.isEmpty() ? own : new URLClassLoader(places.toArray(new URL[0]), own);
    }

    /** The compiler that the flags ask for, with a number of threads for each module. */
    Inlay compiler(int threads) {
        Inlay.Builder builder = compiler().threads(threads).toolPath(environment.searchPath());
        if (has(Flag.TARGET_PATH)) {
            // What lies there may change between commands.
            return builder.build();
        }
        Map<Flag, List<String>> options = new HashMap<>(settings);
        options.remove(Flag.OUTPUT);
        return environment.compiler(List.of(options, threads, environment.searchPath()), builder);
    }

    Inlay.Builder compiler() {
        try {
            Inlay.Builder builder = Inlay.builder()
                    .target(triple())
                    .cpu(value(Flag.CPU, ""))
                    .features(String.join(",", values(Flag.FEATURES)))
                    .abi(value(Flag.ABI, ""))
                    .optimization(Integer.parseInt(value(Flag.LEVEL, "2")))
                    .output(wantsObject() ? Inlay.Output.OBJECT : Inlay.Output.ASSEMBLY)
                    .functionSections(has(Flag.FUNCTION_SECTIONS))
                    .dataSections(has(Flag.DATA_SECTIONS))
                    .threads(threads())
                    .targetLoader(targetLoader())
                    .rewriteStatepoints(has(Flag.REWRITE_STATEPOINTS))
                    .placeSafepoints(has(Flag.PLACE_SAFEPOINTS))
                    .rootsInRegisters(has(Flag.ROOTS_IN_REGISTERS))
                    .verboseAssembly(has(Flag.VERBOSE))
                    .timeStages(has(Flag.TIME_PASSES))
                    .countRecords(has(Flag.RULE_COVERAGE))
                    .checkers(has(Flag.CHECK));
            if (has(Flag.RELOCATION_MODEL)) {
                builder.positionIndependent(value(Flag.RELOCATION_MODEL, "").equals("pic"));
            }
            addRequests(builder);
            for (String stages : values(Flag.PRINT_AFTER)) {
                for (String stage : stages.split(",")) {
                    builder.printAfter(stage);
                }
            }
            for (String passes : values(Flag.SKIP_PASS)) {
                for (String pass : passes.split(",")) {
                    builder.skipPass(pass);
                }
            }
            return builder;
        } catch (IllegalArgumentException outOfRange) {
            throw Refusal.usage(String.valueOf(outOfRange.getMessage()));
        }
    }

    /** These flags say what an attribute or a module flag says, so that one table decides both. */
    private void addRequests(Inlay.Builder builder) {
        for (Flag flag : List.of(Flag.FRAME_POINTER, Flag.FP_CONTRACT)) {
            if (has(flag)) {
                builder.functionAttribute(flag.spelling, value(flag, ""));
            }
        }
        for (Flag flag : List.of(Flag.DISABLE_TAIL_CALLS, Flag.STACK_REALIGN, Flag.TAIL_CALLS)) {
            if (has(flag)) {
                builder.functionAttribute(flag.spelling, "true");
            }
        }
        if (has(Flag.TRAP_FUNCTION)) {
            builder.functionAttribute("trap-func-name", value(Flag.TRAP_FUNCTION, ""));
        }
        if (has(Flag.DWARF_VERSION)) {
            builder.moduleFlag("Dwarf Version", value(Flag.DWARF_VERSION, ""));
        }
        if (has(Flag.CODE_MODEL)) {
            int number = List.of(Flag.CODE_MODEL.value.split("\\|")).indexOf(value(Flag.CODE_MODEL, ""));
            builder.moduleFlag("Code Model", Integer.toString(number));
        }
    }
}
