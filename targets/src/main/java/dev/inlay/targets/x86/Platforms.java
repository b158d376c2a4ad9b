package dev.inlay.targets.x86;

import static dev.inlay.dsl.Platform.LongDouble.EXTENDED;

import dev.inlay.dsl.Platform;

/** The systems differ in where they keep the stack protector's guard, and Android has no 80-bit {@code long double}. */
@Platform(systems = "android", guardOffset = 40)
@Platform(systems = "linux hurd kfreebsd", longDouble = EXTENDED, guardOffset = 40)
@Platform(systems = "fuchsia", longDouble = EXTENDED, guardOffset = 16)
@Platform(longDouble = EXTENDED)
public record Platforms() {}
