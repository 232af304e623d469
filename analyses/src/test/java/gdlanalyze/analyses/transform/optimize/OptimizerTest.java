package gdlanalyze.analyses.transform.optimize;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.session.AnalysisSession;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.engine.EmbeddedEngine;
import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.FreshNames;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.read.KifReader;
import gdlanalyze.datalog.gdl.validate.Loaded;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.samples.RandomGames;
import gdlanalyze.samples.Samples;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OptimizerTest {
    private static Optimized optimize(String text, Set<Pass> passes) {
        return Games.session(text).optimize(passes, Set.of(Reasoner.PROLOG));
    }

    private static Optimized forBoth(String text) {
        return Games.session(text).optimize(EnumSet.allOf(Pass.class), EnumSet.allOf(Reasoner.class));
    }

    private static String links(int count) {
        return IntStream.range(0, count)
                .mapToObj(n -> "(link " + n + " " + (n + 1) + ")")
                .collect(Collectors.joining());
    }

    private static Simplifier simplifier(RuleMachine machine, ProvedFacts givens, Set<Pass> passes) {
        return new Simplifier(
                machine.game(), new Tables(machine, Budget.unlimited()), givens, passes, new ArrayList<>());
    }

    private static void assertSamePlay(String text, List<SourceRule> rules) {
        RuleMachine original = Games.rules(text);
        RuleMachine changed = new RuleMachine(Loaded.of(rules).game().orElseThrow(), Budget.unlimited());
        List<Set<Struct>> states = Games.states(original);
        assertThat(Games.states(changed)).as(text).isEqualTo(states);
        assertThat(states)
                .allSatisfy(state -> assertThat(changed.inspect(state).goals())
                        .isEqualTo(original.inspect(state).goals()));
    }

    @Test
    void randomGamesPlayTheSameInEveryState() {
        Set<Pass> used = EnumSet.noneOf(Pass.class);
        for (int seed = 0; seed < 15; seed++) {
            Optimized result = forBoth(RandomGames.generate(seed));
            assertThat(result.equivalence()).isEqualTo(new Equivalence.Proved());
            assertSamePlay(RandomGames.generate(seed), result.rules());
            result.changes().forEach(change -> used.add(change.pass()));
        }
        assertThat(used).contains(Pass.STATIC, Pass.PRUNE, Pass.UNFOLD, Pass.ORDER);
    }

    @Test
    void aBadOrderIsRepairedAndOnlyTheChosenPassesRun() {
        String slow = Samples.read("tictactoe.kif")
                .replace(
                        "(<= (taken ?row ?col) (does",
                        "(<= (taken ?row ?col) (true (square ?a ?b ?c)) (true (square ?d ?e ?f)) (index ?row) (does");
        for (Pass pass : List.of(Pass.ORDER, Pass.SPLIT)) {
            Optimized result = optimize(slow, Set.of(pass));
            assertThat(result.gain()).isGreaterThan(2);
            assertThat(result.changes()).isNotEmpty().allMatch(change -> change.pass() == pass);
        }
        assertThat(optimize(slow, Set.of()).changes()).isEmpty();
    }

    @Test
    void variablesThatAFunctionMakesEqualAreMerged() {
        RuleMachine machine = Games.rules(Samples.read("heaps.kif")
                + "(<= (legal first (skip ?b ?c)) (true (stones ?h ?a)) (succ ?a ?b) (succ ?a ?c))");
        Simplifier simplifier = simplifier(machine, ProvedFacts.NOTHING, EnumSet.allOf(Pass.class));
        List<SourceRule> rules = machine.game().sheet().rules();
        assertThat(simplifier
                        .simplify(rules.get(rules.size() - 1))
                        .orElseThrow()
                        .asTerm())
                .hasToString("(<= (legal first (skip ?b ?b)) (true (stones ?h ?a)) (succ ?a ?b))");
    }

    @Test
    void aDifferenceInOneRareStateFailsTheCheck() {
        String text = Samples.read("tictactoe.kif");
        AnalysisSession session = Games.session(text);
        String rare =
                "(<= (goal cross 1) (true (square 1 1 cross)) (true (square 1 2 cross)) (true (square 3 3 cross)) (true (square 2 1 nought)) (true (square 2 2 nought)) (true (square 3 1 nought)))";
        assertThat(Equivalence.check(
                        session.machine(),
                        session.ground(),
                        Games.load(text + rare).sheet().rules(),
                        new EmbeddedEngine(),
                        Games.context(),
                        Budget.unlimited()))
                .isEqualTo(new Equivalence.Failed("the two differ after a play of 6 moves"));
    }

    @Test
    void rulesTooCostlyToMeasureAreStillPutInOrder() {

        Optimized result = optimize("""
   (role a) (init (at 0)) (goal a 100) (<= terminal (true (at 30)))
   (<= (next (at ?x)) (does a (go ?x)))
   (<= (legal a (go ?f)) (link ?a ?b) (link ?e ?f) (link ?c ?d) (link ?g ?a) (link ?d ?e) (link ?b ?c) (true (at ?g)))
   """ + links(30), Set.of(Pass.ORDER));
        assertThat(result.gain()).isGreaterThan(100);
    }

    private static final String SLIDER = """
(role a) (init (at 0)) (init (wall 6)) (goal a 100) (<= terminal (true (at 5)))
(link 0 1) (link 1 2) (link 2 3) (link 3 4) (link 4 5) (link 5 6)
(<= (clear ?x ?y) (link ?x ?y) (not (true (wall ?y))))
(<= (clear ?x ?z) (link ?x ?y) (not (true (wall ?y))) (clear ?y ?z))
(<= (legal a (go ?y)) (true (at ?x)) (clear ?x ?y))
(<= (next (at ?x)) (does a (go ?x)))
(<= (next (wall ?x)) (true (wall ?x)))
""";

    @Test
    void aRecursionIsUnrolledOnlyAlongATableWithoutCycles() {
        Optimized line = optimize(SLIDER, Set.of(Pass.UNFOLD));
        assertThat(SourceRule.dependencies(line.rules()).recursive()).isEmpty();
        assertThat(line.equivalence()).isEqualTo(new Equivalence.Proved());
        assertSamePlay(SLIDER, line.rules());
        Optimized ring = optimize(SLIDER + "(link 4 0)", Set.of(Pass.UNFOLD));
        assertThat(SourceRule.dependencies(ring.rules()).recursive()).isNotEmpty();
    }

    @Test
    void aGuardGoesOnlyIfEveryPossibleValuePassesIt() {
        AnalysisSession session = Games.session(SLIDER + """
(place 0) (place 1) (place 2) (place 3) (place 4) (place 5) (early 0) (early 1)
(<= (legal a rest) (place ?x) (true (at ?x)) (early ?x))
""");
        List<SourceRule> rules = session.game().sheet().rules();
        Simplifier simplifier = simplifier(
                session.machine(),
                new ProvedFacts(session.types().result(), span -> false, List.of()),
                Set.of(Pass.PRUNE));
        assertThat(simplifier
                        .simplify(rules.get(rules.size() - 1))
                        .orElseThrow()
                        .asTerm())
                .hasToString("(<= (legal a rest) (true (at ?x)) (early ?x))");
    }

    @Test
    void perceptsAreComparedToo() {
        String seeing = SLIDER + "(<= (sees a ?x) (true (at ?x)))";
        AnalysisSession session = Games.session(seeing);
        Function<String, Equivalence.Verdict> against = text -> Equivalence.check(
                session.machine(),
                session.ground(),
                Games.load(text).sheet().rules(),
                new EmbeddedEngine(),
                Games.context(),
                Budget.unlimited());
        assertThat(against.apply(seeing.replace("(sees a ?x)", "(sees a ?x) (role a)")))
                .isInstanceOf(Equivalence.Proved.class);
        assertThat(against.apply(SLIDER + "(<= (sees a ?x) (true (wall ?x)))")).isInstanceOf(Equivalence.Failed.class);
    }

    @Test
    void theConditionThatBoundsARecursionStays() {
        RuleMachine machine =
                Games.rules(SLIDER + "(d 1) (<= (tag raw ?x) (d ?x)) (<= (tag wrapped (at ?x)) (d ?x) (tag raw ?x))");
        List<SourceRule> rules = machine.game().sheet().rules();
        SourceRule recursive = rules.get(rules.size() - 1);
        Simplifier simplifier = simplifier(machine, ProvedFacts.NOTHING, Set.of(Pass.PRUNE));
        assertThat(simplifier.simplify(recursive).orElseThrow().body())
                .contains(recursive.body().get(0));
    }

    @Test
    void theResultDoesNotDependOnTheWrittenOrder() {
        // The sum is too large to list, and is cheap only if its callers and its own rule are all in a good order.
        String text = """
                (role a) (init (at 0)) (init (turn 0)) (goal a 100) (<= terminal (true (turn 8)))
                (stride 3) (stride 5)
                (<= (next (turn ?n)) (true (turn ?m)) (link ?m ?n))
                (<= (next (at ?x)) (does a (go ?x)))
                (<= (legal a (go ?z)) (true (at ?x)) (stride ?s) (twice ?x ?s ?z))
                (<= (twice ?x ?s ?z) (sum ?x ?s ?y) (sum ?y ?s ?z))
                (<= (sum ?x 0 ?x) (link ?x ?any))
                (<= (sum ?x ?y ?z) (link ?v ?y) (sum ?x ?v ?w) (link ?w ?z))
                """ + links(150);
        RuleMachine machine = Games.rules(text);
        List<SourceRule> written = machine.game().sheet().rules();
        Scenes scenes = Scenes.of(machine, machine.game().roles(), 1, Budget.unlimited());
        ToLongFunction<List<SourceRule>> cost =
                rules -> new PrologCostModel(rules, Budget.unlimited()).play(scenes.fresh(), 10_000_000);
        long good = cost.applyAsLong(written);
        long worst = 0;
        for (int seed = 0; seed < 2; seed++) {
            Random random = new Random(seed);
            List<SourceRule> shuffled = written.stream()
                    .map(rule -> {
                        List<Formula> body = new ArrayList<>(rule.body());
                        Collections.shuffle(body, random);
                        return rule.with(rule.head(), body);
                    })
                    .toList();
            worst = Math.max(worst, cost.applyAsLong(shuffled));
            Optimized result = new Optimizer(
                            new RuleMachine(Loaded.of(shuffled).game().orElseThrow(), Budget.unlimited()),
                            Set.of(Pass.ORDER),
                            Set.of(Reasoner.PROLOG),
                            1)
                    .run(
                            ProvedFacts.NOTHING,
                            new Attempt.Stopped<>(Stop.unsupported("it is not grounded here")),
                            new EmbeddedEngine(),
                            Games.context(),
                            Budget.ofWork(4_000_000_000L));
            assertThat(cost.applyAsLong(result.rules())).as("seed " + seed).isLessThan(good * 115 / 100);
        }
        assertThat(worst).isGreaterThan(20 * good);
    }

    @Test
    void aRareSceneThatPassesTheLimitCountsAsPassingIt() {
        RuleMachine machine = Games.rules(SLIDER);
        Scene rare = new Scene(
                machine.initialState(),
                List.of(Struct.of("go", Struct.of("1"))),
                machine.game().roles());
        rare.weight = 0.5;
        List<SourceRule> rules = machine.game().sheet().rules();
        long whole = new PrologCostModel(rules, Budget.unlimited()).play(List.of(rare), Long.MAX_VALUE);
        assertThat(new PrologCostModel(rules, Budget.unlimited()).play(List.of(rare), whole / 2))
                .isGreaterThanOrEqualTo(whole / 2);
    }

    private static final String SWEEPER = links(7) + """
            (role a) (init (turn 0)) (goal a 100) (<= (spot ?x) (link ?x ?y)) (<= (init (dust ?x ?y)) (spot ?x) (spot ?y))
            (<= (legal a (sweep ?x ?y)) (true (turn ?t)) (true (dust ?x ?y)) (link ?t ?x))
            (<= (next (dust ?x ?y)) (does a (sweep ?u ?v)) (true (dust ?x ?y)) (distinct ?x ?u))
            (<= (next (dust ?p ?q)) (does a (sweep ?m ?n)) (true (dust ?p ?q)) (distinct ?q ?n))
            (<= (next (turn ?u)) (true (turn ?t)) (link ?t ?u))
            (<= dirty (not (true (turn 3))) (true (dust ?x ?y)) (link ?x ?z) (true (dust ?z ?y)))
            (<= terminal (not dirty))
            """;

    @Test
    void forGgpBaseTwoFrameRulesBecomeOneAndANegationGetsAWayOut() {
        Optimized result = forBoth(SWEEPER);
        assertThat(result.rules().stream().map(rule -> rule.asTerm().toString()).collect(Collectors.joining()))
                .contains("(distinct (pair ?x ?y) (pair ?u ?v))", "(not (part_of_dirty ");
        assertThat(result.gains().get(Reasoner.GGP_BASE))
                .satisfies(gain ->
                        assertThat(gain.isMeasured() && gain.factor() > 1.5).isTrue());
        assertThat(result.equivalence()).isEqualTo(new Equivalence.Proved());
    }

    @Test
    void rulesThatDifferInTwoTestsAreNotMerged() {
        List<SourceRule> rules = KifReader.read(
                        "(<= (p ?x ?y) (q ?x ?y) (distinct ?x 1) (distinct ?x 2)) (<= (p ?x ?y) (q ?x ?y) (distinct ?y 1) (distinct ?y 2))")
                .sheet()
                .rules();
        assertThat(new Tuples(new FreshNames(rules), true).merge(rules, rule -> {}))
                .isEqualTo(rules);
    }

    @Test
    void anArgumentOfARecursiveCallIsBoundWhole() {
        List<SourceRule> rules = KifReader.read("(<= (reach ?y) (true (road ?x ?y)) (reach ?x))")
                .sheet()
                .rules();
        assertThat(PlainRecursion.restore(rules, new FreshNames(rules)).stream()
                        .map(rule -> rule.asTerm().toString()))
                .containsExactly(
                        "(<= (reach ?y) (whole_road ?x ?y) (reach ?x))", "(<= (whole_road ?x ?y) (true (road ?x ?y)))");
    }

    @Test
    void ggpBaseRemembersAStaticCallButScansTheStateForEachNewFluent() {
        RuleMachine machine = Games.rules(SWEEPER);
        List<Scene> start = List.of(
                new Scene(machine.initialState(), List.of(), machine.game().roles()));
        ToLongFunction<String> cost = body -> new GgpBaseCostModel(
                        KifReader.read(links(7) + "(<= terminal " + body + ")")
                                .sheet()
                                .rules(),
                        Budget.unlimited())
                .play(start, Long.MAX_VALUE);
        long base = cost.applyAsLong("(link ?x ?y)");
        long again = cost.applyAsLong("(link ?x ?y) (true (dust 0 0))");
        assertThat(cost.applyAsLong("(link ?x ?y) (true (dust ?x ?y))") - base).isGreaterThan(3 * (again - base));
        assertThat(cost.applyAsLong("(link ?x ?y) (link ?y ?z)")).isLessThan(again);
    }
}
