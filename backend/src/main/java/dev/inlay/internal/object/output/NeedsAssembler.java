package dev.inlay.internal.object.output;

import dev.inlay.internal.support.Abandoned;

/** Says that a module holds the user's own assembly, so that its object file has to be made from text. */
public final class NeedsAssembler extends Abandoned {}
