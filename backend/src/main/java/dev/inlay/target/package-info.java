/** What a target's generated code implements, and what its encoding hooks write to. */
@NullMarked
package dev.inlay.target;

import org.jspecify.annotations.NullMarked;
