package gdlanalyze.analyses.lint.cause;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.edit.Clue;
import gdlanalyze.analyses.lint.edit.Clues;
import gdlanalyze.analyses.lint.edit.Edit;
import gdlanalyze.analyses.lint.edit.EditSpace;
import gdlanalyze.analyses.lint.edit.MissingCases;
import gdlanalyze.analyses.lint.edit.Patcher;
import gdlanalyze.analyses.lint.edit.WrittenRule;
import gdlanalyze.analyses.lint.sample.PlaySample;
import gdlanalyze.analyses.lint.sample.Shift;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.Playout;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.analyses.model.work.Lazy;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.lang.Signature;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** All that is known about the mistake in one text before any edit is tried. {@link Localizer} and the search for repairs start from it. */
public final class Investigation {
    private static final int MAX_SYMPTOMS = 12;
    private static final int MAX_EXAMPLES = 60;

    private final String source;
    private final RuleSheet sheet;
    private final List<Finding> findings;
    private final Optional<Version> version;
    private final List<WrittenRule> rules;
    private final List<Symptom> symptoms;
    private final List<Trail> trails = new ArrayList<>();
    private final Patcher patcher;
    private final TestBench bench;
    private final Map<Integer, Clues> standing = new HashMap<>();
    private final Set<Integer> endingAtOnce = new HashSet<>();
    private Optional<Referee> referee = Optional.empty();

    /** {@code sheet} is the game's alone, and {@code version} is absent if it is not valid. */
    public Investigation(
            String source,
            RuleSheet sheet,
            Optional<Version> version,
            Version.Reader reader,
            List<Finding> findings,
            long seed) {
        this.source = source;
        this.sheet = sheet;
        this.findings = findings;
        this.version = version;
        this.rules = WrittenRule.all(sheet);
        List<Symptom> all = findings.stream()
                .flatMap(finding -> Symptom.of(finding, sheet.forms(), version).stream())
                .sorted(Comparator.comparing(symptom -> !isGrave(symptom)))
                .toList();
        this.symptoms = all.subList(0, (int) Math.max(
                Math.min(all.size(), MAX_SYMPTOMS),
                all.stream().filter(Investigation::isGrave).count()));
        symptoms.forEach(symptom -> trails.add(new Trail(symptom, sheet.forms())));
        this.patcher = new Patcher(source, sheet);
        this.bench = new TestBench(patcher, rules, reader, symptoms, seed);
    }

    static boolean isGrave(Symptom symptom) {
        return symptom.finding().check().group() == Check.Group.BROKEN_PLAY;
    }

    public List<Symptom> symptoms() {
        return symptoms;
    }

    public TestBench bench() {
        return bench;
    }

    public Patcher patcher() {
        return patcher;
    }

    boolean isRow(int rule) {
        return rules.get(rule).isFact()
                && !Keywords.PLAY.contains(rules.get(rule).head().signature());
    }

    Trail trail(int symptom) {
        return trails.get(symptom);
    }

    /** Plays the game for about so many moves, and follows each symptom back. */
    public void observe(int moves, Budget budget) {
        Budget playing = Share.TEST_PLAYS.of(budget);
        referee = version.flatMap(
                valid -> Attempt.of(() -> new Referee(valid, playing)).result());
        bench.calibrate(referee, moves);
        Lazy<PlaySample> sample = new Lazy<>(() -> new PlaySample(
                version.orElseThrow().game().roles(),
                bench.baseline().stream().map(Run::transcript).toList()));
        for (int i = 0; i < symptoms.size() && referee.isPresent(); i++) {
            Symptom symptom = symptoms.get(i);
            Trail trail = trails.get(i);
            RuleMachine machine = referee.get().machine(Share.TRAIL.of(budget));
            Game game = machine.game();
            Attempt.run(() -> {
                if (machine.isTerminal(machine.initialState())) {
                    endingAtOnce.addAll(trail.followEnding(machine));
                }
                if (symptom.finding().witness().isPresent()) {
                    Play play = symptom.finding().witness().get().play();
                    Optional<Shift> upset =
                            firstUpset(sample.get(), play, symptom.fault().isEmpty());
                    upset.ifPresent(shift -> bench.watch(symptom, shift.family()));
                    trail.follow(symptom, play, upset, machine);
                } else if (!symptom.isOfText()) {
                    WrittenRule.indexAt(
                                    game.sheet().forms(),
                                    symptom.finding().diagnostic().span())
                            .ifPresent(rule ->
                                    trail.spread(rule, game, game.sheet().spelling()));
                }
            });
        }
    }

    /**
     * The first move of a play that leaves a place with no value or with two, if that is rarer than an orderly change. The play of a slip
     * ends with that move, however common it is.
     */
    private static Optional<Shift> firstUpset(PlaySample sample, Play play, boolean isSlip) {
        return sample.steadiest().stream()
                .map(sample::shifts)
                .filter(shifts -> isSlip
                        || shifts.stream().filter(Shift::replaces).count() * 4
                                >= shifts.stream()
                                        .filter(shift -> shift.empties() || shift.crowds())
                                        .count())
                .flatMap(List::stream)
                .filter(shift -> !isSlip || shift.move().number() == play.length())
                .filter(shift ->
                        (shift.empties() || shift.crowds()) && shift.move().number() <= play.length())
                .filter(shift -> shift.move()
                        .play()
                        .moves()
                        .equals(play.moves().subList(0, shift.move().number())))
                .min(Comparator.comparingInt(shift -> shift.move().number()));
    }

    /** The edits that the budget allows, the likeliest first. */
    public List<EditSpace.Candidate> candidates(Budget budget) {
        List<EditSpace.Candidate> found = new ArrayList<>();
        Attempt.run(() -> {
            budget.spend(20L * source.length());
            EditSpace space = new EditSpace(sheet, budget);
            examples()
                    .forEach(examples -> referee.ifPresent(original -> found.addAll(
                            space.cases(examples, original.machine(budget), Share.MISSING_CASES.of(budget)))));
            Map<Integer, Double> suspicion = new HashMap<>();
            List<WrittenRule> suspects =
                    new ArrayList<>(rules.stream().filter(this::isSuspect).toList());
            suspects.forEach(rule -> suspicion.put(
                    rule.index(), space.oddness(rule) + standing(rule).score()));
            suspects.sort(Comparator.comparing(rule -> -suspicion.getOrDefault(rule.index(), 0.0)));
            found.addAll(space.list(suspects, budget));
        });
        Remedies remedies = new Remedies(findings, rules);
        for (EditSpace.Candidate candidate : found) {
            Edit edit = candidate.edit();
            remedies.note(edit, candidate.clues());
            if (edit.addsRules()) {
                candidate
                        .clues()
                        .add(
                                Clue.ADDS_ON_TRAIL,
                                Math.max(
                                        closeness(edit.rule().index(), true),
                                        closeness(edit.rule().index(), false)));
            } else {
                candidate.clues().add(standing(edit.rule()), 1);
            }
        }
        IdentityHashMap<EditSpace.Candidate, Double> scores = new IdentityHashMap<>();
        found.forEach(candidate -> scores.put(candidate, -candidate.clues().score()));
        found.sort(Comparator.comparing(scores::get));
        return found;
    }

    /** In an invalid game, only a rule with an error is. The declarations are only if they are found wanting. */
    private boolean isSuspect(WrittenRule rule) {
        Signature relation = rule.head().signature();
        if (version.isEmpty()) {
            return symptoms.stream().anyMatch(symptom -> symptom.rule().equals(OptionalInt.of(rule.index())));
        }
        return (relation.equals(Keywords.BASE) || relation.equals(Keywords.INPUT))
                ? findings.stream().anyMatch(finding -> Fault.isOfDeclarations(finding.check()))
                : !relation.equals(Keywords.ROLE);
    }

    /** To the nearest of the symptoms that a play shows, or of the others. */
    private double closeness(int rule, boolean shown) {
        double most = 0;
        for (int at = 0; at < trails.size(); at++) {
            most = Math.max(
                    most,
                    symptoms.get(at).finding().witness().isPresent() == shown
                            ? trails.get(at).closeness(rule)
                            : 0);
        }
        return most;
    }

    /** What play and the findings say about a rule. */
    private Clues standing(WrittenRule rule) {
        return standing.computeIfAbsent(rule.index(), index -> {
            Clues clues = new Clues()
                    .add(Clue.ON_TRAIL, closeness(index, true))
                    .add(Clue.ENDS_THE_START, endingAtOnce.contains(index))
                    .add(Clue.SPECTRUM, spectrum(index));
            Set<Check.Group> groups = EnumSet.noneOf(Check.Group.class);
            for (Finding finding : findings) {
                if (rule.span().contains(finding.diagnostic().span())
                        || finding.related().stream()
                                .anyMatch(related -> rule.span().contains(related.span()))) {
                    groups.add(finding.check().group());
                }
            }
            return clues.add(Clue.HAS_SLIP, groups.contains(Check.Group.SLIP))
                    .add(Clue.HAS_BROKEN_PLAY, groups.contains(Check.Group.BROKEN_PLAY));
        });
    }

    /** How much more often a rule fires in faulty plays than in sound ones, or less. */
    private double spectrum(int rule) {
        int[] plays = new int[2];
        int[] firing = new int[2];
        for (Run run : bench.baseline()) {
            plays[run.fails() ? 1 : 0]++;
            firing[run.fails() ? 1 : 0] += run.fired().get(rule) ? 1 : 0;
        }
        return plays[0] == 0 || plays[1] == 0
                ? 0
                : Math.abs(firing[1] / (double) plays[1] - firing[0] / (double) plays[0]);
    }

    /** The states of the test plays that lack a goal, a move or an ending, beside some that do not. */
    private List<MissingCases.Examples> examples() {
        List<MissingCases.Example> unscored = new ArrayList<>();
        List<MissingCases.Example> scored = new ArrayList<>();
        List<MissingCases.Example> stuck = new ArrayList<>();
        List<MissingCases.Example> moving = new ArrayList<>();
        List<MissingCases.Example> underWay = new ArrayList<>();
        for (Run run : bench.baseline()) {
            Game game = version.orElseThrow().game();
            for (int role = 0; role < game.roles().size(); role++) {
                for (Playout.Step step : run.transcript().steps()) {
                    MissingCases.Example example =
                            new MissingCases.Example(step.state(), game.roles().get(role));
                    if (!step.terminal()) {
                        (step.legal().get(role).isEmpty() ? stuck : moving).add(example);
                        underWay.addAll(step.stops() ? List.of() : List.of(example));
                    } else if (game.isPlayer(role)) {
                        (run.goals().get(role).isEmpty() ? unscored : scored).add(example);
                    }
                }
            }
        }
        return Stream.of(
                        new MissingCases.Examples(Keywords.GOAL, some(unscored), some(scored)),
                        new MissingCases.Examples(Keywords.LEGAL, some(stuck), some(moving)),
                        new MissingCases.Examples(Keywords.TERMINAL, some(stuck), some(underWay)))
                .filter(examples -> !examples.lacking().isEmpty())
                .toList();
    }

    private static List<MissingCases.Example> some(List<MissingCases.Example> all) {
        int stride = all.size() / MAX_EXAMPLES + 1;
        return IntStream.range(0, all.size())
                .filter(i -> i % stride == 0)
                .mapToObj(all::get)
                .toList();
    }
}
