package gdlanalyze.analyses.play.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.analyses.play.Tablebase;
import gdlanalyze.analyses.play.machine.Endings;
import gdlanalyze.analyses.play.machine.Node;
import gdlanalyze.analyses.play.machine.PackedGame;
import gdlanalyze.analyses.play.machine.PackedMachine;
import gdlanalyze.analyses.session.Preparation;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.samples.Samples;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StrategyTest {
    private static final long WORK = 30_000_000;

    private static Knowledge plain(String text) {
        return Knowledge.of(PackedGame.on(Games.circuit(text), Games.load(text)));
    }

    private static Knowledge prepared(String text, Aid... aids) {
        return Preparation.of(Games.analysis("game.kif", text), Set.of(aids));
    }

    private static Strategy strategy(Knowledge known, Aid... aids) {
        return new Strategy(known, Set.of(aids), new Workers(1), 1, 8 << 20, 1);
    }

    private static Node start(Knowledge known) {
        return known.game().newMachine(0).start(Budget.unlimited());
    }

    private static String first(Knowledge known, Strategy strategy, long work) {
        return known.game()
                .numbering()
                .move(strategy.choose(start(known), 0, Budget.ofWork(work)))
                .term()
                .toString();
    }

    private static String chain(int last) {
        return IntStream.range(0, last)
                .mapToObj(n -> "(succ " + n + " " + (n + 1) + ")")
                .collect(Collectors.joining());
    }

    @ParameterizedTest
    @ValueSource(ints = {8 << 20, 20_000})
    void searchNeverThrowsAValueAwayInTicTacToeEvenWithATreeThatIsFull(int bytes) {
        String text = Samples.read("tictactoe.kif");
        Knowledge known = plain(text);
        Tablebase exact = Tablebase.of(
                        Signals.bare(
                                known.game().circuit().orElseThrow(),
                                known.game().game()),
                        Games.context(),
                        Budget.unlimited())
                .orElseThrow();
        Strategy strategy = new Strategy(known, EnumSet.allOf(Aid.class), new Workers(1), 1, bytes, 1);
        PackedMachine machine = known.game().newMachine(0);
        Random random = new Random(1);
        int traps = 0;
        for (int play = 0; play < 8; play++) {
            Node node = start(known);
            for (int turn = 0; !node.stops(); turn++) {
                int[] legal = node.legal()[turn % 2];
                int[] safe = ((Tablebase.Safe) exact.advise(node.state(), turn % 2)).options();
                int chosen = strategy.choose(node, turn % 2, Budget.ofWork(WORK / 4));
                assertThat(legal).contains(chosen);
                // A won position is advised with one winning move, though there may be others, and a tiny tree may err.
                if (bytes > 1 << 20 && safe.length > 1) {
                    assertThat(Arrays.stream(safe).map(option -> legal[option]).toArray())
                            .contains(chosen);
                }
                traps += safe.length < legal.length ? 1 : 0;
                int[] joint = Arrays.stream(node.legal())
                        .mapToInt(moves -> moves[random.nextInt(moves.length)])
                        .toArray();
                node = machine.next(node.state(), joint, Budget.unlimited());
            }
        }
        assertThat(traps).isGreaterThan(10);
    }

    @Test
    void exactScoresInTheTreeAreThoseOfBestPlay() {
        // Whoever takes the last of ten stones, one or two at a time, wins.
        Knowledge known = plain(chain(10) + """
                (role a) (role b) (other a b) (other b a) (init (left 10)) (init (turn a))
                (<= (less one ?x ?y) (succ ?y ?x)) (<= (less two ?x ?z) (succ ?y ?x) (succ ?z ?y))
                (<= (legal ?r ?n) (true (turn ?r)) (true (left ?x)) (less ?n ?x ?y)) (<= (legal ?r wait) (other ?r ?o) (true (turn ?o)))
                (<= (next (left ?y)) (does ?r ?n) (true (left ?x)) (less ?n ?x ?y)) (<= (next (turn ?o)) (true (turn ?r)) (other ?r ?o))
                (<= terminal (true (left 0))) (<= (goal ?r 0) (true (turn ?r))) (<= (goal ?r 100) (other ?r ?o) (true (turn ?o)))
                """);
        List<Estimate> found = new TreeSearch(
                        known.game(), Set.of(Aid.EXACT, Aid.TRANSPOSITIONS), MoveFilter.NONE, 1 << 20, 1)
                .search(start(known).state(), 0, Budget.ofWork(WORK));
        assertThat(found).singleElement().satisfies(best -> {
            assertThat(known.game().numbering().move(best.move()).term()).hasToString("one");
            assertThat(best.exact()).hasValue(100);
        });
    }

    private static final String BIASED_PENNIES = """
            (role a) (role b) (side h) (side t) (<= (legal ?r ?s) (role ?r) (side ?s)) (<= terminal (true (made ?x ?y)))
            (<= (next (made ?x ?y)) (does a ?x) (does b ?y)) (pay h h 100 0) (pay h t 0 100) (pay t h 0 100) (pay t t 50 50)
            (<= (goal a ?p) (true (made ?x ?y)) (pay ?x ?y ?p ?q)) (<= (goal b ?q) (true (made ?x ?y)) (pay ?x ?y ?p ?q))
            """;

    @Test
    void regretMatchingAndTheTablebaseFindTheMixedEquilibrium() {
        Knowledge known = prepared(BIASED_PENNIES, Aid.EXACT);
        assertThat(((Tablebase.Mixed) known.tablebase()
                                .orElseThrow()
                                .advise(start(known).state(), 0))
                        .odds())
                .containsExactly(new double[] {1 / 3.0, 2 / 3.0}, within(1e-9));
        List<Estimate> found = new TreeSearch(known.game(), Set.of(Aid.MIXING), MoveFilter.NONE, 1 << 20, 1)
                .search(start(known).state(), 0, Budget.ofWork(WORK));
        assertThat(found.get(0).weight() / (found.get(0).weight() + found.get(1).weight()))
                .isCloseTo(1 / 3.0, within(0.06));
        Strategy strategy = strategy(known, Aid.EXACT);
        assertThat(Stream.generate(() -> first(known, strategy, 1))
                        .limit(300)
                        .filter("h"::equals)
                        .count())
                .isBetween(70L, 130L);
    }

    @Test
    void aPlanSolvesAPuzzleThatRandomPlayNeverDoes() {
        // Each of twenty switches must be pressed just once, in twenty moves.
        Knowledge known = prepared(chain(20) + """
                (role r) (init (step 0)) (<= (legal r (press ?x)) (succ ?x ?y)) (<= (next (step ?y)) (true (step ?x)) (succ ?x ?y))
                (<= (next (on ?x)) (does r (press ?x))) (<= (next (on ?x)) (true (on ?x))) (<= terminal (true (step 20)))
                (<= dark (succ ?x ?y) (not (true (on ?x)))) (<= (goal r 100) (not dark)) (<= (goal r 0) dark)
                """, Aid.PLANS);
        Strategy strategy = strategy(known, Aid.PLANS);
        PackedMachine machine = known.game().newMachine(0);
        Node node = start(known);
        while (!node.stops()) {
            node = machine.next(
                    node.state(), new int[] {strategy.choose(node, 0, Budget.ofWork(WORK))}, Budget.unlimited());
        }
        assertThat(node.scores()).containsExactly(100);
    }

    @Test
    void latchesEndPlayoutsThatAreDecided() {
        Knowledge known = prepared(chain(30) + """
                (role r) (init (step 0)) (legal r good) (legal r bad) (<= (next (step ?y)) (true (step ?x)) (succ ?x ?y))
                (<= (next spoilt) (or (true spoilt) (and (does r bad) (true (step 0))))) (<= terminal (true (step 30)))
                (<= (goal r 0) (true spoilt)) (<= (goal r 100) (not (true spoilt)))
                """, Aid.LATCHES);
        PackedMachine machine = known.searched().newMachine(1);
        Endings endings = machine.playOut(
                Collections.nCopies(50, start(known).state()), machine.uniform(), 100, Budget.unlimited());
        assertThat(IntStream.range(0, 50)
                        .mapToObj(at -> endings.length(at) + " moves for " + endings.score(at, 0))
                        .distinct())
                .containsExactlyInAnyOrder("1 moves for 0", "30 moves for 100");
    }

    @Test
    void ofMovesThatASymmetryMakesEqualOneIsSearched() {
        Knowledge known = prepared(Samples.read("tictactoe.kif"), Aid.SYMMETRIES);
        Node start = start(known);
        assertThat(MoveFilter.of(known, Set.of(Aid.SYMMETRIES)).apply(start.state(), start.legal()[0], true))
                .hasSize(3);
        assertThat(MoveFilter.of(known, Set.of(Aid.SYMMETRIES)).apply(start.state(), start.legal()[0], false))
                .hasSize(9);
    }

    @Test
    void ofMovesInASubGameThatCannotMatterOneIsSearched() {
        Knowledge known = prepared(chain(3) + """
                (role r) (dial main) (dial toy) (dial game) (<= (init (at ?d 0)) (dial ?d))
                (<= (legal r (turn ?d)) (true (at ?d ?x)) (succ ?x ?y))
                (<= (next (at ?d ?y)) (does r (turn ?d)) (true (at ?d ?x)) (succ ?x ?y))
                (<= (next (at ?d ?x)) (true (at ?d ?x)) (not (does r (turn ?d))))
                (<= terminal (true (at main 3))) (goal r 100)
                """, Aid.SUBGAMES);
        Node start = start(known);
        assertThat(Arrays.stream(
                                MoveFilter.of(known, Set.of(Aid.SUBGAMES)).apply(start.state(), start.legal()[0], true))
                        .mapToObj(move ->
                                known.game().numbering().move(move).term().toString()))
                .containsExactly("(turn game)", "(turn main)");
    }

    @Test
    void withNoTimeAtAllAMoveIsStillLegalOnTheCircuitAndOnTheRules() {
        String text = Samples.read("tictactoe.kif");
        for (Knowledge known : List.of(plain(text), Knowledge.of(PackedGame.onRules(Games.load(text))))) {
            assertThat(first(known, strategy(known, Aid.values()), 0)).startsWith("(take ");
            assertThat(first(known, strategy(known, Aid.values()), WORK)).startsWith("(take ");
        }
    }
}
