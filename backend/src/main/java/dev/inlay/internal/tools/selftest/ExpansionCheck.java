package dev.inlay.internal.tools.selftest;

import dev.inlay.dsl.internal.legal.Expansion;
import dev.inlay.dsl.internal.legal.Legality;
import dev.inlay.dsl.internal.legal.Operation;
import dev.inlay.dsl.internal.legal.Plan;
import dev.inlay.internal.machine.Machine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** Checks that each generic expansion which the target uses equals the operation that it replaces. */
final class ExpansionCheck {
    private static final int DRAWS = 300;

    private ExpansionCheck() {}

    static Findings run(Machine machine, List<Long> featureSets, Prover prover) throws IOException {
        Findings findings = new Findings("expansions");
        Random random = new Random(0);
        Set<String> seen = new HashSet<>();
        for (long features : featureSets) {
            Legality legality = new Legality(machine.nativeOps(features));
            for (Operation form : OperationTerms.forms(legality.target())) {
                if (legality.plan(form.op(), form.type(), form.source()) instanceof Plan.Expand plan
                        && seen.add(form + plan.expansion().formula())) {
                    Term term = OperationTerms.onVariables(form, machine.pointer());
                    Claim claim =
                            Claim.of(term, expanded(plan.expansion(), term)).orElseThrow();
                    String label = form + " as '" + plan.expansion().formula() + "'";
                    claim.refute(DRAWS, random, machine.bigEndian())
                            .ifPresent(reason -> findings.fail(form.toString(), label + ": " + reason));
                    prover.ask(form.toString(), label, claim);
                }
            }
        }
        prover.report(findings);
        return findings;
    }

    private static Term expanded(Expansion expansion, Term term) {
        List<Term> values = new ArrayList<>();
        for (Expansion.Step step : expansion.steps()) {
            if (values.size() < Expansion.INPUTS) {
                values.add(term.operand(Math.min(values.size(), term.operands.size() - 1)));
            } else if (step.op().isLeaf()) {
                values.add(Term.constant(step.type(), step.literal()));
            } else {
                values.add(Term.of(
                        step.op(),
                        step.type(),
                        Arrays.stream(step.operands()).mapToObj(values::get).toList()));
            }
        }
        return values.get(expansion.result());
    }
}
