package gdlanalyze.analyses.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.sat.CdclSolver;
import gdlanalyze.datalog.budget.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Gives the kernel random proofs, with random hints, and compares its answer with what their parts mean in every state
 * of a tiny game. It must refuse each wrong one, and accept each right one whose hints hide nothing that it needs.
 */
class RandomProofsTest {
    private static final int GAMES = 120;
    private static final int PROOFS = 25;
    private static final int EXACT = 12;
    private static final Proof.Conclusion NOTHING = new Proof.Never(Aig.FALSE, 0, new int[0]);

    private final Random random = new Random(1);
    private TinyGame game;
    private Kernel kernel;
    private List<Proof.Invariant> given;
    private IntPredicate allowed;
    private int accepted;
    private int refused;

    @Test
    void invariants() {
        onGames(() -> {
            Proof.Constraint kept = constraint();
            boolean right = holds(kept, game.initial)
                    && game.transitions.stream()
                            .filter(move -> allowed.test(move.from()) && holds(kept, move.from()))
                            .allMatch(move -> kept instanceof Proof.AtMost limit
                                    ? change(limit.sum(), move) <= 0
                                    : holds(kept, move.to()));
            boolean exact = !(kept instanceof Proof.AtMost limit) || limit.sum().reach() == EXACT;
            compare(right, exact, List.of(new Proof.Invariant(100, kept, split())), List.of(), NOTHING);
        });
    }

    @Test
    void lemmas() {
        onGames(() -> {
            Proof.Constraint goal = constraint();
            boolean right =
                    IntStream.range(0, game.states.size()).filter(allowed).allMatch(state -> holds(goal, state));
            compare(right, true, List.of(), List.of(new Proof.Lemma(100, goal, ids(), new int[0], -1)), NOTHING);
        });
    }

    @Test
    void lemmasWithCutsAndGroups() {
        onGames(() -> {
            int[] members = literals(1 + random.nextInt(4));
            Proof.Constraint group =
                    random.nextInt(4) == 0 ? new Proof.AtLeastOne(members) : new Proof.AtMostOne(members);
            Proof.Constraint goal = constraint();
            boolean groupHolds =
                    IntStream.range(0, game.states.size()).filter(allowed).allMatch(state -> holds(group, state));
            boolean right =
                    IntStream.range(0, game.states.size()).filter(allowed).allMatch(state -> holds(goal, state));
            List<Proof.Lemma> lemmas = List.of(
                    new Proof.Lemma(100, group, ids(), new int[0], -1),
                    new Proof.Lemma(
                            101,
                            goal,
                            IntStream.concat(Arrays.stream(ids()), IntStream.of(100, 101))
                                    .toArray(),
                            literals(random.nextInt(3)),
                            random.nextInt(4) == 0 ? -1 : 100));
            compare(right, false, List.of(), lemmas.subList(groupHolds ? 0 : 1, 2), NOTHING);
        });
    }

    @Test
    void statesThatNeverOccur() {
        onGames(() -> {
            int literal = literal();
            int depth = random.nextInt(4);
            IntPredicate bad = state -> game.states.get(state).get(literal);
            BitSet early = new BitSet();
            early.set(game.initial);
            BitSet late = new BitSet();
            IntStream.range(0, game.states.size()).filter(allowed).forEach(late::set);
            boolean right = true;
            for (int step = 0; step < depth; step++) {
                right &= early.stream().noneMatch(bad);
                early = successors(early, move -> true);
                late = successors(late, move -> !bad.test(move.from()));
            }
            compare(
                    right && late.stream().noneMatch(bad),
                    true,
                    List.of(),
                    List.of(),
                    new Proof.Never(literal, depth, ids()));
        });
    }

    @Test
    void movesThatNeverOccur() {
        onGames(() -> {
            List<int[]> pairs = Stream.generate(() -> new int[] {
                        random.nextBoolean()
                                ? literal()
                                : random.nextInt(2 * game.circuit.gates().nodes()),
                        literal()
                    })
                    .limit(1 + random.nextInt(2))
                    .toList();
            boolean right = game.transitions.stream()
                    .filter(move -> allowed.test(move.from()))
                    .noneMatch(move -> pairs.stream()
                            .anyMatch(pair -> move.during().get(pair[0])
                                    && game.states.get(move.to()).get(pair[1])));
            // A split by the moves of a role does not tell a literal that reads them which move it is.
            Proof.Split split = split();
            boolean exact =
                    split.roles().length == 0 || pairs.stream().allMatch(pair -> game.ofStates.contains(pair[0] & ~1));
            compare(right, exact, List.of(), List.of(), new Proof.NoMove(pairs, split));
        });
    }

    @Test
    void rankings() {
        onGames(() -> {
            List<List<Proof.Sum>> layers = new ArrayList<>();
            List<TinyGame.Transition> moves = game.transitions.stream()
                    .filter(move -> allowed.test(move.from()))
                    .toList();
            List<TinyGame.Transition> open = moves;
            boolean right = true;
            while (layers.size() < 4 && random.nextInt(6) > 0) {
                List<TinyGame.Transition> left = open;
                List<Proof.Sum> layer = Stream.generate(() -> descending(left))
                        .limit(1 + random.nextInt(2))
                        .toList();
                right &= left.stream().allMatch(move -> layer.stream().allMatch(sum -> change(sum, move) <= 0));
                open = left.stream()
                        .filter(move -> layer.stream().allMatch(sum -> change(sum, move) == 0))
                        .toList();
                layers.add(layer);
            }
            List<Proof.Sum> sums = layers.stream().flatMap(List::stream).toList();
            int stride = random.nextInt(4);
            BitSet stalled = new BitSet();
            IntStream.range(0, game.states.size()).filter(allowed).forEach(stalled::set);
            for (int step = 0; step < stride; step++) {
                stalled = successors(stalled, move -> sums.stream().allMatch(sum -> change(sum, move) == 0));
            }
            boolean steady = random.nextInt(3) == 0;
            right &= stalled.isEmpty()
                    && (!steady
                            || moves.stream()
                                    .allMatch(move -> sums.stream()
                                                    .mapToInt(sum -> Math.max(0, change(sum, move)))
                                                    .sum()
                                            <= 1));
            Proof.Ends ends = new Proof.Ends(
                    layers.stream()
                            .map(layer -> layer.stream()
                                    .map(sum -> new Proof.Measure(sum, split()))
                                    .toList())
                            .toList(),
                    stride,
                    stride == 1
                            ? split()
                            : new Proof.Split(new int[0], List.of(new Proof.Case(-1, new int[0], 0, ids()))),
                    steady ? List.of(split()) : List.of());
            if (compare(
                    right,
                    !steady && sums.stream().allMatch(sum -> sum.reach() == EXACT),
                    List.of(),
                    List.of(),
                    ends)) {
                assertThat(new Kernel(game.circuit, CdclSolver::new)
                                .maxMoves(ends)
                                .intValueExact())
                        .as(game.text)
                        .isGreaterThanOrEqualTo(longestPlay());
            }
        });
    }

    /** Two games in three come with invariants that rule out every state that is not reachable. */
    private void onGames(Runnable trial) {
        for (int i = 0; i < GAMES; i++) {
            game = new TinyGame(random);
            allowed = i % 3 == 0 ? state -> true : game.reachable::get;
            if (game.circuit.fluents() < 2) {
                continue;
            }
            given = IntStream.range(0, game.states.size())
                    .filter(allowed.negate())
                    .mapToObj(state -> new Proof.Invariant(
                            state,
                            new Proof.AtLeastOne(IntStream.range(0, game.circuit.fluents())
                                    .map(f -> game.circuit.holds(f) ^ (state >> f & 1))
                                    .toArray()),
                            new Proof.Split(new int[0], List.of())))
                    .toList();
            kernel = new Kernel(game.circuit, CdclSolver::new);
            assertThat(kernel.check(new Proof(new int[0], given, List.of(), NOTHING))
                            .test(Budget.unlimited()))
                    .as(game.text)
                    .isTrue();
            for (int proof = 0; proof < PROOFS; proof++) {
                trial.run();
            }
        }
        assertThat(accepted).isGreaterThan(150);
        assertThat(refused).isGreaterThan(150);
    }

    private boolean compare(
            boolean right,
            boolean exact,
            List<Proof.Invariant> invariants,
            List<Proof.Lemma> lemmas,
            Proof.Conclusion conclusion) {
        int[] turns = random.nextInt(3) == 0
                ? new int[] {game.circuit.holds(0), Aig.not(game.circuit.holds(0))}
                : literals(random.nextInt(3));
        boolean passes = kernel.forOverlay(game.circuit)
                .check(new Proof(turns, invariants, lemmas, conclusion))
                .test(Budget.unlimited());
        if (passes || (exact && Arrays.stream(turns).map(Aig::node).distinct().count() == turns.length)) {
            assertThat(passes).as(game.text).isEqualTo(right);
        }
        accepted += passes ? 1 : 0;
        refused += right ? 0 : 1;
        return passes;
    }

    private int longestPlay() {
        BitSet level = new BitSet();
        level.set(game.initial);
        int moves = -1;
        for (; !level.isEmpty() && moves <= game.states.size(); moves++) {
            level = successors(level, move -> true);
        }
        return moves > game.states.size() ? Integer.MAX_VALUE : moves;
    }

    private BitSet successors(BitSet states, Predicate<TinyGame.Transition> wanted) {
        BitSet next = new BitSet();
        states.stream().boxed().flatMap(game::from).filter(wanted).forEach(move -> next.set(move.to()));
        return next;
    }

    /** Mostly one that these moves do not raise, and that one of them lowers. */
    private Proof.Sum descending(List<TinyGame.Transition> moves) {
        return Stream.generate(this::sum)
                .limit(random.nextInt(8) == 0 ? 0 : 40)
                .filter(sum -> moves.stream().allMatch(move -> change(sum, move) <= 0)
                        && moves.stream().anyMatch(move -> change(sum, move) < 0))
                .findFirst()
                .orElseGet(this::sum);
    }

    private boolean holds(Proof.Constraint constraint, int state) {
        long count = Arrays.stream(constraint.literals())
                .filter(game.states.get(state)::get)
                .count();
        return constraint instanceof Proof.AtMost limit
                ? value(limit.sum(), state) <= limit.bound()
                : constraint instanceof Proof.Congruence sum
                        ? count % sum.modulus() == sum.remainder()
                        : constraint instanceof Proof.AtMostOne ? count <= 1 : count >= 1;
    }

    private int change(Proof.Sum sum, TinyGame.Transition move) {
        return value(sum, move.to()) - value(sum, move.from());
    }

    private int value(Proof.Sum sum, int state) {
        int total = 0;
        for (Proof.Counter counter : sum.counters()) {
            int last = counter.literals().length;
            while (last > 0 && !game.states.get(state).get(counter.literals()[last - 1])) {
                last--;
            }
            int value = counter.ranked() ? last : Math.min(1, last);
            total += counter.negated() ? counter.size() - value : value;
        }
        return total;
    }

    /** Half of the time, one that holds in all reachable states but perhaps one. */
    private Proof.Constraint constraint() {
        return Stream.generate(this::anyConstraint)
                .limit(random.nextBoolean() ? 20 : 0)
                .filter(one -> game.reachable.stream()
                                .filter(state -> !holds(one, state))
                                .count()
                        <= 1)
                .findFirst()
                .orElseGet(this::anyConstraint);
    }

    private Proof.Constraint anyConstraint() {
        return switch (random.nextInt(4)) {
            case 3 -> {
                int modulus = 2 + random.nextInt(2);
                yield new Proof.Congruence(literals(1 + random.nextInt(5)), modulus, random.nextInt(modulus));
            }
            case 0 -> new Proof.AtLeastOne(literals(1 + random.nextInt(3)));
            case 1 -> new Proof.AtMostOne(literals(2 + random.nextInt(2)));
            default -> new Proof.AtMost(sum(), random.nextInt(6));
        };
    }

    private Proof.Sum sum() {
        return new Proof.Sum(
                Stream.generate(() -> new Proof.Counter(
                                literals(random.nextBoolean() ? 1 : 1 + random.nextInt(3)),
                                random.nextBoolean(),
                                random.nextBoolean()))
                        .limit(1 + random.nextInt(4))
                        .toList(),
                random.nextInt(3) == 0 ? random.nextInt(2) : EXACT);
    }

    private Proof.Split split() {
        return new Proof.Split(
                random.ints(random.nextInt(4), -1, 3).toArray(),
                Stream.generate(() -> new Proof.Case(
                                random.nextInt(3) - 1,
                                random.ints(random.nextInt(3), 0, game.circuit.moves())
                                        .map(game.circuit::does)
                                        .toArray(),
                                random.nextInt(5) - 1,
                                ids()))
                        .limit(random.nextInt(4))
                        .toList());
    }

    /** All that were given, and one that names nothing. */
    private int[] ids() {
        return IntStream.concat(given.stream().mapToInt(Proof.Invariant::id), IntStream.of(999))
                .toArray();
    }

    private int[] literals(int count) {
        return IntStream.generate(this::literal).limit(count).toArray();
    }

    private int literal() {
        return game.ofStates.get(random.nextInt(random.nextInt(4) == 0 ? game.ofStates.size() : game.circuit.fluents()))
                ^ random.nextInt(2);
    }
}
