package gdlanalyze.analyses.lint.cause;

import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.edit.WrittenRule;
import gdlanalyze.analyses.lint.rules.dead.UnusedRelation;
import gdlanalyze.analyses.lint.rules.play.BrokenClaim;
import gdlanalyze.analyses.lint.rules.slips.DuplicateRule;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Form;
import gdlanalyze.datalog.gdl.Severity;
import gdlanalyze.datalog.gdl.spec.Claim;
import gdlanalyze.datalog.lang.Span;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A finding, as something that an edit may cure.
 *
 * @param fault present if a play can show it
 * @param rule the position of the rule that it stands at, unless that is in the spec
 */
public record Symptom(Finding finding, Optional<Fault> fault, Optional<Claim> claim, OptionalInt rule) {
    /** Empty for a finding that stands at its cause already. */
    static Optional<Symptom> of(Finding finding, List<Form> forms, Optional<Version> version) {
        Check check = finding.check();
        Span span = finding.diagnostic().span();
        Optional<Claim> claim = version.filter(unused -> check.equals(BrokenClaim.RULE))
                .flatMap(both -> both.claims().stream()
                        .filter(one -> one.span().equals(span)
                                || both.game().graph().rulesOf(one.atom().signature()).stream()
                                        .anyMatch(rule -> rule.origin().equals(span)))
                        .findFirst());
        Optional<Fault> fault = claim.map(Fault::of)
                .or(() -> Optional.of(check).filter(Fault.CHECKS::containsValue).map(Fault::of));
        OptionalInt rule = WrittenRule.indexAt(forms, span);
        boolean wanted = fault.isPresent()
                || check.group() == Check.Group.BROKEN_PLAY
                || (finding.isFatal() && !isBeyond(forms, span))
                || (rule.isPresent()
                        && finding.diagnostic().severity() != Severity.NOTE
                        && (check.group() == Check.Group.DEAD_CODE
                                || finding.witness().isPresent()
                                || check.equals(DuplicateRule.RULE)));
        return wanted ? Optional.of(new Symptom(finding, fault, claim, rule)) : Optional.empty();
    }

    /** An error in the text of a spec has no cause in the game. */
    private static boolean isBeyond(List<Form> forms, Span span) {
        return !forms.isEmpty()
                && span.line() > forms.get(forms.size() - 1).span().endLine();
    }

    /** A play that shows it, and that another version can be made to follow. */
    Optional<Play> play() {
        return finding.witness().map(WitnessValidator.Witness::play).filter(unused -> !is(Claim.Kind.EXPECT));
    }

    boolean is(Claim.Kind kind) {
        return claim.isPresent() && claim.get().kind() == kind;
    }

    /** Whether the text alone says if an edit cures it. */
    boolean isOfText() {
        return finding.check().equals(DuplicateRule.RULE) || finding.check().equals(UnusedRelation.RULE);
    }
}
