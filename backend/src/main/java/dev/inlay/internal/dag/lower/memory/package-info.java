/**
 * Addresses, loads, stores and block transfers. An access of any type becomes accesses of the sizes that the target
 * has, in its byte order, which together touch exactly the bytes of the type.
 */
@NullMarked
package dev.inlay.internal.dag.lower.memory;

import org.jspecify.annotations.NullMarked;
