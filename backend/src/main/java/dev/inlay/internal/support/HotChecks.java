package dev.inlay.internal.support;

/** Stands in for {@code assert} in the hottest accessors, which the JIT inlines only while they are very short. */
final class HotChecks {
    static final boolean ON = HotChecks.class.desiredAssertionStatus();

    private HotChecks() {}
}
