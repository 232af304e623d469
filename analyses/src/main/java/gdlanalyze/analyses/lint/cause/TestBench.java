package gdlanalyze.analyses.lint.cause;

import gdlanalyze.analyses.check.inquiry.Family;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.lint.edit.Clue;
import gdlanalyze.analyses.lint.edit.Clues;
import gdlanalyze.analyses.lint.edit.Edit;
import gdlanalyze.analyses.lint.edit.EditSpace;
import gdlanalyze.analyses.lint.edit.Patcher;
import gdlanalyze.analyses.lint.edit.WrittenRule;
import gdlanalyze.analyses.lint.rules.dead.UnusedRelation;
import gdlanalyze.analyses.lint.rules.play.EndlessPlay;
import gdlanalyze.analyses.lint.rules.slips.DuplicateRule;
import gdlanalyze.analyses.lint.sample.Shift;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.work.Lazy;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.spec.Claim;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The test plays of one game: the witnesses of its symptoms, some random plays, and the counterexamples met since. */
public final class TestBench {
    private static final int MAX_PLAYS = 48;

    private final Patcher patcher;
    private final List<WrittenRule> rules;
    private final Version.Reader reader;
    private final List<Symptom> symptoms;
    private final long seed;
    private final List<Play> guides = new ArrayList<>();
    private final int witnesses;
    private final List<Run> guided = new ArrayList<>();
    private final List<Run> random = new ArrayList<>();
    private final Set<Fault> known = new HashSet<>();
    private final Lazy<Behaviour> before = new Lazy<>(() -> new Behaviour(baseline()));
    private final IdentityHashMap<Symptom, Family> watched = new IdentityHashMap<>();
    private int plays;

    TestBench(Patcher patcher, List<WrittenRule> rules, Version.Reader reader, List<Symptom> symptoms, long seed) {
        this.patcher = patcher;
        this.rules = rules;
        this.reader = reader;
        this.symptoms = symptoms;
        this.seed = seed;
        symptoms.stream().flatMap(symptom -> symptom.play().stream()).distinct().forEach(guides::add);
        symptoms.forEach(symptom -> symptom.fault().ifPresent(known::add));
        this.witnesses = guides.size();
    }

    /** Plays the game as it is: the witnesses, and random plays of about so many moves together. An invalid game has none. */
    void calibrate(Optional<Referee> original, int moves) {
        plays = original.isPresent() ? 0 : MAX_PLAYS / 4;
        original.ifPresent(referee -> Attempt.run(() -> {
            guides.forEach(guide -> guided.add(referee.run(guide, seed)));
            // A game that ends too early may be much longer once it is mended.
            for (int made = 0; made < moves && plays < Math.min(MAX_PLAYS, moves / 6); plays++) {
                random.add(referee.run(Play.of(List.of()), seed + 1 + plays));
                made += random.get(plays).transcript().length();
            }
        }));
    }

    List<Run> baseline() {
        return Stream.concat(guided.stream(), random.stream()).toList();
    }

    /** A slip is cured only once no place of the family that it upsets is left empty, or crowded. */
    void watch(Symptom symptom, Family family) {
        watched.put(symptom, family);
    }

    /** Every later trial must pass this play too. */
    public void addCounterexample(Play play) {
        if (!guides.contains(play)) {
            guides.add(play);
        }
    }

    /** Whether a trial was before the latest counterexample. */
    public boolean isStale(Trial trial) {
        return trial.guidesPassed() < guides.size();
    }

    /** Plays an edited game, until it has shown every fault of the original again. Empty if it is not valid, or too slow for the budget. */
    public Optional<Trial> tryOut(EditSpace.Candidate candidate, Budget budget) {
        Edit edit = candidate.edit();
        return Attempt.of(() -> {
                    String text = patcher.apply(edit);
                    return reader.read(text, budget)
                            .map(version -> play(candidate, text, new Referee(version, budget)));
                })
                .result()
                .flatMap(trial -> trial);
    }

    private Trial play(EditSpace.Candidate candidate, String text, Referee referee) {
        Set<Fault> faults = referee.expectations();
        List<Run> runs = new ArrayList<>();
        int all = guides.size() + plays;
        while (runs.size() < all && (runs.size() < witnesses || known.isEmpty() || !faults.containsAll(known))) {
            int at = runs.size();
            Run run = at < guides.size()
                    ? referee.run(guides.get(at), seed)
                    : referee.run(Play.of(List.of()), seed + 1 + at - guides.size());
            runs.add(renumbered(run, candidate.edit()));
            faults.addAll(run.faults());
            // Taking the ending away is no cure for what is wrong with it.
            if (run.isCutShort() && baseline().stream().noneMatch(Run::isCutShort)) {
                faults.addAll(known);
                faults.add(Fault.of(EndlessPlay.RULE));
            }
        }
        Clues clues = new Clues().add(candidate.clues(), 1);
        List<Run> sampled = runs.subList(Math.min(runs.size(), guides.size()), runs.size());
        Behaviour after = new Behaviour(
                Stream.concat(runs.stream().limit(witnesses), sampled.stream()).toList());
        BitSet cured = cure(candidate.edit(), runs, faults, after, referee, clues);
        int sound = 0;
        int kept = 0;
        int same = 0;
        long view = 0;
        for (int i = 0; i < sampled.size(); i++) {
            boolean wasSound = i < random.size() && !random.get(i).fails();
            boolean isSame =
                    i < random.size() && random.get(i).view() == sampled.get(i).view();
            sound += wasSound ? 1 : 0;
            kept += wasSound && isSame ? 1 : 0;
            same += isSame ? 1 : 0;
            view = view * 31 + sampled.get(i).view();
        }
        Trial trial = new Trial(
                candidate.edit(), text, clues, cured, faults, sampled.size(), sound, kept, view, guides.size());
        clues.add(Clue.STILL_FAULTY, !trial.playsWell())
                .add(Clue.NEW_FAULT, !trial.playsWell() && !known.containsAll(faults));
        if (runs.size() == all && !random.isEmpty()) {
            after.compareWith(before.get(), clues);
            clues.add(Clue.CHANGES_SOUND_PLAY, (sound - kept) / (sound + 1.0))
                    .add(
                            Clue.CHANGES_NOTHING,
                            same == sampled.size()
                                    && cured.stream()
                                            .allMatch(at -> witnesses > 0
                                                    && symptoms.get(at).isOfText()))
                    .add(
                            Clue.SILENT_EDIT,
                            !candidate.edit().addsRules()
                                    && !candidate.edit().rule().isFact()
                                    && !after.fired.get(candidate.edit().rule().index()));
        }
        // One move is a whole game in some games.
        clues.add(
                Clue.ENDS_AT_ONCE,
                !sampled.isEmpty() && after.longest <= (random.isEmpty() || before.get().longest <= 2 ? 0 : 1));
        return trial;
    }

    private BitSet cure(Edit edit, List<Run> runs, Set<Fault> faults, Behaviour after, Referee referee, Clues clues) {
        BitSet cured = new BitSet();
        Map<Clue, Integer> asked = new EnumMap<>(Clue.class);
        Clues gains = new Clues();
        boolean isOnTrail = clues.get(Clue.ON_TRAIL) + clues.get(Clue.ADDS_ON_TRAIL) > 0;
        for (int i = 0; i < symptoms.size(); i++) {
            Symptom symptom = symptoms.get(i);
            Optional<Run> run = symptom.play().map(play -> runs.get(guides.indexOf(play)));
            Clue clue = symptom.fault().isPresent()
                    ? Clue.CURES_FAULTS
                    : run.isPresent() ? Clue.CURES_SLIPS : Clue.CURES_DEAD_CODE;
            boolean isForbidden = run.isPresent()
                    && run.get().followed() < symptom.play().orElseThrow().length();
            // Any edit may happen to forbid one play. That is a cure only if the rule had a part in it, or if random
            // play shows the fault too.
            boolean isCommon = random.stream()
                    .anyMatch(old ->
                            symptom.fault().filter(old.faults()::contains).isPresent());
            boolean isTelling = !isForbidden || isOnTrail || isCommon;
            if (!isCommon
                    && symptom.fault().isPresent()
                    && run.filter(now -> endsElsewhere(symptom, now)).isPresent()) {
                clues.add(Clue.DIVERTS_RARE_WITNESS, 1.0 / witnesses);
            }
            cured.set(
                    i,
                    isTelling
                            && isCured(symptom, edit, run, faults, after, referee)
                            && (symptom.fault().isPresent() || !isUpset(watched.get(symptom), runs)));
            asked.merge(clue, 1, Integer::sum);
            gains.add(clue, cured.get(i));
            if (isForbidden) {
                clues.add(Clue.FORBIDS_WITNESS, 1.0 / witnesses);
            }
        }
        asked.forEach((clue, count) -> clues.add(clue, gains.get(clue) / count));
        return cured;
    }

    private static boolean isUpset(@Nullable Family family, List<Run> runs) {
        return family != null
                && runs.stream()
                        .flatMap(run -> Shift.of(family, run.transcript().moves()).stream())
                        .anyMatch(shift -> shift.vanishes() || shift.crowds());
    }

    private boolean isCured(
            Symptom symptom, Edit edit, Optional<Run> run, Set<Fault> faults, Behaviour after, Referee referee) {
        if (symptom.is(Claim.Kind.SOMETIMES)) {
            return referee.hasMet(symptom.claim().orElseThrow().atom());
        }
        if (symptom.fault().isPresent()) {
            return !run.filter(one -> !one.isCutShort())
                    .map(Run::faults)
                    .orElse(faults)
                    .contains(symptom.fault().get());
        }
        if (run.isPresent()) {
            return endsElsewhere(symptom, run.get());
        }
        if (symptom.finding().isFatal() || symptom.rule().isEmpty()) {
            return symptom.finding().isFatal();
        }
        WrittenRule rule = rules.get(symptom.rule().getAsInt());
        if (symptom.finding().check().equals(DuplicateRule.RULE)) {
            return !edit.addsRules()
                    && (edit.rule().index() == rule.index()
                            || symptom.finding().related().stream()
                                    .anyMatch(first -> edit.rule().span().contains(first.span())));
        }
        if (symptom.finding().check().equals(UnusedRelation.RULE)) {
            return WrittenRule.leaves(edit.result().get(0)).stream()
                    .anyMatch(leaf -> !leaf.isHead()
                            && leaf.atom().signature().equals(rule.head().signature()));
        }
        return after.fired.get(rule.index()) && !before.get().fired.get(rule.index());
    }

    private static boolean endsElsewhere(Symptom symptom, Run run) {
        WitnessValidator.Witness witness = symptom.finding().witness().orElseThrow();
        int end = witness.play().length();
        return run.followed() < end
                || !run.transcript().steps().get(end).state().equals(Set.copyOf(witness.lastState()));
    }

    private static Run renumbered(Run run, Edit edit) {
        BitSet fired = new BitSet();
        for (int rule = run.fired().nextSetBit(0); rule >= 0; rule = run.fired().nextSetBit(rule + 1)) {
            edit.oldIndex(rule).ifPresent(fired::set);
        }
        return new Run(run.transcript(), run.faults(), run.followed(), run.goals(), run.view(), fired);
    }
}
