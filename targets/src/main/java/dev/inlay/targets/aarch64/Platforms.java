package dev.inlay.targets.aarch64;

import dev.inlay.dsl.Platform;

/** The systems that keep the stack protector's guard with the thread. */
@Platform(systems = "android", guardOffset = 40)
@Platform(systems = "fuchsia", guardOffset = -16)
public record Platforms() {}
