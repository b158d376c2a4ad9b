package dev.inlay.processor.rewrite;

import dev.inlay.processor.rewrite.Rewrite.Sort;
import dev.inlay.processor.syntax.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A rewrite whose terms have type variables, with what those must satisfy for the rule to apply. */
final class TypedRewrite {
    /** The type of a comparison's result. */
    static final int TRUTH = 0;

    static final int I32 = 1;

    /** A part of the pattern or of the result. One that stands in both is the same object. */
    static final class Term {
        final Expr source;
        final List<Term> operands;
        final int type;
        final boolean isMatched;

        Term(Expr source, List<Term> operands, int type, boolean isMatched) {
            this.source = source;
            this.operands = operands;
            this.type = type;
            this.isMatched = isMatched;
        }

        /** The operation and the words after its dots. */
        List<String> words() {
            return ((Expr.Call) source).callee().parts();
        }

        List<String> flags() {
            return words().stream()
                    .filter(List.of("nsw", "nuw", "exact", "nneg")::contains)
                    .toList();
        }
    }

    /** Two type variables. */
    record Pair(int first, int second) {}

    final Rewrite rule;
    final Term pattern;
    final Term result;

    /** The terms of the pattern by their spelling. */
    final Map<String, Term> matched = new HashMap<>();

    /** The types that a cast of the pattern, and of the result, converts between: the narrower first. */
    final List<Pair> matchedCasts = new ArrayList<>();

    final List<Pair> builtCasts = new ArrayList<>();

    private final RewriteReader reader;
    private final List<Integer> parents = new ArrayList<>(List.of(TRUTH, I32));
    private final List<Integer> matchedClasses = new ArrayList<>();

    TypedRewrite(Rewrite rule, RewriteReader reader) {
        this.rule = rule;
        this.reader = reader;
        pattern = term(rule.pattern(), true);
        for (int type = 0; type < parents.size(); type++) {
            matchedClasses.add(classOf(type));
        }
        result = term(rule.result(), false);
        unify(pattern.type, result.type);
    }

    /** The representative of the type variables that the whole rule makes equal to one. */
    int classOf(int type) {
        return parents.get(type) == type ? type : classOf(parents.get(type));
    }

    /** As {@link #classOf}, but by the pattern alone. */
    int matchedClassOf(int type) {
        return matchedClasses.get(type);
    }

    int typeCount() {
        return parents.size();
    }

    /** The term of the pattern that a condition names. */
    Term named(Expr name) {
        Term term = matched.get(RewriteReader.spell(name));
        if (term == null) {
            throw new IllegalArgumentException(rule.name() + ": the pattern has no " + RewriteReader.spell(name));
        }
        return term;
    }

    private Term term(Expr source, boolean matching) {
        boolean isOperation =
                source instanceof Expr.Call call && !reader.isWord(call.callee().first());
        boolean isValue = source instanceof Expr.Name name && Sort.of(name.first()) == Sort.VALUE;
        // The result may give a constant or a cast of the pattern another type.
        boolean isCast = isOperation && operationOf((Expr.Call) source).matches("sext|zext|trunc");
        boolean isShared = matching ? !(source instanceof Expr.Literal) : isValue || (isOperation && !isCast);
        if (isShared && (matched.containsKey(RewriteReader.spell(source)) || (isValue && !matching))) {
            return named(source);
        }
        List<Term> operands = !isOperation
                ? List.of()
                : ((Expr.Call) source)
                        .arguments().stream()
                                .map(argument -> term(argument, matching))
                                .toList();
        parents.add(parents.size());
        Term term = new Term(source, operands, parents.size() - 1, matching);
        if (isOperation) {
            constrain(term);
        }
        if (isShared && matching) {
            matched.put(RewriteReader.spell(source), term);
        }
        return term;
    }

    /** The members of a family are typed alike, so any will do. */
    private String operationOf(Expr.Call call) {
        return call.callee().first().equals("op")
                ? rule.family().get(0)
                : call.callee().first();
    }

    private void constrain(Term term) {
        String op = operationOf((Expr.Call) term.source);
        int first = term.operands.get(0).type;
        List<Pair> casts = term.isMatched ? matchedCasts : builtCasts;
        switch (op) {
            case "sext", "zext" -> casts.add(new Pair(first, term.type));
            case "trunc" -> casts.add(new Pair(term.type, first));
            case "number" -> unify(first, TRUTH);
            case "not" -> unify(term.type, TRUTH);
            case "select" -> {
                unify(first, TRUTH);
                term.operands.stream().skip(1).forEach(choice -> unify(choice.type, term.type));
            }
            default -> {
                term.operands.forEach(operand -> unify(operand.type, first));
                unify(term.type, reader.families.get("comparisons").contains(op) ? TRUTH : first);
            }
        }
        if (term.words().contains("i32")) {
            unify(term.type, I32);
        }
    }

    private void unify(int one, int other) {
        int first = classOf(one);
        int second = classOf(other);
        parents.set(Math.max(first, second), Math.min(first, second));
    }
}
