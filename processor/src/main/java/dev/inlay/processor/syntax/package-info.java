/** The little languages inside annotations: strings enter, and trees that remember their positions leave. */
@NullMarked
package dev.inlay.processor.syntax;

import org.jspecify.annotations.NullMarked;
