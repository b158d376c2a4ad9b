package dev.inlay.internal.tools.selftest;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Puts claims to z3, all in one run, and sorts their subjects into those proved and those only tested. */
final class Prover {
    /** The work that z3 may spend on a claim, in its own units. Unlike a time, it gives the same answers on every run. */
    private static final int BUDGET = 2_000_000;

    private static final String SEPARATOR = "next";

    private record Question(String subject, String label, Claim claim) {}

    private final boolean bigEndian;
    private final Optional<String> solver;
    private final List<Question> questions = new ArrayList<>();
    private final Map<String, Boolean> proved = new TreeMap<>();

    /** Without a solver, nothing counts as proved. */
    Prover(Optional<String> solver, boolean bigEndian) {
        this.solver = solver;
        this.bigEndian = bigEndian;
    }

    /** Adds one of a subject's claims. The label opens the message if it is refuted. */
    void ask(String subject, String label, Claim claim) {
        boolean askable = solver.isPresent() && SmtQuery.canState(claim);
        proved.merge(subject, askable, Boolean::logicalAnd);
        if (askable) {
            questions.add(new Question(subject, label, claim));
        }
    }

    void report(Findings findings) throws IOException {
        questions.removeIf(question -> findings.hasFailed(question.subject));
        List<String> answers = questions.isEmpty() ? List.of() : solve();
        for (int index = 0; index < questions.size(); index++) {
            Question question = questions.get(index);
            String answer = index < answers.size() ? answers.get(index).strip() : "";
            proved.merge(question.subject, answer.startsWith("unsat"), Boolean::logicalAnd);
            if (answer.startsWith("sat")) {
                findings.fail(
                        question.subject,
                        question.label + ": z3 refutes it for " + question.claim.term() + inputs(answer));
            }
        }
        proved.keySet().removeIf(findings::hasFailed);
        proved.forEach((subject, certain) -> findings.list(certain ? "proved" : "only tested", subject));
        long count = proved.values().stream().filter(certain -> certain).count();
        findings.summarize(count + " proved, " + (proved.size() - count) + " only tested");
    }

    private List<String> solve() throws IOException {
        StringBuilder script = new StringBuilder("(set-option :rlimit " + BUDGET + ")\n");
        for (Question question : questions) {
            String variables = question.claim.term().parts().stream()
                    .filter(Term::isVariable)
                    .map(Term::toString)
                    .collect(Collectors.joining(" "));
            script.append("(push)\n" + SmtQuery.of(question.claim, bigEndian));
            script.append("(check-sat-using (then (using-params simplify :som true) qfufbv))\n");
            script.append("(get-value (" + variables + "))\n(pop)\n(echo \"" + SEPARATOR + "\")\n");
        }
        try (ScratchFolder workshop = new ScratchFolder()) {
            List<String> command = List.of(solver.orElseThrow(), workshop.write("claims.smt2", script.toString()));
            byte[] output = workshop.run(command, 60 + questions.size()).output();
            return List.of(new String(output, StandardCharsets.UTF_8).split(SEPARATOR + "\\R", -1));
        }
    }

    private static String inputs(String answer) {
        String values = Pattern.compile("\\((\\w+) #x(\\w+)\\)")
                .matcher(answer)
                .results()
                .map(value -> value.group(1) + " = 0x" + value.group(2))
                .collect(Collectors.joining(", "));
        return values.isEmpty() ? "" : " with " + values;
    }
}
