package dev.inlay.internal.tools.simulate;

/** What stops a simulated program before it exits. */
public final class SimulationFault extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final boolean unsupported;

    SimulationFault(String message) {
        this(message, false);
    }

    SimulationFault(String message, boolean unsupported) {
        super(message, null, false, false);
        this.unsupported = unsupported;
    }

    /** Whether the records say too little to go on, so that the program may well be right. */
    public boolean isUnsupported() {
        return unsupported;
    }
}
