package dev.inlay.internal.util;

/** Stands in for {@code assert} in the hottest accessors, which the JIT inlines only while they are very short. */
final class Checks {
    static final boolean ON = Checks.class.desiredAssertionStatus();

    private Checks() {}
}
