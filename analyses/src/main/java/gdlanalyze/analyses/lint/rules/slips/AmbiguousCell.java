package gdlanalyze.analyses.lint.rules.slips;

import gdlanalyze.analyses.check.inquiry.Family;
import gdlanalyze.analyses.check.inquiry.Inquiry;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.analyses.lint.Places;
import gdlanalyze.analyses.lint.PlayContext;
import gdlanalyze.analyses.lint.PlayRule;
import gdlanalyze.analyses.lint.sample.PlaySample;
import gdlanalyze.analyses.lint.sample.Shift;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.circuit.Schedule;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Places that each start with one value, and are written as if they kept one, can hold two. */
public final class AmbiguousCell implements PlayRule {

    public static final Check RULE = new Check("ambiguous-cell", Check.Group.SLIP);

    private static final double RARE = 0.02;

    @Override
    public Check rule() {
        return RULE;
    }

    @Override
    public void check(LintContext context, PlayContext played, Consumer<Finding> report) {
        Inquiry inquiry = played.inquiry().orElse(null);
        if (inquiry == null) {
            played.leaveUnfinished(this);
            checkSample(context, played, report);
            return;
        }
        Circuit circuit = inquiry.circuit();
        List<Family> all =
                Family.all(circuit).stream().filter(Family::startsSingle).toList();
        int[] crowded = all.stream().mapToInt(family -> family.crowded(circuit)).toArray();
        double[] rates = rates(inquiry, crowded, played.budget(Share.SUSPICION));
        // A name that is single-valued in another argument, such as a piece's place, is not meant to be so in this one.
        int[] suspects = IntStream.range(0, all.size())
                .filter(i -> IntStream.range(0, all.size())
                        .noneMatch(j -> all.get(j).name().equals(all.get(i).name()) && rates[j] < rates[i]))
                .filter(i -> all.get(i).startsFull()
                        && rates[i] > 0
                        && (rates[i] < RARE || all.get(i).isBoard()))
                .toArray();
        Map<Integer, Play> plays =
                inquiry.find(Arrays.stream(suspects).map(i -> crowded[i]).toArray(), played.budget(Share.SLIP));
        if (plays.size() < suspects.length) {
            played.leaveUnfinished(this);
        }
        plays.forEach((i, play) -> played.replay(play)
                .flatMap(witness -> describe(all.get(suspects[i]), witness, context, played))
                .ifPresent(report));
    }

    private void checkSample(LintContext context, PlayContext played, Consumer<Finding> report) {
        PlaySample sample = played.sample(this);
        for (Family family : sample.steadiest()) {
            List<Shift> shifts = sample.shifts(family);
            boolean isBoard = family.isBoard()
                    && shifts.stream().anyMatch(Shift::replaces)
                    && shifts.stream().noneMatch(Shift::empties);
            sample.first(family, shift -> isBoard && shift.crowds())
                    .flatMap(shift -> played.replay(shift.move().play()))
                    .flatMap(witness -> describe(family, witness, context, played))
                    .ifPresent(report);
        }
    }

    /** The share of random states in which each literal is true. */
    private static double[] rates(Inquiry inquiry, int[] literals, Budget budget) {
        double[] hits = new double[literals.length];
        long[] states = {1};
        Schedule schedule = Schedule.of(inquiry.circuit().gates(), literals);
        if (literals.length > 0) {
            inquiry.sample(
                    (lanes, all, moves) -> {
                        long work = lanes.run(schedule);
                        states[0] += BitParallelEvaluator.LANES;
                        for (int i = 0; i < literals.length * BitParallelEvaluator.WORDS; i++) {
                            hits[i / BitParallelEvaluator.WORDS] += Long.bitCount(lanes.get(
                                    literals[i / BitParallelEvaluator.WORDS], i % BitParallelEvaluator.WORDS));
                        }
                        return work;
                    },
                    budget);
        }
        return Arrays.stream(hits).map(count -> count / states[0]).toArray();
    }

    private static Optional<Finding> describe(
            Family family, WitnessValidator.Witness witness, LintContext context, PlayContext played) {
        Map<List<Term>, Struct> held = new HashMap<>();
        for (Struct fluent : witness.lastState()) {
            Struct other =
                    fluent.signature().equals(family.name()) ? held.putIfAbsent(family.placeOf(fluent), fluent) : null;
            if (other != null) {
                played.blame(family.name());
                Places places = new Places(played);
                return Optional.of(Finding.of(RULE.warning(
                                places.ruleSetting(other, witness),
                                context.sheet().spell(other) + " and "
                                        + context.sheet().spell(fluent) + " are both true " + Places.when(witness)
                                        + ", though every " + context.quote(fluent.name()) + " starts with one value"))
                        .also(places.ruleSetting(fluent, witness), "this rule gives the other")
                        .shownBy(witness));
            }
        }
        return Optional.empty();
    }
}
