package dev.inlay.debug;

import dev.inlay.testing.Platform;
import java.util.Locale;

/** A target whose programs gdb can run here, with its flags for Clang and the command that links them. */
enum DebugTarget {
    /** Without the shared C library, gdb cannot find a thread's storage. */
    X86_64("--target=x86_64-linux-gnu", "x86_64-linux-gnu-gcc"),
    AARCH64("--target=aarch64-linux-gnu", "aarch64-linux-gnu-gcc -static"),
    ARM("--target=thumbv7-linux-gnueabihf -mfpu=vfpv3-d16", "arm-linux-gnueabihf-gcc -static"),
    RISCV64("--target=riscv64-linux-gnu", "riscv64-linux-gnu-gcc -static"),
    RISCV32(
            "--target=riscv32-linux-gnu -march=rv32imac -mabi=ilp32",
            "riscv64-unknown-elf-gcc -march=rv32imac -mabi=ilp32 -nostdlib -Wl,--no-relax start-riscv32.s");

    final String clangFlags;
    final String linker;

    DebugTarget(String clangFlags, String linker) {
        this.clangFlags = clangFlags;
        this.linker = linker;
    }

    static DebugTarget host() {
        return valueOf(Platform.host().name());
    }

    String emulator() {
        return "qemu-" + name().toLowerCase(Locale.ROOT);
    }
}
