package dev.inlay.internal.driver.requests;

import dev.inlay.internal.machine.code.RegisterSet;
import java.util.List;
import java.util.Set;

/**
 * What a processor and a list of features come to.
 *
 * @param features a bit for each of the target's {@code @Feature}s
 * @param names the processor, and the features that are switched on by name
 * @param reserved the registers that the code must leave alone
 * @param warnings about the names that the target does not know
 */
record Subtarget(long features, Set<String> names, RegisterSet reserved, List<String> warnings) {}
