/** Shows a target to its author. An expanded target enters; one self-contained page and a listing to diff leave. */
@NullMarked
package dev.inlay.processor.report;

import org.jspecify.annotations.NullMarked;
