package dev.inlay.internal.ir.requests;

import dev.inlay.dsl.Request.Verdict;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.support.CompileError;
import java.util.ArrayList;
import java.util.List;

/**
 * What a triple says after its architecture.
 *
 * @param parts the vendor, system, environment and format, as far as they are given and without their versions
 * @param emulatesThreadLocals whether the system's compilers reach thread-locals through {@code __emutls_get_address}
 */
public record Triple(List<String> parts, boolean emulatesThreadLocals) {
    /** The systems, environments and formats. As in LLVM, an unknown one is a machine without a system. */
    public static final RequestTable TABLE = new RequestTable("", "")
            .honoured(
                    "linux hurd kfreebsd fuchsia freebsd netbsd dragonfly solaris illumos haiku serenity managarm"
                            + " hermit rtems none elf",
                    "the target's standard ABI, with the system's own stack guard")
            .honoured(
                    "android ohos liteos",
                    "likewise; thread-locals are refused, but for Android 29 and later, where they are not emulated")
            .harmless(
                    "gnu gnut64 musl mlibc llvm eabi eabihf gnueabi gnueabihf gnueabit64 gnueabihft64 musleabi"
                            + " musleabihf gnuabi64 muslabi64 gnuf64",
                    "they name the C library, or an ABI that the target's name already decides")
            .refused(
                    "apple darwin macos macosx ios tvos watchos bridgeos driverkit xros visionos macabi simulator"
                            + " windows win32 mingw32 cygwin cygnus msvc itanium coreclr uefi aix zos macho coff xcoff"
                            + " goff wasm spirv dxcontainer wasi wasip1 wasip2 wasip3 emscripten muslwali",
                    "its object files are not ELF")
            .refused(
                    "gnux32 muslx32 gnu_ilp32 gnuabin32 muslabin32 gnuf32 gnusf muslf32 muslsf code16 pauthtest"
                            + " elfiamcu lv2 ps4 ps5 cheriotrtos",
                    "it departs from the target's standard ABI")
            .refused("openbsd", "it has a stack protector and thread-locals of its own")
            .refused(
                    "cuda nvcl amdhsa amdpal mesa3d shadermodel vulkan opencl mtia pixel vertex geometry hull domain"
                            + " compute library raygeneration intersection anyhit closesthit miss callable mesh"
                            + " amplification rootsignature",
                    "it is for accelerators");

    /** What a target's bare name stands for. */
    public static final Triple LINUX = new Triple(List.of("linux"), false);

    private static final int FIRST_ANDROID_WITH_THREAD_LOCALS = 29;

    /** Reads a whole triple, and refuses a system for which the output would be wrong. */
    public static Triple of(String text, int position) {
        List<String> parts = new ArrayList<>();
        boolean emulates = false;
        String[] words = text.split("-", -1);
        for (int index = 1; index < words.length; index++) {
            String word = words[index];
            String part = TABLE.find(word, "") != null ? word : withoutVersion(word);
            RequestTable.Row row = TABLE.find(part, "");
            if (row != null && row.verdict() == Verdict.REFUSED) {
                throw new CompileError(
                        position, "the triple " + Spelling.forMessage(text) + " is not supported: " + row.reason());
            }
            emulates |= part.equals("ohos")
                    || part.equals("liteos")
                    || (part.equals("android") && majorVersion(word, part.length()) < FIRST_ANDROID_WITH_THREAD_LOCALS);
            parts.add(part);
        }
        return new Triple(parts, emulates);
    }

    private static String withoutVersion(String word) {
        int end = word.length();
        while (end > 0 && (Character.isDigit(word.charAt(end - 1)) || word.charAt(end - 1) == '.')) {
            end--;
        }
        return word.substring(0, end);
    }

    private static int majorVersion(String word, int start) {
        int version = 0;
        for (int at = start; at < word.length() && word.charAt(at) != '.' && version < Short.MAX_VALUE; at++) {
            version = version * 10 + Character.digit(word.charAt(at), 10);
        }
        return version;
    }
}
