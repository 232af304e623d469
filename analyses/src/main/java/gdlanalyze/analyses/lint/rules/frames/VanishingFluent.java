package gdlanalyze.analyses.lint.rules.frames;

import gdlanalyze.analyses.check.inquiry.Family;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.analyses.lint.PlayContext;
import gdlanalyze.analyses.lint.PlayRule;
import gdlanalyze.analyses.lint.sample.PlaySample;
import gdlanalyze.analyses.lint.sample.Shift;
import gdlanalyze.analyses.lint.sample.Transcript;
import gdlanalyze.analyses.model.machine.Playout;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Unifier;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A place that starts with a value, and in which values come and go, is left with none for good. Its frame rule is missing or too narrow. */
public final class VanishingFluent implements PlayRule {
    public static final Check RULE = new Check("vanishing-fluent", Check.Group.SLIP);

    /** A role, and the name of its move. */
    private record Act(int role, Signature move) {}

    @Override
    public Check rule() {
        return RULE;
    }

    @Override
    public void check(LintContext context, PlayContext played, Consumer<Finding> report) {
        // Epilog keeps each fluent until a rule takes it away.
        if (context.sheet().dialect() == Dialect.EPILOG) {
            return;
        }
        PlaySample sample = played.sample(this);
        for (Family family : sample.steadiest()) {
            Optional<Shift> loss = firstLoss(sample, family, new FluentRules(context, family.name()).counts(family));
            Optional<Act> act = loss.flatMap(shift -> alwaysLosing(sample, family, shift));
            if (loss.isPresent() && (act.isPresent() || family.isBoard()) && played.blame(family.name())) {
                describe(loss.get(), act, context, played).ifPresent(report);
            }
        }
    }

    /** Leaves out what looks meant: a place that is filled again or was never in use, a last value, and the end of a phase. */
    private static Optional<Shift> firstLoss(PlaySample sample, Family family, boolean counts) {
        List<Shift> shifts = sample.shifts(family);
        if (shifts.stream().noneMatch(Shift::vanishes)
                || shifts.stream().anyMatch(shift -> shift.before().isEmpty())) {
            return Optional.empty();
        }
        List<Shift> orderly = shifts.stream().filter(Shift::replaces).toList();
        Set<List<Term>> used = orderly.stream().map(Shift::place).collect(Collectors.toSet());
        Set<List<Term>> passing = orderly.stream()
                .map(shift -> family.valueOf(shift.before().get(0)))
                .collect(Collectors.toSet());
        Map<Struct, Boolean> kept = new HashMap<>();
        Predicate<Shift> isInUse =
                shift -> used.contains(shift.place()) || !Collections.disjoint(shift.place(), sample.roles());
        // A stock may be lost before any move can change it, and a turn has no last value.
        Predicate<Struct> couldGoOn = lost -> orderly.isEmpty()
                ? counts
                : passing.contains(family.valueOf(lost))
                        || sample.roles().containsAll(family.valueOf(lost))
                        || kept.computeIfAbsent(lost, fluent -> sample.moves().anyMatch(move -> move.keeps(fluent)));
        return sample.first(
                family,
                shift -> shift.vanishes()
                        && (isInUse.test(shift)
                                || (orderly.isEmpty() && family.places().size() == 1))
                        && couldGoOn.test(shift.before().get(0))
                        && !endsAPhase(sample, family, shift.move()));
    }

    private static boolean endsAPhase(PlaySample sample, Family family, Transcript.Move move) {
        Set<Signature> left =
                move.after().state().stream().map(Struct::signature).collect(Collectors.toSet());
        return sample.steadiest().stream()
                .map(Family::name)
                .anyMatch(name -> !name.equals(family.name())
                        && !left.contains(name)
                        && move.lost().stream()
                                .anyMatch(lost -> lost.signature().equals(name)));
    }

    /** A part of the joint move with which the place loses its value in all sampled play. That of a role in the place's name comes first. */
    private static Optional<Act> alwaysLosing(PlaySample sample, Family family, Shift loss) {
        List<Struct> joint = loss.move().before().joint();
        Struct place = family.pattern(loss.before().get(0));
        Predicate<Playout.Step> holds =
                step -> step.state().stream().anyMatch(fluent -> Unifier.mayOverlap(place, fluent));
        return IntStream.range(0, joint.size())
                .mapToObj(role -> new Act(role, joint.get(role).signature()))
                .sorted(Comparator.comparing(
                        act -> !loss.place().contains(sample.roles().get(act.role()))))
                .filter(act -> sample.moves()
                        .filter(move -> move.before()
                                .joint()
                                .get(act.role())
                                .signature()
                                .equals(act.move()))
                        .noneMatch(move -> holds.test(move.after())))
                .findFirst();
    }

    private static Optional<Finding> describe(Shift loss, Optional<Act> act, LintContext context, PlayContext played) {
        Struct lost = loss.before().get(0);
        String when = act.map(made -> ", when "
                        + context.sheet().spell(played.game().roles().get(made.role())) + " does "
                        + context.sheet().spell(loss.move().before().joint().get(made.role())))
                .orElse("");
        return played.replay(loss.move().play())
                .map(witness -> Finding.of(
                                RULE.warning(
                                        new FluentRules(context, lost.signature())
                                                .placeOfFrame(lost)
                                                .orElse(Span.START),
                                        context.sheet().spell(lost) + " vanishes in move "
                                                + loss.move().number() + when
                                                + ": no rule keeps it or gives another value, and in random play none came back"))
                        .shownBy(witness));
    }
}
