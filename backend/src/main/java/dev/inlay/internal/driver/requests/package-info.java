/**
 * Decides what a module and its functions ask of one target. Names enter: of processors, features, attributes and
 * flags. Each function's options leave, with the warnings; whatever the output would not do is refused by name.
 */
@NullMarked
package dev.inlay.internal.driver.requests;

import org.jspecify.annotations.NullMarked;
