/** The output that prints text for GNU as, and the way from that text to an object where a module needs one. */
@NullMarked
package dev.inlay.internal.object.text;

import org.jspecify.annotations.NullMarked;
