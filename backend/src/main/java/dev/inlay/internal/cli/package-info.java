/**
 * The command line: flags enter, files and an exit status leave.
 */
@NullMarked
package dev.inlay.internal.cli;

import org.jspecify.annotations.NullMarked;
