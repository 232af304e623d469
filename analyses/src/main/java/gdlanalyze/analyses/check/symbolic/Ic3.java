package gdlanalyze.analyses.check.symbolic;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntHashSet;
import gdlanalyze.analyses.check.constraint.Constraint;
import gdlanalyze.analyses.check.obligation.Obligation;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.sat.encoding.FormulaStore;
import gdlanalyze.analyses.sat.encoding.Sat;
import gdlanalyze.analyses.sat.encoding.TimeFrame;
import gdlanalyze.datalog.budget.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * IC3, also called property-directed reachability: it learns clauses over fluents until they exclude a literal for good.
 * Level {@code i} holds clauses that are true within {@code i} moves of the start. Proved invariants hold at every level.
 */
final class Ic3 {
    private static final int MAX_FAILED_DROPS = 12;

    /** How the search ended. */
    sealed interface Result {}

    /** Clauses that, with the invariants given, are inductive and exclude the literal. */
    record Invariant(List<Constraint> clauses) implements Result {}

    /** The joint moves of a play that seems to reach it. */
    record Reached(int[] moves) implements Result {}

    /** States to exclude at a level, each of which leads by {@code joint} to those of {@code then}, or else is bad. */
    private record ProofObligation(
            int[] cube, int level, int[] joint, @Nullable ProofObligation then, int order) {}

    private final Circuit circuit;
    private final Obligation.Never bad;
    private final FormulaStore logic = new FormulaStore();
    private final Sat sat;
    private final TimeFrame now;
    private final long[] initial;
    private final Predicate<int[]> isSeen;
    // A cube is a sorted conjunction of fluent literals. Those of a level are excluded there and at all lower ones.
    private final List<List<int[]>> blocked = new ArrayList<>();
    private final IntArrayList switches = new IntArrayList();
    private final PriorityQueue<ProofObligation> obligations =
            new PriorityQueue<>(Comparator.comparingInt(ProofObligation::level).thenComparingInt(one -> -one.order()));
    private final int[] activity;
    private int created;

    /** {@code isSeen} says whether a cube is known to hold in some reachable state. */
    Ic3(Circuit circuit, Obligation.Never bad, List<Constraint> invariants, Predicate<int[]> isSeen) {
        this.circuit = circuit;
        this.bad = bad;
        this.sat = new Sat(logic);
        this.now = TimeFrame.any(logic, circuit);
        this.initial = circuit.initialState();
        this.isSeen = isSeen;
        this.activity = new int[2 * circuit.fluents() + 2];
        invariants.forEach(invariant -> sat.add(invariant.encode(now)));
        addLevel();
        for (int literal : cube(initial)) {
            sat.add(Aig.not(switches.get(0)), now.literal(literal));
        }
    }

    /** The literal is false within this many moves of the start. */
    int depth() {
        return blocked.size() - 2;
    }

    /** Goes on from where a budget stopped it. */
    Result run(Budget budget) {
        while (true) {
            int top = blocked.size() - 1;
            if (!obligations.isEmpty()) {
                ProofObligation next = obligations.element();
                if (holdsInitially(next.cube())) {
                    return trace(next);
                }
                work(next, top, budget);
            } else if (sat.isSatisfiable(
                    budget, assumptions(top, now.literal(bad.literal()), bad.inMove() ? now.stepping() : Aig.TRUE))) {
                int[] joint = now.moves(bad.inMove() ? 1 : 0, sat::isTrue);
                int[] cube = lift(now.state(sat::isTrue), joint, budget, now.literal(bad.literal()));
                obligations.add(new ProofObligation(cube, top, joint, null, created++));
            } else {
                Optional<Invariant> found = propagate(top, budget);
                if (found.isPresent()) {
                    return found.get();
                }
            }
        }
    }

    private void work(ProofObligation next, int top, Budget budget) {
        int[] smaller = next.level() == 0 ? null : refute(next.cube(), next.level(), budget);
        if (smaller == null) {
            int[] joint = now.moves(1, sat::isTrue);
            long[] state = now.state(sat::isTrue);
            int[] cube = next.level() <= 1
                    ? cube(state)
                    : lift(state, joint, budget, now.next().literals(next.cube()));
            obligations.add(new ProofObligation(cube, next.level() - 1, joint, next, created++));
            return;
        }
        int[] cube = generalise(smaller, next.level(), budget);
        int level = next.level();
        while (level < top && refute(cube, level + 1, budget) != null) {
            level++;
        }
        block(cube, level);
        obligations.remove(next);
        if (level < top) {
            obligations.add(new ProofObligation(next.cube(), level + 1, next.joint(), next.then(), created++));
        }
    }

    /** Relative induction: if no move from outside the cube at the level below enters it, a sub-cube for which that holds too. */
    private int @Nullable [] refute(int[] cube, int level, Budget budget) {
        int[] entered = now.next().literals(cube);
        int outside = logic.variable(false);
        sat.add(IntStream.concat(IntStream.of(Aig.not(outside)), Arrays.stream(now.literals(Aig.negated(cube))))
                .toArray());
        IntArrayList question = IntArrayList.from(outside, now.stepping());
        question.add(entered);
        boolean possible = sat.isSatisfiable(budget, assumptions(level - 1, question.toArray()));
        IntHashSet core = possible ? new IntHashSet() : sat.core();
        sat.add(Aig.not(outside));
        if (possible) {
            return null;
        }
        int[] part = IntStream.range(0, cube.length)
                .filter(i -> core.contains(entered[i]))
                .map(i -> cube[i])
                .toArray();
        if (!holdsInitially(part)) {
            return part;
        }
        int differs = Arrays.stream(cube)
                .filter(literal -> !holdsInitially(new int[] {literal}))
                .findFirst()
                .orElseThrow();
        return IntStream.concat(Arrays.stream(part), IntStream.of(differs))
                .sorted()
                .toArray();
    }

    private int[] generalise(int[] start, int level, Budget budget) {
        int[] cube = start;
        boolean reachable = isSeen.test(cube);
        int failures = 0;
        for (int literal : Arrays.stream(start)
                .boxed()
                .sorted(Comparator.comparingInt(one -> activity[one]))
                .toList()) {
            int[] fewer = Arrays.stream(cube).filter(other -> other != literal).toArray();
            // Do not generalise to a cube that play has reached: its clause could hold at some levels, but is never an
            // invariant.
            if (fewer.length == cube.length || holdsInitially(fewer) || (!reachable && isSeen.test(fewer))) {
                continue;
            }
            int[] smaller = refute(fewer, level, budget);
            cube = smaller == null ? cube : reachable || !isSeen.test(smaller) ? smaller : fewer;
            failures = smaller == null ? failures + 1 : 0;
            if (failures == MAX_FAILED_DROPS) {
                break;
            }
        }
        return cube;
    }

    /** The part of a state that, with the joint move, is enough to make all the solver's literals true, and the move legal. */
    private int[] lift(long[] state, int[] joint, Budget budget, int... effects) {
        int[] cube = cube(state);
        IntArrayList all = IntArrayList.from(effects);
        if (joint.length > 0) {
            all.add(Aig.not(now.literal(circuit.terminal())));
        }
        Arrays.stream(joint).forEach(move -> all.add(now.literal(circuit.legal()[move])));
        int fails = logic.variable(false);
        sat.add(IntStream.concat(IntStream.of(Aig.not(fails)), Arrays.stream(Aig.negated(all.toArray())))
                .toArray());
        IntArrayList given = IntArrayList.from(fails);

        Arrays.stream(joint).forEach(move -> given.add(now.literal(circuit.does(move))));
        // True fluents first: with the invariants, they imply many of the false ones.
        int[] ordered = Arrays.stream(cube)
                .boxed()
                .sorted(Comparator.comparing(Aig::isNegated))
                .mapToInt(Integer::intValue)
                .toArray();
        given.add(now.literals(ordered));
        IntHashSet core = sat.isSatisfiable(budget, given.toArray()) ? new IntHashSet(given) : sat.core();
        sat.add(Aig.not(fails));
        return Arrays.stream(cube)
                .filter(literal -> core.contains(now.literal(literal)))
                .toArray();
    }

    private Optional<Invariant> propagate(int top, Budget budget) {
        addLevel();
        for (int level = 1; level <= top; level++) {
            for (int[] cube : List.copyOf(blocked.get(level))) {
                if (blocked.get(level).contains(cube) && refute(cube, level + 1, budget) != null) {
                    block(cube, level + 1);
                }
            }
            if (blocked.get(level).isEmpty()) {
                return Optional.of(new Invariant(blocked.subList(level, blocked.size()).stream()
                        .flatMap(List::stream)
                        .<Constraint>map(cube -> new Constraint.AtLeastOne(Aig.negated(cube)))
                        .toList()));
            }
        }
        return Optional.empty();
    }

    private void block(int[] cube, int level) {
        for (List<int[]> lower : blocked.subList(0, level + 1)) {
            lower.removeIf(other -> other.length >= cube.length
                    && Arrays.stream(cube).allMatch(literal -> Arrays.binarySearch(other, literal) >= 0));
        }
        blocked.get(level).add(cube);
        Arrays.stream(cube).forEach(literal -> activity[literal]++);
        sat.add(IntStream.concat(
                        IntStream.of(Aig.not(switches.get(level))), Arrays.stream(now.literals(Aig.negated(cube))))
                .toArray());
    }

    /** The activation literal of a level implies those of all higher levels. */
    private void addLevel() {
        int on = logic.variable(false);
        if (!switches.isEmpty()) {
            sat.add(Aig.not(switches.get(switches.size() - 1)), on);
        }
        switches.add(on);
        blocked.add(new ArrayList<>());
    }

    private int[] assumptions(int level, int... more) {
        return IntStream.concat(IntStream.of(switches.get(level)), Arrays.stream(more))
                .toArray();
    }

    private int[] cube(long[] state) {
        return IntStream.range(0, circuit.fluents())
                .map(f -> circuit.holds(f) ^ (int) (~state[f / 64] >>> f & 1))
                .toArray();
    }

    private boolean holdsInitially(int[] cube) {
        for (int literal : cube) {
            int fluent = Aig.node(literal) - 1;
            if ((initial[fluent / 64] >>> fluent & 1) == (literal & 1)) {
                return false;
            }
        }
        return true;
    }

    private static Reached trace(ProofObligation first) {
        IntArrayList moves = new IntArrayList();
        for (ProofObligation at = first; at != null; at = at.then()) {
            moves.add(at.joint());
        }
        return new Reached(moves.toArray());
    }
}
