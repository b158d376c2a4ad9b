package dev.inlay.processor.generate;

import dev.inlay.processor.match.Automaton;
import dev.inlay.processor.match.Facts;
import dev.inlay.processor.match.Patterns;
import dev.inlay.processor.model.Description;
import dev.inlay.processor.opcode.Opcodes;
import dev.inlay.processor.term.Expressions;

/** A target with everything derived from its description. */
public record ExpandedTarget(
        Description target,
        Expressions expressions,
        Opcodes opcodes,
        Patterns patterns,
        Automaton automaton,
        Facts facts) {}
