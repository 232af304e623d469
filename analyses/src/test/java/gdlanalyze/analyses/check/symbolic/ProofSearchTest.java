package gdlanalyze.analyses.check.symbolic;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.check.explicit.ExhaustiveSearch;
import gdlanalyze.analyses.check.explicit.GuidedSimulation;
import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.validate.Loaded;
import gdlanalyze.samples.RandomGames;
import gdlanalyze.samples.Samples;
import java.math.BigInteger;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs each technique alone, and compares all that it decides with exhaustive search. */
class ProofSearchTest {
    private static final Pattern TOKEN = Pattern.compile("\\(not |\\b\\d\\b|\\(true \\([^()]*\\)\\)");

    /** Gives how many targets the technique decided. */
    private static int assertSound(String text, Technique technique) {
        RuleMachine machine = Games.rules(text);
        Signals signals = Games.signals(text);
        ExhaustiveSearch truth = new ExhaustiveSearch(signals, Long.MAX_VALUE);
        try (Workers workers = new Workers(1)) {
            truth.run(Budget.unlimited(), workers);
        }
        ExhaustiveSearch.Result all = truth.result();
        // Play teaches it nothing here, so that its guesses are as wrong as they can be.
        ProofSearch search = new ProofSearch(
                new ProofSearch.Setup(
                        machine.game(),
                        new GuidedSimulation.Shared(signals),
                        List.of(signals.circuit().initialState()),
                        new ProvedInvariants(),
                        EnumSet.of(technique),
                        1,
                        1),
                Budget.unlimited());
        int decided = 0;
        for (Target target : Target.all(machine.game())) {
            Optional<ProofSearch.Decision> decision = search.next(target).isEmpty()
                    ? Optional.empty()
                    : Attempt.of(() -> search.run(
                                    target, Budget.ofWork(technique == Technique.BOUNDED ? 3_000_000 : 200_000_000)))
                            .result()
                            .flatMap(found -> found);
            Play shortest = all.sightings().plays().get(target);
            if (decision.orElse(null) instanceof ProofSearch.Excluded proof) {
                assertThat(shortest).as("%s in %s", target, text).isNull();
                proof.argument()
                        .get()
                        .maxMoves()
                        .ifPresent(bound -> assertThat(bound)
                                .as(text)
                                .isGreaterThanOrEqualTo(BigInteger.valueOf(
                                        all.space().longestPlay().orElseThrow())));
            } else if (decision.orElse(null) instanceof ProofSearch.Found found) {
                assertThat(new WitnessValidator(machine).confirm(target, found.play()))
                        .as("%s in %s", target, text)
                        .isPresent();
            }
            assertThat(search.checkedDepth(target))
                    .as(text)
                    .isLessThan(shortest == null ? Integer.MAX_VALUE : shortest.length());
            decided += decision.isPresent() ? 1 : 0;
        }
        return decided;
    }

    @ParameterizedTest
    @EnumSource(Technique.class)
    void isSoundOnRandomGames(Technique technique) {
        int decided = IntStream.range(0, 120)
                .map(seed -> assertSound(RandomGames.generate(seed), technique))
                .sum();

        assertThat(decided).isGreaterThan(40);
    }

    @ParameterizedTest
    @EnumSource(Technique.class)
    void isSoundOnMutantsOfTheSamples(Technique technique) {
        Random random = new Random(1);
        int decided = 0;
        for (int mutant = 0; mutant < 40; mutant++) {
            String text = mutate(
                    Samples.read(Samples.games().get(mutant % Samples.games().size())), random);
            decided += Loaded.from(text).game().isPresent() ? assertSound(text, technique) : 0;
        }
        assertThat(decided).isGreaterThan(10);
    }

    @ParameterizedTest
    @ValueSource(strings = {"(succ ?a ?b)", "(lamp ?a) (same ?a ?b)"})
    void aParityOrAnInequalityRulesOutAWin(String flipped) {
        // Nine lamps are never all lit if they flip in pairs, or if eight moves flip one each.
        String lamps = "(role r) (init (step 0)) (lamp 8) (<= (same ?x ?x) (lamp ?x)) (<= (lamp ?x) (succ ?x ?y))"
                + IntStream.range(0, 8)
                        .mapToObj(at -> "(succ %d %d)".formatted(at, at + 1))
                        .collect(Collectors.joining())
                + """
      (<= (legal r (flip ?a ?b)) %s)
      (<= (hit ?x) (does r (flip ?a ?b)) (or (same ?x ?a) (same ?x ?b)))
      (<= (next (on ?x)) (hit ?x) (not (true (on ?x))))
      (<= (next (on ?x)) (true (on ?x)) (not (hit ?x)))
      (<= (next (step ?y)) (true (step ?x)) (succ ?x ?y))
      (<= terminal (true (step 8)))
      (<= dark (lamp ?x) (not (true (on ?x)))) (<= (goal r 100) (not dark)) (<= (goal r 0) dark)
      """.formatted(flipped);
        Signals signals = Games.signals(lamps);
        ProofSearch search = new ProofSearch(
                new ProofSearch.Setup(
                        Games.load(lamps),
                        new GuidedSimulation.Shared(signals),
                        List.of(signals.circuit().initialState()),
                        new ProvedInvariants(),
                        EnumSet.of(Technique.INDUCTION),
                        100,
                        1),
                Budget.unlimited());
        assertThat(search.run(Target.win(0), Budget.unlimited())).containsInstanceOf(ProofSearch.Excluded.class);
    }

    /** Cancels a negation, changes a digit or drops a condition. */
    private static String mutate(String text, Random random) {
        List<MatchResult> places = TOKEN.matcher(text).results().toList();
        MatchResult place = places.get(random.nextInt(places.size()));
        String other = place.group().length() == 1
                ? String.valueOf(random.nextInt(4))
                : place.group().startsWith("(not") ? "(and " : "(and)";
        return text.substring(0, place.start()) + other + text.substring(place.end());
    }
}
