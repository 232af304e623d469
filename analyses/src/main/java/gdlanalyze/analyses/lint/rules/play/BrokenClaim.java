package gdlanalyze.analyses.lint.rules.play;

import gdlanalyze.analyses.check.claim.ClaimVerdict;
import gdlanalyze.analyses.infer.query.Provenance;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintRule;
import gdlanalyze.analyses.lint.Places;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.spec.Claim;

/** A claim of the spec is violated. */
public final class BrokenClaim implements LintRule {
    public static final Check RULE = new Check("broken-claim", Check.Group.BROKEN_PLAY);

    @Override
    public Check rule() {
        return RULE;
    }

    /** The finding for a violated claim. */
    public static Finding describe(ClaimVerdict verdict, boolean ofMove, Provenance.Explanation why) {
        Claim claim = verdict.claim();
        int moves = verdict.witness().map(witness -> witness.play().length()).orElse(0);
        String when = moves == 0 ? "at the start" : ofMove ? "in move " + moves : "after " + Places.moves(moves);
        String message = "'" + claim.spelled() + "' "
                + switch (claim.kind()) {
                    case NEVER ->
                        "should never be true, but is " + when
                                + (why.detail().isEmpty() ? "" : ", with " + why.detail());
                    case SOMETIMES -> "should be true sometimes, but no play makes it so";
                    case INEVITABLE ->
                        "should be inevitable, but a play ends " + (moves == 0 ? when : "after " + Places.moves(moves))
                                + " without it";
                    case EXPECT ->
                        verdict.fault()
                                .map(fault -> "fails at move " + (moves + 1) + ": " + fault)
                                .orElse("fails: " + (why.detail().isEmpty() ? "its body" : why.detail())
                                        + " does not hold " + when);
                };
        Finding finding = Finding.of(RULE.error(why.rule().orElse(claim.span()), message));

        return verdict.witness().map(finding::shownBy).orElse(finding);
    }
}
