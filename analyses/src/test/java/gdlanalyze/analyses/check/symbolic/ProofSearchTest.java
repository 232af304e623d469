package gdlanalyze.analyses.check.symbolic;

import static org.assertj.core.api.Assertions.assertThat;

import com.carrotsearch.hppc.IntArrayList;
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
import org.junit.jupiter.api.Test;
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
        int decided = IntStream.range(0, 90)
                .map(seed -> assertSound(RandomGames.generate(seed), technique))
                .sum();

        assertThat(decided).isGreaterThan(30);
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
                + chain(8)
                + """
      (<= (legal r (flip ?a ?b)) %s)
      (<= (hit ?x) (does r (flip ?a ?b)) (or (same ?x ?a) (same ?x ?b)))
      (<= (next (on ?x)) (hit ?x) (not (true (on ?x))))
      (<= (next (on ?x)) (true (on ?x)) (not (hit ?x)))
      (<= (next (step ?y)) (true (step ?x)) (succ ?x ?y))
      (<= terminal (true (step 8)))
      (<= dark (lamp ?x) (not (true (on ?x)))) (<= (goal r 100) (not dark)) (<= (goal r 0) dark)
      """.formatted(flipped);
        assertProved(lamps, Target.win(0), Technique.INDUCTION);
    }

    @Test
    void aRemainderRulesOutAWin() {
        // Each move switches three lamps on, or three off, so all thirteen are never lit.
        assertProved(chain(12) + """
                (role r) (lamp 12) (<= (lamp ?x) (succ ?x ?y))
                (<= (before ?x ?y) (succ ?x ?y)) (<= (before ?x ?z) (succ ?x ?y) (before ?y ?z))
                (<= (same ?x ?x) (lamp ?x))
                (<= (legal r (flip ?a ?b ?c)) (before ?a ?b) (before ?b ?c) (true (on ?a)) (true (on ?b)) (true (on ?c)))
                (<= (legal r (flip ?a ?b ?c)) (before ?a ?b) (before ?b ?c) (not (true (on ?a))) (not (true (on ?b))) (not (true (on ?c))))
                (<= (hit ?x) (does r (flip ?a ?b ?c)) (or (same ?x ?a) (same ?x ?b) (same ?x ?c)))
                (<= (next (on ?x)) (hit ?x) (not (true (on ?x))))
                (<= (next (on ?x)) (true (on ?x)) (not (hit ?x)))
                (<= dark (lamp ?x) (not (true (on ?x))))
                (<= terminal (not dark)) (<= (goal r 100) (not dark)) (<= (goal r 0) dark)
                """, Target.win(0), Technique.INDUCTION);
    }

    @Test
    void aWeightedSumEndsAGameInWhichEachHeapCanGrow() {
        // One coin buys two tokens, and three tokens buy one coin.
        assertProved(chain(12) + """
      (role r) (goal r 0) (init (coins 3)) (init (tokens 3))
      (<= (more ?a ?b ?c) (succ ?a ?b) (succ ?b ?c))
      (<= (legal r sell) (true (coins ?c)) (succ ?d ?c) (true (tokens ?t)) (more ?t ?u ?v))
      (<= (legal r buy) (true (coins ?c)) (succ ?c ?d) (true (tokens ?t)) (succ ?s ?t) (more ?q ?p ?s))
      (<= (next (coins ?d)) (does r sell) (true (coins ?c)) (succ ?d ?c))
      (<= (next (coins ?d)) (does r buy) (true (coins ?c)) (succ ?c ?d))
      (<= (next (tokens ?v)) (does r sell) (true (tokens ?t)) (more ?t ?u ?v))
      (<= (next (tokens ?q)) (does r buy) (true (tokens ?t)) (succ ?s ?t) (more ?q ?p ?s))
      (<= terminal (true (coins 0)) (true (tokens 0)))
      """, Target.LOOP, Technique.RANKING);
    }

    @Test
    void weightsAreFoundOnlyIfEveryMoveCanLowerThem() {
        List<IntArrayList> trades = List.of(IntArrayList.from(-1, 2), IntArrayList.from(1, -3));

        assertThat(Weights.lowering(trades, Budget.unlimited()).orElseThrow()).containsExactly(5, 2);
        assertThat(Weights.lowering(List.of(IntArrayList.from(-1, 2), IntArrayList.from(1, -2)), Budget.unlimited()))
                .isEmpty();
    }

    @Test
    void whatIsCaughtOrStillFallsIsNoMoreThanWhatWasDropped() {
        assertProved(chain(9) + """
      (role r) (init (dropped 0)) (init (caught 0)) (legal r catch) (legal r wait)
      (<= (legal r drop) (not (true (dropped 9))))
      (<= (next (dropped ?y)) (does r drop) (true (dropped ?x)) (succ ?x ?y))
      (<= (next (dropped ?x)) (not (does r drop)) (true (dropped ?x)))
      (<= (next (ball 9)) (does r drop))
      (<= (next (ball ?x)) (true (ball ?y)) (succ ?x ?y))
      (<= got (does r catch) (true (ball 0)))
      (<= (next (caught ?y)) got (true (caught ?x)) (succ ?x ?y))
      (<= (next (caught ?x)) (not got) (true (caught ?x)))
      (<= falls (true (ball ?x)))
      (<= terminal (true (dropped 9)) (not falls))
      (<= (goal r ?x) (true (caught ?x)))
      """, Target.GOAL_MISSING, Technique.INDUCTION);
    }

    private static String chain(int last) {
        return IntStream.range(0, last)
                .mapToObj(at -> "(succ %d %d)".formatted(at, at + 1))
                .collect(Collectors.joining());
    }

    private static void assertProved(String text, Target target, Technique technique) {
        Signals signals = Games.signals(text);
        ProofSearch search = new ProofSearch(
                new ProofSearch.Setup(
                        Games.load(text),
                        new GuidedSimulation.Shared(signals),
                        List.of(signals.circuit().initialState()),
                        new ProvedInvariants(),
                        EnumSet.of(technique),
                        100,
                        1),
                Budget.unlimited());

        assertThat(search.run(target, Budget.unlimited())).containsInstanceOf(ProofSearch.Excluded.class);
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
