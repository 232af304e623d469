package gdlanalyze.analyses.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import gdlanalyze.analyses.check.inquiry.Evidence;
import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.Position;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.analyses.session.AnalysisSession;
import gdlanalyze.analyses.session.Section;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.read.KifReader;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.samples.RandomGames;
import gdlanalyze.samples.Samples;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class SolverTest {
    private static final Play START = Play.of(List.of());

    private static Solution solve(String text) {
        return Games.session(text, Section.SOLUTION).solve(START).orStop();
    }

    private static BigFraction[][] fractions(int[][] payoffs) {
        return Arrays.stream(payoffs)
                .map(row -> Arrays.stream(row).mapToObj(BigFraction::new).toArray(BigFraction[]::new))
                .toArray(BigFraction[][]::new);
    }

    private static String nim(int... sizes) {
        return Samples.read("heaps.kif").replaceAll("\\(init \\(stones.*|\\(succ 0 1\\).*", "")
                + IntStream.range(0, 30)
                        .mapToObj(i -> "(succ " + i + " " + (i + 1) + ")")
                        .collect(Collectors.joining())
                + IntStream.range(0, sizes.length)
                        .mapToObj(i -> "(init (stones h" + i + " " + sizes[i] + "))")
                        .collect(Collectors.joining());
    }

    /** Value iteration on the rules, in which a goal that is not clear scores {@code unclear}. */
    private static int guarantee(RuleMachine machine, int role, int unclear) {
        List<Set<Struct>> states = Games.states(machine);
        Map<Set<Struct>, Integer> values = new HashMap<>();
        Map<Set<Struct>, Collection<List<Set<Struct>>>> options = new HashMap<>();
        for (Set<Struct> state : states) {
            Position position = machine.inspect(state);
            List<Struct> goals = position.goals().get(role);
            values.put(
                    state,
                    !position.terminal()
                            ? 0
                            : goals.size() == 1 && Scores.isValid(goals.get(0))
                                    ? Scores.number(goals.get(0)).orElseThrow()
                                    : unclear);
            options.put(
                    state,
                    position.jointMoves().stream()
                            .collect(Collectors.groupingBy(
                                    joint -> joint.get(role),
                                    Collectors.mapping(joint -> machine.next(state, joint), Collectors.toList())))
                            .values());
        }
        for (Map<Set<Struct>, Integer> before = Map.of(); !before.equals(values); ) {
            before = new HashMap<>(values);
            options.forEach((state, all) -> all.forEach(replies -> values.merge(
                    state, replies.stream().mapToInt(values::get).min().orElseThrow(), Math::max)));
        }
        return values.get(states.get(0));
    }

    @Test
    void guaranteesAndBoundsAgreeWithValueIterationOnRandomGames() {
        for (int seed = 0; seed < 25; seed++) {
            AnalysisSession session = Games.session(RandomGames.generate(seed), Section.SOLUTION);
            Solution solution = session.solve(START).orStop();
            Circuit circuit = session.circuit().orStop();
            Optional<Solution> searched = solution.moves().isEmpty()
                    ? Optional.empty()
                    : Optional.of(new Deepening(
                                    Signals.bare(circuit, session.game()), session.heuristics(), session.symmetries())
                            .solve(circuit.initialState(), Budget.ofWork(20_000_000)));
            for (int role = 0; role < circuit.roles(); role++) {
                Solution.Bounds exact = new Solution.Bounds(
                        guarantee(session.machine(), role, 0), guarantee(session.machine(), role, 100));
                assertThat(solution.guaranteed().get(role)).as("seed %d", seed).isEqualTo(exact);
                Solution.Bounds bounds = searched.orElse(solution).guaranteed().get(role);
                assertThat(bounds.least() <= exact.least() && bounds.most() >= exact.most())
                        .as("seed %d: %s and %s", seed, bounds, exact)
                        .isTrue();
            }
        }
    }

    @Test
    void alphaBetaSolvesTicTacToeAndNamesTheBadReplies() {
        AnalysisSession session = Games.session(Samples.read("tictactoe.kif"), Section.SOLUTION);
        Play centre = Play.of(List.of(List.of(KifReader.readGroundTerm("(take 2 2)"), Struct.of("wait"))));
        Circuit circuit = session.circuit().orStop();
        Solution searched = new Deepening(
                        Signals.bare(circuit, session.game()), session.heuristics(), session.symmetries())
                .solve(circuit.pack(session.machine().statesOf(centre).get(1)), Budget.unlimited());
        assertThat(List.of(searched, session.solve(centre).orStop())).allSatisfy(solution -> {
            assertThat(solution.exact()).isTrue();
            assertThat(solution.moves())
                    .filteredOn(solution::isBad)
                    .map(move -> move.move().toString())
                    .containsExactly("(take 1 2)", "(take 2 1)", "(take 2 3)", "(take 3 2)");
        });
    }

    @Test
    void playThatBestGoesRoundForEverIsDrawn() {
        Solution solution = solve(
                "(role a) (role b) (init (turn a)) (other a b) (other b a) (<= (legal ?r wait) (role ?r)) (<= (legal ?r resign) (true (turn ?r)))"
                        + "(<= (next (turn ?s)) (true (turn ?r)) (other ?r ?s)) (<= (next (lost ?r)) (does ?r resign)) (<= terminal (true (lost ?r)))"
                        + "(<= (goal ?r 0) (true (lost ?r))) (<= (goal ?s 100) (true (lost ?r)) (other ?r ?s))");
        assertThat(solution.outcome()).contains(Solution.Outcome.DRAWN);
    }

    @Test
    void rockPaperScissorsIsPlayedAThirdEach() {
        Solution solution = solve(
                "(role a) (role b) (beats r s) (beats s p) (beats p r) (<= (legal ?r ?m) (role ?r) (beats ?m ?n)) (next over) (<= terminal (true over))"
                        + "(<= (next (won ?r)) (does ?r ?m) (does ?s ?n) (beats ?m ?n)) (<= any (true (won ?r))) (<= (goal ?r 100) (true (won ?r)))"
                        + "(<= (goal ?r 0) (role ?r) any (not (true (won ?r)))) (<= (goal ?r 50) (role ?r) (not any))");
        assertThat(solution.moves())
                .hasSize(6)
                .allSatisfy(move -> assertThat(move.probability()).isCloseTo(1 / 3.0, within(1e-6)));
        assertThat(solution.scores().get(0)).isCloseTo(50, within(1e-6));
    }

    @Test
    void equilibriaAreCountedAfterDominatedMovesAreRemoved() {
        int[][] dilemma = {{60, 60}, {100, 0}, {0, 100}, {20, 20}};
        assertThat(new MatrixGame(new int[] {2, 2}, fractions(dilemma), -1)
                        .solve(Budget.unlimited())
                        .payoffs())
                .containsExactly(new BigFraction(20), new BigFraction(20));
        int[][] meeting = {{90, 60}, {0, 0}, {0, 0}, {60, 80}};
        assertThat(new MatrixGame(new int[] {2, 2}, fractions(meeting), -1)
                        .solve(Budget.unlimited())
                        .pure())
                .isEqualTo(2);
        int[][] chase = {{90, 0}, {0, 50}, {0, 50}, {90, 0}};
        assertThat(new MatrixGame(new int[] {2, 2}, fractions(chase), -1)
                        .solve(Budget.unlimited())
                        .pure())
                .isZero();
    }

    @Test
    void aPuzzleGetsAShortestPlanOrAGreedyOne() {
        assertThat(solve(Samples.read("jugs.kif")).line().length()).isEqualTo(6);
        AnalysisSession session = Games.session(Samples.read("jugs.kif"), Section.SOLUTION);
        Circuit circuit = session.circuit().orStop();
        Play plan = new PuzzleSearch(circuit, session.heuristics().get(0), 1)
                .solve(circuit.initialState(), Budget.ofWork(100_000_000))
                .line();
        assertThat(new WitnessValidator(session.machine()).confirm(Target.win(0), plan))
                .isPresent();
    }

    @Test
    void aSplitWhoseProofTakesLongStillServesTheSolver() {
        assertThat(solve(nim(30, 29, 27, 25, 23, 19, 17, 30, 13, 11, 7, 28)).method())
                .isEqualTo(Solution.Method.GRUNDY);
    }

    @Test
    void aLargeNimIsSolvedByGrundyNumbers() {
        Solution lost = solve(nim(15, 14, 13, 12, 11, 10, 9, 8));
        assertThat(lost.method()).isEqualTo(Solution.Method.GRUNDY);
        assertThat(lost.outcome()).contains(Solution.Outcome.LOST);
        Solution won = solve(nim(15, 14, 13, 12, 11, 10, 9, 16));
        assertThat(won.moves())
                .filteredOn(move -> move.role() == 0 && !won.isBad(move))
                .map(move -> move.move().toString())
                .containsExactly("(leave h7 8)");
    }

    @Test
    void grundyNumbersAreNotUsedWhereTheLastToMoveLoses() {
        AnalysisSession session = Games.session(
                nim(3, 4, 5).replace("?who 0)", "?who 99)").replace("?who 100)", "?who 0)"), Section.SOLUTION);
        assertThat(session.split().orStop().evidence()).isEqualTo(Evidence.proved());
        assertThat(ImpartialSum.solve(
                        session.split().orStop(), session.circuit().orStop().initialState(), Budget.unlimited()))
                .isEmpty();
    }

    @Test
    void scoresAreThoseOfTheLineWhereGuaranteesLeaveAGap() {
        assertThat(solve("""
(role a) (role b)
(init (at start))
(<= (legal a split) (true (at start)))
(<= (legal a pass) (true (at start)))
(<= (legal b noop) (true (at start)))
(<= (legal a noop) (true (at hall)))
(<= (legal b wait) (true (at hall)))
(<= (legal b quit) (true (at hall)))
(<= (next (at even)) (does a split))
(<= (next (at hall)) (does a pass))
(<= (next (at hall)) (does b wait))
(<= (next (at uneven)) (does b quit))
(<= terminal (true (at even)))
(<= terminal (true (at uneven)))
(<= (goal a 50) (true (at even))) (<= (goal b 50) (true (at even)))
(<= (goal a 90) (true (at uneven))) (<= (goal b 10) (true (at uneven)))
""").scores()).containsExactly(50.0, 50.0);
    }

    @Test
    void aTieIsNotBrokenByRounding() {
        assertThat(solve("""
(role a) (role b) (role random)
(face 1) (face 2) (face 3) (face 4) (face 5) (face 6)
(init (at start))
(<= (legal a keep) (true (at start)))
(<= (legal a roll) (true (at start)))
(<= (legal a noop) (true (at die)))
(legal b noop)
(<= (legal random noop) (true (at start)))
(<= (legal random (show ?f)) (true (at die)) (face ?f))
(<= (next (at kept)) (does a keep))
(<= (next (at die)) (does a roll))
(<= (next (at rolled)) (does random (show ?f)))
(<= terminal (true (at kept)))
(<= terminal (true (at rolled)))
(goal a 100)
(<= (goal b 0) (true (at kept)))
(<= (goal b 100) (true (at rolled)))
""").scores().subList(0, 2)).containsExactly(100.0, 0.0);
    }

    @Test
    void aLoopReturnsToTheWholeState() {
        Play line = solve("""
(role a) (role b)
(init (turn a)) (init (age 1))
(succ 1 2) (succ 2 3) (succ 3 4) (succ 4 5) (succ 5 5)
(other a b) (other b a)
(<= (legal ?r pass) (role ?r))
(<= (legal ?r resign) (true (turn ?r)))
(<= (next (turn ?s)) (true (turn ?r)) (other ?r ?s))
(<= (next (age ?m)) (true (age ?n)) (succ ?n ?m))
(<= (next (lost ?r)) (does ?r resign))
(<= terminal (true (lost ?r)))
(<= (goal ?r 0) (true (lost ?r)))
(<= (goal ?r 100) (role ?r) (not (true (lost ?r))))
""").line();
        assertThat(line.loopStart()).hasValue(4);
        assertThat(line.length()).isEqualTo(6);
    }

    @Test
    void aLineThatTheRulesContradictIsRefused() {
        String jugs = Samples.read("jugs.kif");
        Solution right = solve(jugs);
        LineReplay poorer = new LineReplay(Games.rules(jugs.replace(" 100)", " 90)")), START);
        assertThatThrownBy(() -> poorer.confirm(right)).hasMessageContaining("did not confirm");
        Solution illegal = right.along(Play.of(List.of(List.of(Struct.of("fly")))));
        assertThatThrownBy(() -> new LineReplay(Games.rules(jugs), START).confirm(illegal))
                .hasMessageContaining("did not confirm");
    }

    @Test
    void mixedStrategiesAreExactEquilibria() {
        Random random = new Random(1);
        for (int game = 0; game < 200; game++) {
            int[] options = {2 + random.nextInt(4), 2 + random.nextInt(4)};
            BigFraction[][] payoffs = Stream.generate(() -> new BigFraction(random.nextInt(301), 3))
                    .limit((long) options[0] * options[1])
                    .map(first -> new BigFraction[] {first, new BigFraction(100).subtract(first)})
                    .toArray(BigFraction[][]::new);
            MatrixGame.Equilibrium found = new MatrixGame(options, payoffs, -1).solve(Budget.unlimited());
            for (int role = 0; role < 2; role++) {
                BigFraction[] earnings = new BigFraction[options[role]];
                Arrays.fill(earnings, BigFraction.ZERO);
                for (int joint = 0; joint < payoffs.length; joint++) {
                    int[] chosen = {joint % options[0], joint / options[0]};
                    earnings[chosen[role]] = earnings[chosen[role]].add(
                            found.strategies()[1 - role][chosen[1 - role]].multiply(payoffs[joint][role]));
                }
                assertThat(Collections.max(List.of(earnings))).isEqualTo(found.payoffs()[role]);
            }
        }
    }
}
