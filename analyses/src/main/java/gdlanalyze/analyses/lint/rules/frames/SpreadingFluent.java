package gdlanalyze.analyses.lint.rules.frames;

import gdlanalyze.analyses.check.inquiry.Family;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.analyses.lint.Places;
import gdlanalyze.analyses.lint.PlayContext;
import gdlanalyze.analyses.lint.PlayRule;
import gdlanalyze.analyses.lint.sample.PlaySample;
import gdlanalyze.analyses.lint.sample.Shift;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A thing that is single at the start, and is written as if it moved, is in two places. Its frame rule is too wide. */
public final class SpreadingFluent implements PlayRule {
    public static final Check RULE = new Check("spreading-fluent", Check.Group.SLIP);

    @Override
    public Check rule() {
        return RULE;
    }

    @Override
    public void check(LintContext context, PlayContext played, Consumer<Finding> report) {
        PlaySample sample = played.sample(this);
        for (Family family : sample.steadiest()) {
            sample.first(family, Shift::crowds)
                    .filter(shift ->
                            isMeantToMove(family, sample.shifts(family), context) && played.blame(family.name()))
                    .flatMap(shift -> describe(shift, context, played))
                    .ifPresent(report);
        }
    }

    /** Boards are left to {@code ambiguous-cell}. A place that is emptied, or goes back to one value, holds a set. */
    private static boolean isMeantToMove(Family family, List<Shift> shifts, LintContext context) {
        if (family.isBoard() || shifts.stream().anyMatch(Shift::empties)) {
            return false;
        }
        long moves = shifts.stream().filter(Shift::replaces).count();
        return moves > shifts.stream().filter(Shift::crowds).count()
                || (shifts.stream()
                                .allMatch(shift ->
                                        !shift.crowds() || shift.after().size() == 2)
                        && new FluentRules(context, family.name()).stepsFromItself(family));
    }

    private static Optional<Finding> describe(Shift shift, LintContext context, PlayContext played) {
        Struct one = shift.after().get(0);
        Struct other = shift.after().get(1);
        return played.replay(shift.move().play()).map(witness -> {
            Places places = new Places(played);
            Span giving = places.ruleSetting(one, witness);
            Span second = places.ruleSetting(other, witness);
            Finding finding = Finding.of(RULE.warning(
                            giving,
                            context.sheet().spell(one) + " and "
                                    + context.sheet().spell(other) + " are both true " + Places.when(witness)
                                    + ", though there is one such " + context.quote(one.name())
                                    + " at the start, and it seems meant to move"))
                    .shownBy(witness);
            return second.equals(giving) ? finding : finding.also(second, "this rule gives the other");
        });
    }
}
