package gdlanalyze.analyses.check.symbolic;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.check.constraint.Layer;
import gdlanalyze.analyses.check.constraint.Ranking;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.analyses.sat.cases.Branches;
import gdlanalyze.analyses.sat.cases.Event;
import gdlanalyze.analyses.sat.cases.Restriction;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Looks for a {@link Ranking}, layer by layer. A number that no move raises cannot change on a cycle, so it is frozen.
 * With fewer moves left, more numbers become one-way. A counter peels off value by value, and pieces that only advance
 * row by row. It succeeds when no few moves in a row leave everything frozen.
 *
 * <p>Known moves, from random play and from the solver, rule out most directions without a solver call.
 */
final class RankingSearch {
    private static final int MAX_STRIDE = 12;
    private static final int MAX_WEIGHINGS = 6;
    private static final int PATIENCE = 4;

    /** What a layer is made of. Earlier choices give plainer arguments and lower bounds. */
    private enum Choice {
        /** Fluents that are seen to end, and never to begin. */
        USED_UP,
        /** Places that are seen to be filled and never emptied, if each known move fills one. */
        PLACES,
        /** Fluents, and places, that are seen to be filled and never emptied. */
        MARKS,
        /** Any condition that is seen to fall, and never to rise. */
        ONE_WAY,
        /** A count of which the same is true. */
        COUNT,
        /** Conditions not seen to change at all. */
        IDLE
    }

    final RankingTerms gauges;
    private final LazyHoudini houdini;
    private final NeededFamilies topic;
    private final CegarLoop.Scope scope;
    private final int maxStride;
    // For each known move that changes nothing frozen, the directions in which it goes.
    private final Set<BitSet> moves = new LinkedHashSet<>();
    // What those moves add to the addends.
    private final Map<BitSet, Set<IntArrayList>> gains = new HashMap<>();
    private final List<BitSet> everyMove = new ArrayList<>();
    private final BitSet raised = new BitSet();
    private final BitSet frozen = new BitSet();
    private final BitSet ranked = new BitSet();
    private final BitSet oneWay = new BitSet();
    private final BitSet tooHard = new BitSet();
    private final List<Layer> layers = new ArrayList<>();
    private final Map<Integer, SolverAnswer.Refuted> neverRises = new HashMap<>();
    private final List<List<SolverAnswer.Refuted>> rises = new ArrayList<>();
    private Restriction unchanged = new Restriction();
    private int weighings;
    private int observed;
    private int changing;
    // The moves in a row that changed nothing: in each lane until now, and the most so far.
    private final int[] stalls = new int[BitParallelEvaluator.LANES];
    private int longestStall;
    private int stride = 1;

    RankingSearch(LazyHoudini houdini, RankingTerms gauges, CegarLoop.Scope scope) {
        this.scope = scope;
        this.houdini = houdini;
        this.topic = houdini.newTopic();
        this.gauges = gauges;
        this.maxStride = Math.min(MAX_STRIDE, 2 * houdini.cases.circuit().roles() + 2);
    }

    /** Says that the next moves observed do not follow on from the last. */
    void restart() {
        Arrays.fill(stalls, 0);
    }

    /** Learns the moves made in the given lanes. */
    void observe(RankingTerms.Reading before, RankingTerms.Reading after, BitSet moved) {
        BitSet[] ofLane = gauges.changes(before, after);
        for (int lane = 0; lane < stalls.length && layers.isEmpty(); lane++) {
            stalls[lane] = moved.get(lane) && ofLane[lane].isEmpty() ? stalls[lane] + 1 : 0;
            longestStall = Math.max(longestStall, stalls[lane]);
        }
        moved.stream().forEach(lane -> {
            observed++;
            changing += ofLane[lane].isEmpty() ? 0 : 1;
            IntArrayList gain = gauges.gains(before, after, lane);
            if (!ofLane[lane].intersects(frozen)
                    && Arrays.stream(gain.toArray()).anyMatch(by -> by != 0)) {
                gains.computeIfAbsent(ofLane[lane], unused -> new LinkedHashSet<>())
                        .add(gain);
            }
            if (!ofLane[lane].intersects(frozen) && moves.add(ofLane[lane])) {
                raised.or(ofLane[lane]);
                everyMove.add(ofLane[lane]);
            }
        });
    }

    /** Whether the known moves leave a chance: by them alone, peeling leaves only moves that change nothing. */
    boolean looksAcyclic() {
        List<BitSet> left = new ArrayList<>(moves);
        boolean any = false;
        for (int size = -1; size != left.size(); ) {
            size = left.size();
            BitSet rising = union(left);
            any |= left.removeIf(move -> move.stream().anyMatch(direction -> !rising.get(direction ^ 1)));
        }
        return any && longestStall < maxStride && left.stream().allMatch(BitSet::isEmpty);
    }

    boolean hasObserved() {
        return observed > 0;
    }

    boolean neverStalls() {
        return longestStall == 0;
    }

    /** The share of the moves observed that change a number. */
    double pace() {
        return changing / (double) Math.max(1, observed);
    }

    /** Goes on from where a budget stopped it. {@code learn} must have this observe each move that the solver proposes. */
    Optional<ProofDraft> run(Consumer<SolverAnswer.Possible> learn, Budget budget) {
        while (true) {
            if (moves.isEmpty()
                    && !layers.isEmpty()
                    && ask(Event.ANY, learn, budget) instanceof SolverAnswer.Refuted stall) {
                return Optional.of(draft(1, stall, budget));
            }
            if (!peel(learn, PATIENCE, budget) && !peel(learn, Integer.MAX_VALUE, budget) && !weigh(learn, budget)) {
                return bySeveralMoves(budget);
            }
        }
    }

    private Optional<ProofDraft> bySeveralMoves(Budget budget) {
        for (stride = Math.max(stride, longestStall + 1); stride <= maxStride; stride++) {
            Branches stalled = stride == 1
                    ? houdini.cases.of(Event.ANY, unchanged, budget)
                    : Branches.whole(new Ranking(layers, stride).stalls(houdini.cases.now()));
            SolverAnswer reply = ask(stalled, budget);
            if (!(reply instanceof SolverAnswer.Possible)) {
                return reply instanceof SolverAnswer.Refuted stall
                        ? Optional.of(draft(stride, stall, budget))
                        : Optional.empty();
            }
        }
        return Optional.empty();
    }

    /** Adds a layer, and says whether there was one. It leaves a choice after so many failures before any success. */
    private boolean peel(Consumer<SolverAnswer.Possible> learn, int patience, Budget budget) {
        for (Choice choice : choices()) {
            int failures = 0;
            for (int d = 0; d < gauges.directions() && (failures < patience || !oneWay.isEmpty()); d++) {
                while (isUntested(d, choice)) {
                    failures += test(d, learn, budget) ? 0 : 1;
                }
            }
            if (!oneWay.isEmpty()) {
                freeze();
                return true;
            }
        }
        return false;
    }

    /** Adds a layer that is a weighted sum, and says whether there was one. Each counterexample leads to other weights. */
    private boolean weigh(Consumer<SolverAnswer.Possible> learn, Budget budget) {
        for (; weighings < MAX_WEIGHINGS; weighings++) {
            List<IntArrayList> known = moves.stream()
                    .flatMap(move -> gains.getOrDefault(move, Set.of()).stream())
                    .distinct()
                    .toList();
            Optional<int[]> weights = known.isEmpty() ? Optional.empty() : Weights.lowering(known, budget);
            if (weights.isEmpty()) {
                return false;
            }
            int reach = known.stream()
                    .mapToInt(move -> IntStream.range(0, move.size())
                            .map(at -> Math.max(0, weights.get()[at] * move.get(at)))
                            .sum())
                    .max()
                    .orElse(0);
            if (test(gauges.weigh(weights.get(), reach + StateMeasures.REACH), learn, budget)) {
                moves.removeIf(gains::containsKey);
                freeze();
                return true;
            }
        }
        return false;
    }

    /** A layer that each known move changes is the last one that is needed, so such choices come first. */
    private List<Choice> choices() {
        List<Choice> enough = Stream.of(Choice.values())
                .filter(choice -> choice != Choice.IDLE
                        && moves.stream()
                                .allMatch(move ->
                                        move.stream().anyMatch(d -> oneWay.get(d ^ 1) || isUntested(d ^ 1, choice))))
                .toList();
        return Stream.concat(enough.stream(), Stream.of(Choice.values()).filter(choice -> choice != Choice.PLACES))
                .distinct()
                .toList();
    }

    private boolean test(int direction, Consumer<SolverAnswer.Possible> learn, Budget budget) {
        BitSet alone = new BitSet();
        alone.set(direction);
        SolverAnswer reply = ask(gauges.layer(alone).rises().get(0), learn, budget);
        if (reply instanceof SolverAnswer.Refuted refuted) {
            neverRises.put(direction, refuted);
            oneWay.set(direction);
        } else if (reply instanceof SolverAnswer.TooHard || (!raised.get(direction) && !gauges.refine(direction))) {
            tooHard.set(direction);
        }
        return oneWay.get(direction);
    }

    private boolean isUntested(int d, Choice choice) {
        boolean open = !raised.get(d) && !frozen.get(d) && !tooHard.get(d) && !oneWay.get(d) && !oneWay.get(d ^ 1);
        return open
                && gauges.isCount(d) == (choice == Choice.COUNT)
                && switch (choice) {
                    case USED_UP -> raised.get(d ^ 1) && d % 2 == 0 && gauges.isFluent(d);
                    case PLACES -> raised.get(d ^ 1) && d % 2 == 1 && !gauges.isFluent(d);
                    case MARKS -> raised.get(d ^ 1) && d % 2 == 1;
                    case ONE_WAY -> raised.get(d ^ 1);
                    case COUNT -> raised.get(d ^ 1) && oneWay.isEmpty();
                    case IDLE -> true;
                };
    }

    private void freeze() {
        Layer layer = gauges.layer(oneWay);
        layers.add(layer);
        rises.add(oneWay.stream().mapToObj(neverRises::get).toList());
        unchanged = unchanged.and(layer.stays());
        oneWay.stream().forEach(direction -> frozen.set(direction & ~1, (direction | 1) + 1));
        ranked.or(oneWay);
        oneWay.clear();
        moves.removeIf(move -> move.intersects(frozen));
        raised.clear();
        raised.or(union(moves));
    }

    /** Asks whether a move that leaves the layers so far unchanged can show the event. */
    private SolverAnswer ask(Event event, Consumer<SolverAnswer.Possible> learn, Budget budget) {
        SolverAnswer reply = ask(houdini.cases.of(event, unchanged, budget), budget);
        if (reply instanceof SolverAnswer.Possible possible) {
            learn.accept(possible);
        }
        return reply;
    }

    private SolverAnswer ask(Branches branches, Budget budget) {
        return houdini.ask(branches, topic, scope, budget);
    }

    private ProofDraft draft(int moveCount, SolverAnswer.Refuted stall, Budget budget) {
        Ranking ranking = new Ranking(List.copyOf(layers), moveCount);
        boolean plausible = layers.size() > 1
                && layers.stream().allMatch(Layer.OneWay.class::isInstance)
                && everyMove.stream()
                        .allMatch(move -> move.stream().filter(ranked::get).count() <= 1);
        Budget share = Share.LOWER_BOUND.of(budget);
        Optional<SolverAnswer> unsteady = plausible
                ? Attempt.of(() -> ask(houdini.cases.of(ranking.unsteady(), new Restriction(), share), share))
                        .result()
                : Optional.empty();
        return new ProofDraft.Ends(
                ranking,
                List.copyOf(rises),
                stall,
                unsteady.filter(SolverAnswer.Refuted.class::isInstance).map(SolverAnswer.Refuted.class::cast));
    }

    private static BitSet union(Collection<BitSet> sets) {
        BitSet union = new BitSet();
        sets.forEach(union::or);
        return union;
    }
}
