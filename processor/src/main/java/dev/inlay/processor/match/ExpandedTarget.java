package dev.inlay.processor.match;

import dev.inlay.processor.model.Description;
import dev.inlay.processor.opcode.Opcodes;
import dev.inlay.processor.pattern.Inheritance;
import dev.inlay.processor.syntax.Problems;
import dev.inlay.processor.term.Expressions;

/** A target with everything derived from its description. */
public record ExpandedTarget(
        Description target,
        Expressions expressions,
        Opcodes opcodes,
        Patterns patterns,
        Automaton automaton,
        Facts facts) {
    /** Expands every record that it can, and notes the faults of the others. */
    public static ExpandedTarget of(Description target, Problems problems) {
        Inheritance.prune(target);
        Expressions expressions = new Expressions();
        Opcodes opcodes = new Opcodes(target, expressions, problems);
        Patterns patterns = new Patterns(target, opcodes, problems);
        Facts facts = new Facts(target, expressions, opcodes, patterns);
        return new ExpandedTarget(target, expressions, opcodes, patterns, new Automaton(patterns.goals()), facts);
    }
}
