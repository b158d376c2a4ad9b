package dev.inlay.internal.cli;

import org.jspecify.annotations.Nullable;

/** The flags. Each takes one dash or two, and its value after {@code =} or as the next argument. */
enum Flag {
    OUTPUT("o", "FILE", "the output, or - for standard output; by default beside the input"),
    LEVEL("O", "0|1|2|3", "0 compiles fastest, 3 also optimises the IR; by default 2"),
    TRIPLE("mtriple", "TRIPLE", "the target; by default the module's, then the host's"),
    ARCH("march", "NAME", "the target, by name"),
    CPU("mcpu", "NAME", "the processor, or native"),
    FEATURES("mattr", "+A,-B", "features to switch on or off"),
    ABI("target-abi", "NAME", "the ABI, which must be the target's own"),
    FILE_TYPE("filetype", "asm|obj|null", "assembly text, an ELF object or nothing; by default asm"),
    RELOCATION_MODEL("relocation-model", "pic|static|dynamic-no-pic", "by default pic"),
    FRAME_POINTER(
            "frame-pointer",
            "all|non-leaf|non-leaf-no-reserve|reserved|none",
            "for functions that do not say; by default none"),
    CODE_MODEL("code-model", "tiny|small|kernel|medium|large", "refuses to compile unless the code serves this model"),
    DWARF_VERSION("dwarf-version", "2|3|4|5", "sets the module flag"),
    FP_CONTRACT("fp-contract", "fast|on|off", "with off, llvm.fmuladd rounds twice"),
    DISABLE_TAIL_CALLS("disable-tail-calls", "", "make only the tail calls that are guaranteed"),
    STACK_REALIGN("stackrealign", "", "gives each function the attribute"),
    TAIL_CALLS("tailcallopt", "", "guarantee tail calls between fastcc functions"),
    TRAP_FUNCTION("trap-func", "NAME", "the function that a trap calls"),
    FUNCTION_SECTIONS("function-sections", "", "a section for each function"),
    DATA_SECTIONS("data-sections", "", "a section for each variable"),
    THREADS("threads", "N", "by default one for each core"),
    TARGET_PATH("target-path", "JAR", "a jar or folder with more targets; may be repeated"),
    REWRITE_STATEPOINTS("rewrite-statepoints-for-gc", "", "turn calls into statepoints"),
    PLACE_SAFEPOINTS("place-safepoints", "", "poll at function entries and on back edges"),
    ROOTS_IN_REGISTERS("gc-roots-in-registers", "", "let roots stay in preserved registers"),
    VERBOSE("asm-verbose", "", "name each instruction's record in a comment"),
    PRINT_AFTER("print-after", "STAGE,...", "print each function after these stages"),
    SKIP_PASS("skip-pass", "PASS,...", "leave out these passes of -O3"),
    TIME_PASSES("time-passes", "", "print each stage's time"),
    RULE_COVERAGE("rule-coverage", "FILE", "count the uses of records, expansions and library calls"),
    FUNCTION("function", "NAME", "the function to explain"),
    FORMAT("format", "elf|binary|hex", "for link: by default hex for a .hex file, binary for .bin, and else elf"),
    MAP("map", "FILE", "for link: where to write the addresses of sections and symbols"),
    BASE("base", "ADDRESS", "for link, run and disassemble: where the code starts"),
    SECTION_START("section-start", "NAME=ADDRESS", "for link and run: where a section starts; may be repeated"),
    DEFSYM("defsym", "NAME=ADDRESS", "for link and run: a symbol outside the program; may be repeated"),
    ENTRY("entry", "NAME", "for link and run: where the program starts; by default _start"),
    STACK_SIZE("stack-size", "BYTES", "for link and run: by default 16K and 8M"),
    PAGE_SIZE("page-size", "BYTES", "for link: what ELF segments are aligned to; by default 4K"),
    WORD_SIZE("word-size", "BYTES", "for link: the size of a hex file's words; by default 4"),
    TRACE("trace", "", "for run: show each instruction and what it changed"),
    PROFILE("profile", "", "for run: count instructions and costs by function and by record"),
    MAX_STEPS("max-steps", "N", "for run: stop after so many instructions"),
    MAX_MEMORY("max-memory", "BYTES", "for run: by default 256M"),
    ASSEMBLER("assembler", "COMMAND", "for verify-target: the target's assembler, with its flags"),
    LINKER("linker", "COMMAND", "for verify-target: the target's C compiler, with its flags and files"),
    EMULATOR("emulator", "COMMAND", "for verify-target: what runs the target's programs"),
    CHECK("verify-machineinstrs", "", "run Inlay's own checkers between stages"),
    VERSION("version", "", "print the version"),
    HELP("help", "", "print this text");

    private static final int COLUMN = 35;

    final String spelling;

    /** What stands for the value in the help, with {@code |} between fixed choices; empty if it takes none. */
    final String value;

    private final String description;

    Flag(String spelling, String value, String description) {
        this.spelling = spelling;
        this.value = value;
        this.description = description;
    }

    /** The flag that a word without its dashes begins with. Only in {@code -O2} does a value follow at once. */
    static @Nullable Flag startOf(String word) {
        for (Flag flag : values()) {
            if (word.equals(flag.spelling) || word.startsWith(flag.spelling + "=")) {
                return flag;
            }
        }
        return word.startsWith(LEVEL.spelling) ? LEVEL : null;
    }

    boolean isSwitch() {
        return value.isEmpty();
    }

    static String help() {
        StringBuilder text = new StringBuilder("""
                Compiles LLVM IR text to assembly or ELF objects.

                usage: inlay [FLAG...] INPUT...    an input is a file, - for standard input, or @FILE with more arguments
                       inlay explain FILE          show --function NAME at each stage; with -o, as a page
                       inlay verify-target NAME    check a target against its assembler and its hardware
                       inlay link FILE...          join IR and objects into a program, bare bytes or hex
                       inlay run FILE...           link, and run in the simulator
                       inlay disassemble FILE      print the code of an object, a program or bare bytes
                       inlay targets               list the targets
                       inlay stackmaps FILE        print the stack maps of an object or a program

                """);
        for (Flag flag : values()) {
            String joint = flag == OUTPUT ? " " : flag == LEVEL || flag.isSwitch() ? "" : "=";
            String usage = "-" + flag.spelling + joint + flag.value;
            String gap = usage.length() < COLUMN ? " ".repeat(COLUMN - usage.length()) : "\n  " + " ".repeat(COLUMN);
            text.append("  ").append(usage).append(gap).append(flag.description).append('\n');
        }
        return text.toString();
    }
}
