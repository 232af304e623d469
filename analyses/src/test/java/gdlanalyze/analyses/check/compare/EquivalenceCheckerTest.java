package gdlanalyze.analyses.check.compare;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.check.Method;
import gdlanalyze.analyses.check.Reachability;
import gdlanalyze.analyses.check.Subject;
import gdlanalyze.analyses.model.machine.Position;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.session.Change;
import gdlanalyze.analyses.session.ChangeAnalysis;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.engine.EmbeddedEngine;
import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.Printer;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.gdl.ground.Grounder;
import gdlanalyze.datalog.gdl.validate.Loaded;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.wellfounded.GroundRules;
import gdlanalyze.samples.RandomGames;
import gdlanalyze.samples.Samples;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EquivalenceCheckerTest {
    private static final Set<String> OBSERVED = Set.of("red", "gold", "drop", "wait");

    /** A board that is too large to search, so that only induction can prove anything of it. */
    private static final String LARGE = Samples.read("drop.kif")
            .replace("(column 5)", "(column 5) (column 6) (column 7) (column 8)")
            .replace("(succ 4 5)", "(succ 4 5) (succ 5 6) (succ 6 7) (succ 7 8)");

    @Test
    void mutantsOfRandomGamesGetTheVerdictOfPlainSearch() {
        int same = 0;
        for (int seed = 0; seed < 150; seed++) {
            String text = RandomGames.generate(seed);
            String mutant = mutant(text, seed);
            OptionalInt shortest = shortestDifference(Games.rules(text), Games.rules(mutant));
            Change change = compare(text, mutant);
            assertThat(change.sameness().id()).as("seed %d", seed).isEqualTo(shortest.isEmpty() ? "same" : "different");
            if (change.sameness() instanceof Sameness.Different different) {
                assertThat(different.witness().play().length()).isEqualTo(shortest.getAsInt());
                assertThat(change.oldRules().size() + change.newRules().size())
                        .as("seed %d", seed)
                        .isPositive();
            }
            same += shortest.isEmpty() ? 1 : 0;
        }
        assertThat(same).isBetween(30, 120);
    }

    @Test
    void noGuessAtWhatCorrespondsHidesADifference() {
        int proved = 0;
        int different = 0;
        for (int seed = 0; seed < 400; seed++) {
            String text = RandomGames.generate(seed) + "(<= (sees white ?x) (poked ?x) (d1 ?x))";
            String mutant = mutant(text, seed);
            GroundGame older = ground(text);
            GroundGame newer = ground(mutant);
            Product product = new Product(
                    older, newer, wildGuess(older, newer, new Random(seed)), Likeness.PLAY, Budget.unlimited());
            boolean excluded = new Reachability(
                            new Subject(Games.load(text), Games.context()),
                            product.circuit(),
                            new int[] {product.differs(), product.wrongGuess()},
                            Set.of(),
                            true)
                    .decide(Budget.ofWork(2_000_000_000)).stream().allMatch(Reachability.Excluded.class::isInstance);
            boolean differs =
                    shortestDifference(Games.rules(text), Games.rules(mutant)).isPresent();
            assertThat(excluded && differs).as("seed %d", seed).isFalse();
            proved += excluded ? 1 : 0;
            different += differs ? 1 : 0;
        }
        assertThat(proved).isGreaterThan(40);
        assertThat(different).isGreaterThan(40);
    }

    @Test
    void fluentsThatStartDifferentlyAreNotMerged() {
        String text =
                "(role r) (legal r go) (legal r stay) (goal r 0) (<= (next lit) (does r go)) (<= terminal (true lit))";
        assertThat(compare(text, text + "(init lit)").sameness().id()).isEqualTo("different");
    }

    @Test
    void anAtomIsNotReplacedInsideItsOwnRecursion() {
        String text = """
(role r) (legal r go) (legal r stay) (goal r 0) (<= (next one) (does r go)) (<= (next two) (does r stay))
(<= p q) (<= q p) (<= p (true one)) (<= terminal p q)
""";
        GroundGame older = ground(text + "(<= q (true two))");
        GroundGame newer = ground(text + "(<= q (true one) (true two))");
        Map<Integer, Integer> guess =
                new HashMap<>(Correspondence.byName(older, newer).literals());
        newer.names()
                .all(10)
                .forEach((atom, name) -> older.names().all(10).forEach((old, other) -> {
                    if (name.equals(other)) {
                        guess.put(atom, GroundRules.positive(old));
                    }
                }));
        assertThat(new Product(older, newer, new Correspondence(guess), Likeness.PLAY, Budget.unlimited()).isTrivial())
                .isFalse();
    }

    @Test
    void aLargeGameIsProvedTheSameAsItsDisguise() {
        String disguised =
                Games.disguise(LARGE, 1, name -> OBSERVED.contains(name) || name.matches("\\d+") ? name : "my_" + name);
        assertThat(compare(LARGE, disguised).sameness()).isEqualTo(new Sameness.Same(Method.INDUCTION));
    }

    @Test
    void aRewriteThatNeedsAnInvariantIsProvedTheSame() {
        String rewritten =
                LARGE.replace("(rival ?who ?other) (true (turn ?other)))", "(role ?who) (not (true (turn ?who))))");
        assertThat(rewritten).isNotEqualTo(LARGE);
        assertThat(compare(LARGE, rewritten).sameness()).isEqualTo(new Sameness.Same(Method.INDUCTION));
    }

    @Test
    void aRareDifferenceInALargeGameIsFoundAndPlaced() {
        Change change = compare(
                LARGE,
                LARGE
                        + "\n(<= (next (disc 8 4 red)) (true (disc 1 4 red)) (true (disc 4 4 gold)) (true (disc 7 4 red)))");
        assertThat(change.sameness().id()).isEqualTo("different");
        assertThat(change.newRules())
                .map(cause -> cause.span().line())
                .containsExactly((int) LARGE.lines().count() + 2);
    }

    @Test
    void rolesMayComeInAnotherOrderButMustBeTheSame() {
        String text = Samples.read("penalties.kif");
        assertThat(compare(text, "(role keeper)" + text.replace("(role keeper)", ""))
                        .sameness()
                        .id())
                .isEqualTo("same");
        assertThat(compare(text, text.replace("keeper", "goalie")).sameness())
                .isInstanceOfSatisfying(
                        Sameness.Different.class,
                        different -> assertThat(different.differences())
                                .containsExactly(new Difference(
                                        Difference.What.ROLES,
                                        Optional.empty(),
                                        List.of(Struct.of("keeper")),
                                        List.of(Struct.of("goalie")))));
    }

    @Test
    void gamesThatCannotBeGroundedAreToldApartButNeverProvedTheSame() {
        String text = Samples.read("heaps.kif");
        Function<String, Sameness> against = other -> new EquivalenceChecker(
                        ungrounded(text), ungrounded(other), Likeness.PLAY, Games.context(), Budget::unlimited)
                .check(() -> Budget.ofWork(20_000_000));
        assertThat(against.apply(text.replace("(goal ?who 0)", "(goal ?who 1)")).id())
                .isEqualTo("different");
        assertThat(against.apply(text.replace("some", "any")).id()).isEqualTo("unknown");
        assertThat(against.apply(text.replace("?who", "?player"))).isEqualTo(new Sameness.Same(Method.IDENTICAL));
    }

    private static EquivalenceChecker.Version ungrounded(String text) {
        return new EquivalenceChecker.Version(
                Games.rules(text), () -> new Attempt.Stopped<>(Stop.size("it is too large")));
    }

    private static Change compare(String older, String newer) {
        return new ChangeAnalysis(Games.analysis("old", older), Games.analysis("new", newer)).compare(false);
    }

    private static GroundGame ground(String text) {
        return Grounder.ground(
                EquivalenceChecker.Version.watched(Games.load(text)), new EmbeddedEngine(), Budget.unlimited());
    }

    /** All that has the same name, and now and then anything at all. */
    private static Correspondence wildGuess(GroundGame older, GroundGame newer, Random random) {
        Map<Integer, Integer> guess =
                new HashMap<>(Correspondence.byName(older, newer).literals());
        Map<Struct, Integer> named = new HashMap<>();
        older.names().all(1000).forEach((atom, name) -> named.put(name, GroundRules.positive(atom)));
        newer.names()
                .all(1000)
                .forEach((atom, name) -> Optional.ofNullable(named.get(name)).ifPresent(old -> guess.put(atom, old)));
        if (random.nextBoolean() && newer.rules().atoms() > newer.firstDerived()) {
            guess.put(
                    random.nextInt(newer.firstDerived(), newer.rules().atoms()),
                    random.nextInt(2 * older.rules().atoms()));
        }
        if (random.nextInt(4) == 0
                && !older.fluents().isEmpty()
                && !newer.fluents().isEmpty()) {
            guess.put(
                    newer.fluentAtom(random.nextInt(newer.fluents().size())),
                    GroundRules.positive(older.fluentAtom(
                                    random.nextInt(older.fluents().size())))
                            ^ random.nextInt(2));
        }
        return new Correspondence(guess);
    }

    /** A valid game that lacks one rule, or one condition. */
    private static String mutant(String text, long seed) {
        Random random = new Random(seed);
        return Stream.generate(() -> {
                    List<SourceRule> rules =
                            new ArrayList<>(Games.load(text).sheet().rules());
                    int at = random.nextInt(rules.size() / 3, rules.size());
                    SourceRule rule = rules.remove(at);
                    if (!rule.body().isEmpty() && random.nextBoolean()) {
                        List<Formula> body = new ArrayList<>(rule.body());
                        body.remove(random.nextInt(body.size()));
                        rules.add(at, rule.with(rule.head(), body));
                    }
                    return rules.stream()
                            .map(one -> Printer.prefix(one.asTerm(), name -> name))
                            .collect(Collectors.joining("\n"));
                })
                .filter(mutant -> Loaded.from(mutant).game().isPresent())
                .findFirst()
                .orElseThrow();
    }

    private static OptionalInt shortestDifference(RuleMachine older, RuleMachine newer) {
        Set<List<Set<Struct>>> seen = new HashSet<>();
        List<List<Set<Struct>>> level = List.of(List.of(older.initialState(), newer.initialState()));
        for (int depth = 0; !level.isEmpty(); depth++) {
            List<List<Set<Struct>>> next = new ArrayList<>();
            boolean perceived = false;
            for (List<Set<Struct>> pair : level) {
                Position one = older.inspect(pair.get(0));
                Position other = newer.inspect(pair.get(1));
                if (one.terminal() != other.terminal()
                        || !(one.terminal()
                                ? one.goals().equals(other.goals())
                                : one.legal().equals(other.legal()))) {
                    return OptionalInt.of(depth);
                }
                for (List<Struct> joint : one.jointMoves()) {
                    perceived |= !older.percepts(pair.get(0), joint, 0).equals(newer.percepts(pair.get(1), joint, 0));
                    Stream.of(List.of(older.next(pair.get(0), joint), newer.next(pair.get(1), joint)))
                            .filter(seen::add)
                            .forEach(next::add);
                }
            }
            if (perceived) {
                return OptionalInt.of(depth + 1);
            }
            level = next;
        }
        return OptionalInt.empty();
    }
}
