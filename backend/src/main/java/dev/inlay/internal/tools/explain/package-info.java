/**
 * Follows one function through the pipeline, and shows each stage and each choice of the selector as text or as a page.
 * It only watches: the code that it shows is the code that a plain compilation makes.
 */
@NullMarked
package dev.inlay.internal.tools.explain;

import org.jspecify.annotations.NullMarked;
