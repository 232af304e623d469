package gdlanalyze.analyses.check.claim;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.check.Method;
import gdlanalyze.analyses.check.Subject;
import gdlanalyze.analyses.check.Verdict;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.engine.EmbeddedEngine;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.ground.Grounder;
import gdlanalyze.datalog.gdl.spec.Spec;
import gdlanalyze.datalog.gdl.spec.SpecReader;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.samples.RandomGames;
import gdlanalyze.samples.Samples;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ClaimCheckerTest {
    private static final List<String> OF_STATES = List.of(
            "(true (on ?x))",
            "(true (lit ?x))",
            "(not (true (at ?x)))",
            "(d1 ?x)",
            "(not (d2 ?x))",
            "terminal",
            "(true flag)",
            "(legal white (poke ?x))",
            "(not (goal white 100))",
            "(true ?any)");
    private static final List<String> OF_MOVES =
            List.of("(next (on ?x))", "(not (next (lit ?x)))", "(does white (poke ?x))", "(not (does white pass))");
    private static final String WALK =
            "(role r) (init (at 0)) (succ 0 1) (succ 1 2) (legal r go) (goal r 0) (<= (next (at ?y)) (true (at ?x)) (succ ?x ?y)) (<= terminal (true (at 2)))";

    @Test
    void randomClaimsGetTheVerdictsOfPlainSearch() {
        Map<String, Integer> counts = new TreeMap<>();
        for (int seed = 0; seed < 120; seed++) {
            Random random = new Random(seed);
            String game = RandomGames.generate(seed);
            boolean ofMove = seed % 3 == 0;
            String body = "(place ?x) " + pick(OF_STATES, random) + " " + pick(OF_STATES, random) + " "
                    + pick(ofMove ? OF_MOVES : OF_STATES, random);
            Search search = new Search(Games.rules(game + "(<= wanted " + body + ")"), ofMove);
            Spec spec =
                    spec(game, "(<= (never a) %1$s) (<= (sometimes b) %1$s) (<= (inevitable c) %1$s)".formatted(body));
            List<Boolean> truth = List.of(!search.occurs(), search.occurs(), !search.canEndWithout());
            List<ClaimVerdict> verdicts = decide(spec, true);
            List<ClaimVerdict> byPlay = decide(spec, false);
            for (int i = 0; i < truth.size(); i++) {
                String expected = truth.get(i) ? "holds" : "violated";
                assertThat(verdicts.get(i).verdict().id())
                        .as("%d: %s", seed, body)
                        .isEqualTo(expected);
                assertThat(byPlay.get(i).verdict().id())
                        .as("%d: %s", seed, body)
                        .isEqualTo(byPlay.get(i).witness().isPresent() ? expected : "unknown");
                counts.merge(i + expected + ofMove, 1, Integer::sum);
                counts.merge("by play", byPlay.get(i).witness().isPresent() ? 1 : 0, Integer::sum);
            }
        }
        assertThat(counts)
                .hasSize(13)
                .allSatisfy((kind, count) -> assertThat(count).as(kind).isGreaterThan(1));
    }

    @Test
    void aPlayThatDoesNotBearOnAClaimGivesNoVerdict() {
        Spec spec = spec(
                WALK,
                "(<= (never a) (true (at 1))) (<= (never b) (does r go) (true (at 1))) (<= (inevitable c) (true (at 0))) (<= (inevitable d) (true (at 9)))");
        ClaimReplay replay =
                new ClaimReplay(new RuleMachine(spec.loaded().game().orElseThrow(), Budget.unlimited()));
        assertThat(spec.claims())
                .map(claim -> IntStream.range(0, 4)
                        .filter(length -> replay.confirm(
                                        claim,
                                        Play.of(Collections.nCopies(length, List.of(Struct.of("go")))),
                                        Method.SIMULATION)
                                instanceof Verdict.Decided)
                        .boxed()
                        .toList())
                .containsExactly(List.of(1), List.of(2), List.of(), List.of(2));
    }

    @Test
    void anExpectKeepsItsPlayAsFarAsThatIsLegal() {
        List<ClaimVerdict> verdicts = decide(spec(WALK, """
(expect a (play go go)) (<= (expect b (play go)) terminal) (expect c (play go go go)) (expect d (play go stay)) (<= (expect e (play)) (true (at 0)))
"""), false);
        assertThat(verdicts)
                .map(one -> one.verdict().id() + " "
                        + one.witness().orElseThrow().play().length()
                        + one.fault().map(fault -> ": " + fault).orElse(""))
                .containsExactly(
                        "holds 2",
                        "violated 1",
                        "violated 2: the game is already over",
                        "violated 1: stay is legal for no role",
                        "holds 0");
    }

    @Test
    void whereTwoRolesHaveAChoiceAnExpectNeedsAJointMove() {
        assertThat(decide(spec(Samples.read("penalties.kif"), """
(expect a (play (shoot left))) (expect b (play (joint (shoot left) (dive left)))) (expect c (play (joint (dive left) (shoot left))))
"""), false))
                .map(one -> one.verdict().id())
                .containsExactly("unknown", "holds", "violated");
    }

    private static String pick(List<String> options, Random random) {
        return options.get(random.nextInt(options.size()));
    }

    private static Spec spec(String game, String text) {
        return new SpecReader(game, Games.load(game).sheet(), Optional.empty(), Budget.unlimited()).spec(text);
    }

    private static List<ClaimVerdict> decide(Spec spec, boolean grounded) {
        Game game = spec.loaded()
                .game()
                .orElseThrow()
                .watching(spec.claims().stream()
                        .map(claim -> claim.atom().signature())
                        .toList());
        return new ClaimChecker(
                        new Subject(game, Games.context()),
                        new RuleMachine(game, Budget.unlimited()),
                        Budget::unlimited)
                .decide(
                        spec.claims(),
                        () -> grounded
                                ? Attempt.of(() -> Grounder.ground(game, new EmbeddedEngine(), Budget.unlimited()))
                                : new Attempt.Stopped<>(Stop.size("it is too large")),
                        () -> Budget.ofWork(grounded ? 2_000_000_000 : 5_000_000));
    }

    /** For the atom {@code wanted}. */
    private record Search(RuleMachine machine, boolean ofMove) {
        boolean occurs() {
            return Games.states(machine).stream()
                    .anyMatch(state -> ofMove
                            ? machine.inspect(state).jointMoves().stream().anyMatch(joint -> holds(state, joint))
                            : holds(state, List.of()));
        }

        boolean canEndWithout() {
            return canEndWithout(machine.initialState(), new HashSet<>());
        }

        private boolean canEndWithout(Set<Struct> state, Set<Set<Struct>> seen) {
            return seen.add(state)
                    && (ofMove || !holds(state, List.of()))
                    && (machine.isTerminal(state)
                            || machine.inspect(state).jointMoves().stream()
                                    .anyMatch(joint -> !(ofMove && holds(state, joint))
                                            && canEndWithout(machine.next(state, joint), seen)));
        }

        private boolean holds(Set<Struct> state, List<Struct> joint) {
            return machine.in(state, joint).holds(Struct.of("wanted"));
        }
    }
}
