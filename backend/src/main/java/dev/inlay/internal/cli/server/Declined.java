package dev.inlay.internal.cli.server;

/** Says that the client must run its command directly. */
final class Declined extends RuntimeException {
    Declined() {
        super(null, null, false, false);
    }
}
