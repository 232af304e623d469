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
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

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
