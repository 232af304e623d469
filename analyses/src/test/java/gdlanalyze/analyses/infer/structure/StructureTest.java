package gdlanalyze.analyses.infer.structure;

import static org.assertj.core.api.Assertions.assertThat;

import com.carrotsearch.hppc.BitMixer;
import gdlanalyze.analyses.check.inquiry.Evidence;
import gdlanalyze.analyses.infer.types.SortInference;
import gdlanalyze.analyses.infer.types.Sorts;
import gdlanalyze.analyses.session.AnalysisSession;
import gdlanalyze.analyses.session.Section;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Printer;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.samples.Samples;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StructureTest {
    private static Structure of(String text) {
        return Games.session(text, Section.STRUCTURE).structure();
    }

    private static Structure.Dynamics dynamics(String sample) {
        return of(Samples.read(sample)).dynamics().orStop();
    }

    @Test
    void ticTacToeHasAProvedBoardTurnsAndEightSymmetries() {
        Structure.Dynamics found = dynamics("tictactoe.kif");
        assertThat(found.layout().boards()).singleElement().satisfies(board -> {
            assertThat(board.mutex().evidence()).isEqualTo(Evidence.proved());
            assertThat(board.axes()).map(Layout.Axis::argument).containsExactly(0, 1);
            assertThat(board.empty()).contains(Struct.of("empty"));
        });
        assertThat(found.turns().orElseThrow().movers()).containsExactly(OptionalInt.of(0), OptionalInt.of(1));
        assertThat(found.sum()).hasValue(100);
        assertThat(found.symmetries().order()).isEqualTo(8);
        assertThat(found.symmetries().generators())
                .allMatch(symmetry -> symmetry.evidence().isProved());
    }

    @Test
    void gravityLeavesOneMirrorAndGivesAdjacency() {
        Structure.Dynamics found = dynamics("drop.kif");
        assertThat(found.symmetries().order()).isEqualTo(2);
        assertThat(found.layout().boards().get(0).axes())
                .allMatch(axis -> axis.adjacency().equals(Optional.of(new Signature("succ", 2))));
    }

    @Test
    void aPlaceThatCanHoldTwoValuesIsNoBoard() {
        assertThat(of(Samples.read("tictactoe.kif").replace(" (not (taken ?row ?col))", "")
                                + "(init (time 0)) (<= (next (time 1)) (true (time 0))) (<= terminal (true (time 1)))")
                        .dynamics()
                        .orStop()
                        .layout()
                        .boards())
                .isEmpty();
    }

    @Test
    void countersAmountsAndOrdersAreFound() {
        assertThat(dynamics("lamps.kif").stepCounters())
                .singleElement()
                .satisfies(counter -> assertThat(counter.values()).hasSize(5));
        Structure heaps = of(Samples.read("heaps.kif"));
        assertThat(heaps.dynamics().orStop().layout().amounts())
                .map(amount -> amount.mutex().family().name().name())
                .containsExactly("stones");
        assertThat(heaps.orders())
                .map(order -> order.relation().name() + " " + order.kind())
                .containsExactly("below ORDER", "succ SUCCESSOR");
    }

    @Test
    void aLatchThatFixesAGoalIsProved() {
        Structure found = of(
                "(role r) (legal r keep) (legal r drop) (<= (next broken) (does r drop)) (<= (next broken) (true broken)) (next one) (<= (next two) (true one))"
                        + "(<= terminal (true two)) (<= (goal r 0) (true broken)) (<= (goal r 100) (not (true broken)))");
        assertThat(found.dynamics().orStop().goalLatches())
                .containsExactly(new Structure.GoalLatch(Struct.of("broken"), true, 0, 0, 0, Evidence.proved()));
        assertThat(found.fragment().reachability()).isEqualTo("NP-complete");
    }

    @Test
    void termsThatGrowAreOutsideEveryDecidableFragment() {
        assertThat(
                        of("(role r) (legal r go) (init (n 0)) (<= (next (n (s ?x))) (true (n ?x))) (<= terminal (true (n (s (s 0))))) (goal r 100)")
                                .fragment()
                                .reachability())
                .isEqualTo("undecidable");
    }

    @Test
    void sortsNeedNoGrounding() {
        Sorts sorts = SortInference.infer(
                Games.load(Samples.read("heaps.kif")), Optional.empty(), List.of(), Map.of(), Budget.unlimited());
        assertThat(sorts.profiles())
                .map(Object::toString)
                .contains(
                        "stones: {east, north, west} × stones.2",
                        "leave: {east, north, west} × stones.2",
                        "turn: role");
    }

    @ParameterizedTest
    @ValueSource(strings = {"tictactoe.kif", "heaps.kif", "jugs.kif", "penalties.kif", "lamps.kif"})
    void renamingAndShufflingChangeNothingElse(String name) {
        for (int seed = 1; seed <= 2; seed++) {
            int salt = seed;
            UnaryOperator<String> rename = symbol -> "s" + Integer.toHexString(BitMixer.mix(symbol.hashCode() + salt));
            assertThat(outline(Games.disguise(Samples.read(name), seed, rename), symbol -> symbol))
                    .isEqualTo(outline(Samples.read(name), rename));
        }
    }

    private static Set<String> outline(String text, UnaryOperator<String> rename) {
        AnalysisSession session = Games.session(text, Section.TYPES, Section.STRUCTURE);
        Structure structure = session.structure();
        Structure.Dynamics found = structure.dynamics().orStop();
        Function<Term, String> term = one -> Printer.prefix(one, rename);
        Function<List<? extends Term>, String> set =
                terms -> terms.stream().map(term).sorted().toList().toString();
        return Stream.of(
                        Stream.of(
                                set.apply(session.types().orStop().fluents()),
                                structure.fragment() + " " + found.alternating() + found.sum()
                                        + found.symmetries().order()),
                        session.sorts().orElseThrow().sorts().stream()
                                .filter(sort -> !sort.name().equals("score"))
                                .map(sort -> set.apply(sort.values().stream()
                                                .map(value -> Struct.of(value.name()))
                                                .toList())
                                        + sort.slots().size()),
                        structure.orders().stream()
                                .map(order -> rename.apply(order.relation().name())
                                        + order.kind()
                                        + order.chain().stream().map(term).toList()),
                        found.layout().mutexes().stream()
                                .map(mutex -> rename.apply(mutex.family().name().name())
                                        + mutex.family().free()
                                        + mutex.full()
                                        + mutex.evidence()),
                        found.layout().boards().stream()
                                .map(board -> set.apply(board.contents())
                                        + board.empty().map(term)),
                        found.stepCounters().stream()
                                .map(counter -> counter.values().stream()
                                        .map(term)
                                        .toList()
                                        .toString()),
                        found.turns().stream().map(turns -> set.apply(turns.markers())),
                        found.latches().stream().map(latch -> set.apply(latch.fluents()) + latch.value()))
                .flatMap(lines -> lines)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    @Test
    void anEndingWithAMissingGoalBreaksTheConstantSum() {
        Structure.Dynamics found = of("""
   (role a) (role b) (init start) (legal a left) (legal a right) (legal b wait)
   (<= (next ?m) (does a ?m)) (<= terminal (not (true start)))
   (<= (goal a 100) (true left)) (<= (goal b 0) (true left)) (<= (goal a 30) (true right))
   """).dynamics().orStop();
        assertThat(found.sum()).isEmpty();
    }

    @Test
    void aMarkerThatIsNeverReachedDoesNotBreakTheOrderOfTurns() {
        Structure.Turns turns = of("""
   (role a) (role b) (init (turn a)) (init (t 0)) (s 0 1) (s 1 2) (s 2 3) (s 3 4)
   (<= (legal ?r left) (true (turn ?r)) (role ?r)) (<= (legal ?r wait) (role ?r))
   (<= (next (turn b)) (true (turn a))) (<= (next (turn a)) (true (turn b)))
   (<= (next (turn c)) (true (turn a)) (true (turn b)))
   (<= (next (t ?y)) (true (t ?x)) (s ?x ?y)) (<= terminal (true (t 4))) (goal a 100) (goal b 0)
   """).dynamics().orStop().turns().orElseThrow();
        assertThat(turns.fixed()).isTrue();
        assertThat(turns.markers()).hasSize(2);
    }

    @Test
    void whatWrapsRoundLateIsNoStepCounter() {
        String table = IntStream.range(0, 400)
                .mapToObj(n -> "(s " + n + " " + (n + 1) + ")")
                .collect(Collectors.joining());
        Structure found = of("(role a) (init (t 0)) (legal a go) (goal a 100) (<= terminal (true never)) (s 400 0)"
                + "(<= (next (t ?y)) (true (t ?x)) (s ?x ?y))" + table);
        assertThat(found.dynamics().orStop().stepCounters()).isEmpty();
    }

    @Test
    void aCounterThatCanStartAgainIsNone() {
        assertThat(of("""
(role r)
(init (step 1))
(succ 1 2) (succ 2 3) (succ 3 4)
(legal r wait) (legal r stop)
(<= (legal r restart) (not running))
(<= running (true (step ?n)))
(<= (next (step ?m)) (true (step ?n)) (succ ?n ?m))
(<= (next (step 2)) (does r restart))
(<= (next over) (does r stop))
(<= terminal (true over))
(goal r 100)
""").dynamics().orStop().stepCounters()).isEmpty();
    }

    @Test
    void aSymmetryKeepsWhatIsSeen() {
        String leftOnly = """
(role r) (role random)
(side left) (side right)
(init start)
(<= (legal random (hide ?s)) (true start) (side ?s))
(<= (legal r noop) (true start))
(<= (legal random noop) (not (true start)))
(<= (legal r (pick ?s)) (side ?s) (not (true start)))
(<= (next (in ?s)) (does random (hide ?s)))
(<= (next won) (does r (pick ?s)) (true (in ?s)))
(<= (next over) (does r (pick ?s)))
(<= (sees r (in left)) (does random (hide left)))
(<= terminal (true over))
(<= (goal r 100) (true won))
(<= (goal r 0) (not (true won)))
""";
        assertThat(of(leftOnly).dynamics().orStop().symmetries().order()).isEqualTo(1);
        assertThat(of(leftOnly + "(<= (sees r (in right)) (does random (hide right)))")
                        .dynamics()
                        .orStop()
                        .symmetries()
                        .generators())
                .singleElement()
                .matches(symmetry -> symmetry.evidence().isProved());
    }

    @Test
    void valuesAreNamedAsTheAuthorNamesThemAndNoAxisIsARow() {
        String board = """
                (role r) (goal r 0) (<= terminal (true (at 3 3 r))) (up 1 2) (up 2 3) (init (at 1 1 r)) (legal r rest)
                (<= (legal r (slide ?b)) (true (at ?a ?y r)) (up ?a ?b)) (<= (legal r (climb ?b)) (true (at ?x ?a r)) (up ?a ?b))
                (<= (next (at ?x ?y r)) (does r (slide ?x)) (true (at ?a ?y r))) (<= (next (at ?x ?y r)) (does r (climb ?y)) (true (at ?x ?a r)))
                """;
        Function<String, String> signature = text -> Games.session(text, Section.TYPES)
                .sorts()
                .orElseThrow()
                .profiles()
                .get(0)
                .toString();
        assertThat(signature.apply(board + "(side 1) (side 2) (side 3)")).isEqualTo("at: side × side × role");
        assertThat(signature.apply(
                        board + "(<= (file ?x) (side ?x)) (<= (rank ?x) (side ?x)) (side 1) (side 2) (side 3)"
                                + "(<= (base (at ?x ?y r)) (file ?x) (rank ?y))"))
                .isEqualTo("at: file × rank × role");
        assertThat(signature.apply(board + "(up 3 4) (up 4 5)")).isEqualTo("at: at.1 × at.1 × role");
    }
}
