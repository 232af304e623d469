package gdlanalyze.analyses.session;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.check.Property;
import gdlanalyze.analyses.check.Verdict;
import gdlanalyze.analyses.check.explicit.StateSpace;
import gdlanalyze.analyses.check.inquiry.Evidence;
import gdlanalyze.analyses.infer.structure.Layout;
import gdlanalyze.analyses.infer.structure.Structure;
import gdlanalyze.analyses.infer.types.Types;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.rules.dead.DeadRule;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.store.TermTable;
import gdlanalyze.samples.RandomGames;
import gdlanalyze.samples.Samples;
import java.util.Collection;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds each "proved", "exact", bound and count of a report against a plain search on the rules of random games. */
class FiguresTest {
    private static final int GAMES = 40;

    /** A joint move in a reachable state. */
    private record Step(Set<Struct> before, List<Struct> joint, Set<Struct> after) {}

    /** All that plain search finds. */
    private record Truth(RuleMachine machine, List<Set<Struct>> states, List<Step> steps) {
        static Truth of(String text) {
            RuleMachine machine = Games.rules(text);
            List<Set<Struct>> states = Games.states(machine);
            return new Truth(
                    machine,
                    states,
                    states.stream()
                            .flatMap(state -> machine.inspect(state).jointMoves().stream()
                                    .map(joint -> new Step(state, joint, machine.next(state, joint))))
                            .toList());
        }

        List<Set<Struct>> endings() {
            return states.stream().filter(machine::isTerminal).toList();
        }

        List<Integer> choosers(Set<Struct> state) {
            return IntStream.range(0, machine.roles())
                    .filter(role -> !machine.isTerminal(state)
                            && machine.legalMoves(state, role).size() > 1)
                    .boxed()
                    .toList();
        }

        Stream<Integer> scores(Set<Struct> state, int role) {
            return machine.goals(state, role).stream()
                    .map(goal -> Scores.number(goal).orElseThrow());
        }
    }

    /** A counter that may start again. */
    private static String game(int seed) {
        return RandomGames.generate(seed)
                + (seed % 3 == 0
                        ? "(init (tick 2)) (<= (next (tick ?n)) (true (tick ?m)) (succ ?m ?n)) (<= ticking (true (tick ?n))) (<= (next (tick 3)) (not ticking) (true flag))"
                        : "");
    }

    static IntStream seeds() {
        return IntStream.range(0, GAMES);
    }

    /** The small effort leaves some figures to sampling and induction. */
    @ParameterizedTest
    @MethodSource("seeds")
    void everyFigureAgreesWithPlainSearch(int seed) {
        Truth truth = Truth.of(game(seed));
        GameReport report = Games.report(
                game(seed),
                seed % 2 == 0 ? 1 : 0.002,
                1,
                Section.PROPERTIES,
                Section.TYPES,
                Section.STRUCTURE,
                Section.SIMULATION);
        StateSpace space = report.stateSpace().orElseThrow();
        assertThat(space.states())
                .isBetween(
                        space.complete() ? truth.states().size() : 0,
                        truth.states().size());
        assertThat(space.terminalStates())
                .isBetween(
                        space.complete() ? truth.endings().size() : 0,
                        truth.endings().size());
        report.types().flatMap(Attempt::result).ifPresent(types -> checkTypes(types, truth));
        report.simulation()
                .flatMap(Attempt::result)
                .filter(played -> played.deadlocks() > 0)
                .ifPresent(played -> assertThat(truth.states())
                        .anyMatch(state -> !truth.machine().isTerminal(state)
                                && truth.machine().inspect(state).jointCount() == 0));
        report.insights()
                .structure()
                .flatMap(structure -> structure.dynamics().result())
                .ifPresent(found -> {
                    checkStates(found, truth);
                    checkSteps(found, truth);
                });
    }

    private static void checkTypes(Types types, Truth truth) {
        Set<Struct> fluents = truth.states().stream().flatMap(Set::stream).collect(Collectors.toSet());
        assertThat(types.fluents())
                .containsAll(fluents)
                .hasSizeLessThanOrEqualTo(types.exact() ? fluents.size() : Integer.MAX_VALUE);
        for (int role = 0; role < truth.machine().roles(); role++) {
            int mover = role;
            Set<Struct> moves = truth.states().stream()
                    .filter(state -> !truth.machine().isTerminal(state))
                    .flatMap(state -> truth.machine().legalMoves(state, mover).stream())
                    .collect(Collectors.toSet());
            assertThat(types.moves().get(role))
                    .containsAll(moves)
                    .hasSizeLessThanOrEqualTo(types.exact() ? moves.size() : Integer.MAX_VALUE);
        }
    }

    private static void checkStates(Structure.Dynamics found, Truth truth) {
        for (Layout.Mutex mutex : found.layout().mutexes()) {
            mutex.family()
                    .places()
                    .values()
                    .forEach(place -> check(mutex.evidence(), truth.states(), state -> {
                        long held = place.stream()
                                .filter(member -> state.contains(member.term()))
                                .count();
                        return held == 1 || (held == 0 && !mutex.full());
                    }));
        }
        if (found.alternating().evidence().isProved()) {
            assertThat(truth.states().stream()
                            .allMatch(state -> truth.choosers(state).size() < 2))
                    .isEqualTo(found.alternating().holds());
        }
        found.sum()
                .ifPresent(sum -> check(
                        found.constantSum().evidence(),
                        truth.endings(),
                        state -> IntStream.range(0, truth.machine().roles())
                                        .boxed()
                                        .flatMap(role -> truth.scores(state, role))
                                        .mapToInt(score -> score)
                                        .sum()
                                == sum));
        found.goalLatches()
                .forEach(latch -> check(
                        latch.evidence(),
                        truth.endings(),
                        state -> state.contains(latch.fluent()) != latch.value()
                                || truth.scores(state, latch.role())
                                        .allMatch(score -> score >= latch.least() && score <= latch.most())));
        found.turns()
                .ifPresent(turns -> check(
                        turns.evidence(),
                        truth.states(),
                        state -> IntStream.range(0, turns.markers().size())
                                .filter(marker -> state.contains(turns.markers().get(marker)))
                                .allMatch(marker -> truth.choosers(state).stream()
                                        .allMatch(role ->
                                                turns.movers().get(marker).equals(OptionalInt.of(role))))));
    }

    private static void checkSteps(Structure.Dynamics found, Truth truth) {
        found.latches()
                .forEach(latch -> check(
                        latch.evidence(),
                        truth.steps(),
                        step -> latch.fluents().stream()
                                .allMatch(fluent -> step.before().contains(fluent) != latch.value()
                                        || step.after().contains(fluent) == latch.value())));
        found.stepCounters()
                .forEach(counter -> check(counter.evidence(), truth.steps(), step -> {
                    List<Struct> values = counter.values();
                    List<Struct> following = IntStream.range(1, values.size())
                            .filter(i -> step.before().contains(values.get(i - 1)))
                            .mapToObj(values::get)
                            .toList();
                    return values.stream()
                            .filter(step.after()::contains)
                            .toList()
                            .equals(following);
                }));
        Set<List<Set<Struct>>> edges = truth.steps().stream()
                .map(step -> List.of(step.before(), step.after()))
                .collect(Collectors.toSet());
        found.symmetries()
                .generators()
                .forEach(symmetry -> check(
                        symmetry.evidence(),
                        edges,
                        edge -> edges.contains(edge.stream()
                                .map(state -> state.stream()
                                        .map(fluent -> symmetry.fluents().getOrDefault(fluent, fluent))
                                        .collect(Collectors.toSet()))
                                .toList())));
    }

    private static <T> void check(Evidence evidence, Collection<T> all, Predicate<T> holds) {
        assertThat(all.stream().filter(holds.negate()).limit(evidence.isProved() ? 1 : 0))
                .isEmpty();
    }

    @Test
    void theBestScoreOfAGameThatCannotBeWonIsTheBestOfAnyEnding() {
        int checked = 0;
        for (int seed = 0; seed < GAMES / 2; seed++) {
            String text = RandomGames.generate(seed).replace("white 100)", "white 70)");
            Truth truth = Truth.of(text);
            for (Finding finding : Games.report(text, Section.PROPERTIES).findings()) {
                if (finding.diagnostic().message().contains("white; the best score is")) {
                    int best = truth.endings().stream()
                            .flatMap(state -> truth.scores(state, 0))
                            .filter(score -> score < 100)
                            .max(Integer::compare)
                            .orElseThrow();
                    assertThat(finding.diagnostic().message()).endsWith("is " + best);
                    checked++;
                }
            }
        }
        assertThat(checked).isPositive();
    }

    @Test
    void aStatedDepthWasCoveredForTheWholeProperty() {
        Verdict goals = Games.verdict(Games.report("""
(role r) (init (t 0))
(succ 0 1) (succ 1 2) (succ 2 3) (succ 3 4) (succ 4 5) (succ 5 6) (succ 6 7) (succ 7 8) (succ 8 9) (succ 9 10) (succ 10 11) (succ 11 12) (succ 12 13) (succ 13 14) (succ 14 15) (succ 15 16) (succ 16 17) (succ 17 18) (succ 18 19) (succ 19 20) (succ 20 21) (succ 21 22) (succ 22 23) (succ 23 24) (succ 24 25) (succ 25 26) (succ 26 27) (succ 27 28) (succ 28 29) (succ 29 30) (succ 30 31) (succ 31 32) (succ 32 33) (succ 33 34) (succ 34 35) (succ 35 36) (succ 36 37) (succ 37 38) (succ 38 39) (succ 39 40) (succ 40 41) (succ 41 42) (succ 42 43) (succ 43 44) (succ 44 45) (succ 45 46) (succ 46 47) (succ 47 48)
(slot 0) (slot 1) (slot 2) (slot 3) (slot 4) (slot 5) (slot 6) (slot 7) (slot 8) (slot 9) (slot 10) (slot 11) (slot 12) (slot 13) (slot 14) (slot 15) (slot 16) (slot 17) (slot 18) (slot 19) (slot 20) (slot 21) (slot 22) (slot 23) (slot 24) (slot 25) (slot 26) (slot 27) (slot 28) (slot 29) (slot 30) (slot 31)
(mixing 32) (mixing 33) (mixing 34) (mixing 35) (mixing 36) (mixing 37) (mixing 38) (mixing 39) (mixing 40) (mixing 41) (mixing 42) (mixing 43) (mixing 44) (mixing 45) (mixing 46) (mixing 47)
(taps 0 1 5 11) (taps 1 2 6 12) (taps 2 3 7 13) (taps 3 4 8 14) (taps 4 5 9 15) (taps 5 6 10 16) (taps 6 7 11 17) (taps 7 8 12 18) (taps 8 9 13 19) (taps 9 10 14 20) (taps 10 11 15 21) (taps 11 12 16 22) (taps 12 13 17 23) (taps 13 14 18 24) (taps 14 15 19 25) (taps 15 16 20 26) (taps 16 17 21 27) (taps 17 18 22 28) (taps 18 19 23 29) (taps 19 20 24 30) (taps 20 21 25 31) (taps 21 22 26 0) (taps 22 23 27 1) (taps 23 24 28 2) (taps 24 25 29 3) (taps 25 26 30 4) (taps 26 27 31 5) (taps 27 28 0 6) (taps 28 29 1 7) (taps 29 30 2 8) (taps 30 31 3 9) (taps 31 0 4 10)
(up 0 1) (up 1 2) (up 2 3) (up 3 4) (up 4 5) (up 5 6) (up 6 7) (up 7 8) (up 8 9) (up 9 10) (up 10 11) (up 11 12) (up 12 13) (up 13 14) (up 14 15) (up 15 16) (up 16 17) (up 17 18) (up 18 19) (up 19 20) (up 20 21) (up 21 22)
(carry 0) (<= (carry ?j) (up ?i ?j) (carry ?i) (true (b ?i)))
(<= (next (b ?i)) (up ?i ?j) (carry ?i) (not (true (b ?i))))
(<= (next (b ?i)) (true (b ?i)) (not (carry ?i)))
(<= full (carry 22))
(<= (next (t ?y)) (true (t ?x)) (succ ?x ?y))
(legal r zero) (legal r one)
(<= (next (k ?i)) (true (t ?i)) (slot ?i) (does r one)) (<= (next (k ?i)) (true (k ?i)))
(<= (both ?i) (taps ?i ?a ?b ?c) (true (s ?b)) (true (s ?c)))
(<= (u ?i) (taps ?i ?a ?b ?c) (true (s ?a)) (not (both ?i))) (<= (u ?i) (taps ?i ?a ?b ?c) (not (true (s ?a))) (both ?i))
(<= mix (true (t ?x)) (mixing ?x))
(<= (next (s ?i)) mix (u ?i) (not (true (k ?i)))) (<= (next (s ?i)) mix (true (k ?i)) (not (u ?i)))
(<= cracked (true (t 48)) (true (s 0)) (true (s 1)) (true (s 2)) (true (s 3)) (true (s 4)) (true (s 5)) (true (s 6)) (not (true (s 7))) (not (true (s 8))) (not (true (s 9))) (not (true (s 10))) (not (true (s 11))) (true (s 12)) (true (s 13)) (true (s 14)) (not (true (s 15))) (true (s 16)) (not (true (s 17))) (true (s 18)) (not (true (s 19))) (true (s 20)) (not (true (s 21))) (true (s 22)) (not (true (s 23))) (not (true (s 24))) (true (s 25)) (not (true (s 26))) (not (true (s 27))) (true (s 28)) (not (true (s 29))) (not (true (s 30))) (true (s 31)))
(<= terminal cracked) (<= terminal full)
(<= (goal r 0) (not full)) (<= (goal r 50) cracked)
""", 0.3, 2, Section.PROPERTIES), Property.GOALS);
        assertThat(goals.id()).isNotEqualTo("holds");
        if (goals instanceof Verdict.Unknown unknown) {
            assertThat(unknown.reason()).containsPattern("up to ([0-3]?\\d|4[0-7]) moves");
        }
    }

    @Test
    void aBranchThatHoldsWithoutAnyConditionIsNotDead() {
        assertThat(Games.report("""
(role r) (init a) (legal r go)
(<= (next b) (does r go))
(<= terminal (true b) (or (or (and) (true a)) (true c)))
(<= (next c) (true a) (true b))
(goal r 100)
""", Section.FINDINGS).findings())
                .noneMatch(finding -> finding.check().equals(DeadRule.RULE)
                        && finding.diagnostic().span().column() == 27);
    }

    @Test
    void aFactTooLargeToStoreLeavesEverythingUndecided() {
        GameReport report = Games.report(
                Samples.read("heaps.kif") + "(init (wide" + " x".repeat(TermTable.MAX_SYMBOLS) + "))",
                Section.PROPERTIES);
        assertThat(report.properties()).isNotEmpty().allMatch(claim -> claim.verdict() instanceof Verdict.Unknown);
        assertThat(report.undecided()).contains("playability");
    }
}
