package dev.inlay.internal.tools.selftest;

import dev.inlay.dsl.internal.table.Origin;
import java.io.IOException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Random;
import java.util.Set;

/**
 * Checks that what each rule emits means what it matches. A rule's constants are sampled, since its conditions are
 * Java; a proof holds for all values of the registers at some of those samples.
 */
final class RuleCheck {
    private static final int ROUNDS = 96;
    private static final int DERIVED_ROUNDS = 8;
    private static final int PROVED_ROUNDS = 4;
    private static final int DRAWS = 384;
    private static final int LEAST_DRAWS = 6;

    private final Catalog catalog;
    private final Prover prover;
    private final Findings findings = new Findings("rules");
    private final Random random = new Random(0);

    private RuleCheck(Catalog catalog, Prover prover) {
        this.catalog = catalog;
        this.prover = prover;
    }

    static Findings run(Catalog catalog, Prover prover) throws IOException {
        RuleCheck check = new RuleCheck(catalog, prover);
        catalog.roots.stream().filter(entry -> entry.origin.rule()).forEach(check::check);
        prover.report(check.findings);
        return check.findings;
    }

    private void check(Catalog.Entry entry) {
        Origin origin = entry.origin;
        int rounds = Math.max(
                entry.optionCount(), entry.constants.isEmpty() ? 1 : origin.derived() ? DERIVED_ROUNDS : ROUNDS);
        int draws = origin.derived() ? LEAST_DRAWS : Math.max(LEAST_DRAWS, DRAWS / rounds);
        Set<String> seen = new HashSet<>();
        for (int round = 0; round < rounds && !findings.hasFailed(origin.record()); round++) {
            Optional<Trial> trial = TrialBuilder.build(catalog, entry, round);
            if (trial.isEmpty() || !seen.add(trial.get().term().toString())) {
                continue;
            }
            Optional<Claim> claim = Composition.claimOf(catalog, trial.get());
            if (claim.isEmpty()) {
                findings.list("left to the run of instructions", origin.record());
                continue;
            }
            String label = origin.variant() + " (" + origin.file() + ")";
            claim.get()
                    .refute(draws, random, catalog.machine.bigEndian())
                    .ifPresent(reason -> findings.fail(origin.record(), label + ": " + reason));
            if (!origin.derived() && seen.size() <= PROVED_ROUNDS) {
                prover.ask(origin.record(), label, claim.get());
            }
        }
    }
}
