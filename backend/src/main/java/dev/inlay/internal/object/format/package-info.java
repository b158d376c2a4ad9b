/**
 * The two file formats behind one interface. Sections, symbols, data and instructions enter an {@link Output}, a
 * {@link Fragment} at a time and on any thread; a {@link OutputFormat} joins the fragments into text for GNU as or into a
 * relocatable ELF file. The result depends only on the order in which the fragments are given.
 */
@NullMarked
package dev.inlay.internal.object.format;

import org.jspecify.annotations.NullMarked;
