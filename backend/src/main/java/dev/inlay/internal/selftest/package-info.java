/**
 * Checks a built target against the world outside: its assembler and its hardware. A machine enters, and findings that
 * name a record leave. Nothing here runs while a program is compiled.
 */
@NullMarked
package dev.inlay.internal.selftest;

import org.jspecify.annotations.NullMarked;
