package dev.inlay.internal.support;

/** Ends an attempt to compile a module, through no fault of the input or of Inlay. Whoever began the attempt catches it. */
public abstract class Abandoned extends RuntimeException {
    protected Abandoned() {
        super(null, null, false, false);
    }
}
