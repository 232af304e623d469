package gdlanalyze.analyses.infer.decompose;

import com.carrotsearch.hppc.IntHashSet;
import gdlanalyze.analyses.check.inquiry.Evidence;
import gdlanalyze.analyses.check.inquiry.Family;
import gdlanalyze.analyses.check.inquiry.Inquiry;
import gdlanalyze.analyses.check.inquiry.Snapshot;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.lang.Partition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Splits a ground game into sub-games: experiments propose the parts, and the solver tries to prove them independent. */
public final class Decomposer {

    private final Inquiry inquiry;
    private final Circuit circuit;
    private final Budget budget;
    private final BitSet own;
    private final Experiments experiments;

    /**
     * Runs the experiments.
     *
     * @throws LimitReached if the budget ends first, here or later
     */
    public Decomposer(Inquiry inquiry, Budget budget) {

        this.circuit = inquiry.circuit();
        this.inquiry = inquiry;
        this.budget = budget;
        this.own = dependingOnMoves(circuit);
        this.experiments = new Experiments(inquiry, own, budget);
    }

    public Split split() {
        Partition partition = new Partition(circuit.fluents());
        joinContents(partition);
        experiments.link(own, partition);
        joinTwins(partition);
        joinRead(partition);
        if (played(partition).size() > 1) {
            Patterns.join(circuit, played(partition), experiments, partition, budget);
        }
        List<BitSet> parts = new ArrayList<>(played(partition));
        BitSet shared = new BitSet();
        shared.set(0, circuit.fluents());
        int[][] classes = new int[0][];
        for (int count = 0; parts.size() > 1 && count != parts.size(); ) {
            count = parts.size();
            classes = classes(parts);
            joinEntangled(parts, classes, partition);
            parts = new ArrayList<>(played(partition));
        }
        if (parts.size() < 2) {
            shared.andNot(own);
            return new Split(
                    circuit,
                    Decomposition.Kind.NONE,
                    shared,
                    List.of(own),
                    new int[][] {IntStream.range(0, circuit.moves()).toArray()},
                    Evidence.proved());
        }
        adoptRest(partition, parts);
        parts.forEach(shared::andNot);
        Decomposition.Kind kind = new Activity(circuit, classes).kind(parts, classes, experiments.samples);
        Split observed = new Split(
                circuit, kind, shared, parts, classes, new Evidence.Observed(Snapshot.moves(experiments.samples)));
        BitSet clocks = (BitSet) shared.clone();
        clocks.andNot(own);
        boolean proved = Attempt.of(
                        () -> Independence.holds(inquiry.overlay(), observed, clocks, Share.INDEPENDENCE.of(budget)))
                .result()
                .orElse(false);
        return proved ? new Split(circuit, kind, shared, parts, classes, Evidence.proved()) : observed;
    }

    /** The split in the terms of the game. */
    public Decomposition describe(Split split) {
        return new Description(split, experiments).decomposition();
    }

    /** All but the clocks, which run the same in every play. */
    private static BitSet dependingOnMoves(Circuit circuit) {
        Aig gates = circuit.gates();
        BitSet tainted = new BitSet();
        tainted.set(1 + circuit.fluents(), 1 + circuit.fluents() + circuit.moves());
        int[] nodes = gates.cone(circuit.next()).stream()
                .filter(node -> !gates.isLeaf(node))
                .toArray();
        for (int before = -1; before != tainted.cardinality(); ) {
            before = tainted.cardinality();
            for (int node : nodes) {
                for (int i = 0; i < Math.max(1, gates.arity(node)) && !tainted.get(node); i++) {
                    tainted.set(
                            node,
                            tainted.get(
                                    Aig.node(gates.isFeedback(node) ? gates.source(node) : gates.operand(node, i))));
                }
            }
            IntStream.range(0, circuit.fluents())
                    .filter(f -> tainted.get(Aig.node(circuit.next()[f])))
                    .forEach(f -> tainted.set(1 + f));
        }
        return tainted.get(1, 1 + circuit.fluents());
    }

    /** The values of one place belong together, if it has one at a time. */
    private void joinContents(Partition partition) {
        Family.all(circuit).stream()
                .filter(Family::startsFull)
                .map(family -> family.places().values().stream()
                        .map(place -> place.stream()
                                .mapToInt(member -> Aig.node(member.holds()) - 1)
                                .filter(f -> f >= 0 && own.get(f))
                                .toArray())
                        .toList())
                .filter(places -> places.stream().allMatch(this::looksSingle))
                .flatMap(List::stream)
                .forEach(fluents -> Arrays.stream(fluents).forEach(f -> partition.join(f, fluents[0])));
    }

    private boolean looksSingle(int[] fluents) {
        long twice = 0;
        for (Snapshot sample : experiments.samples) {
            for (int word = 0; word < BitParallelEvaluator.WORDS; word++) {
                long once = 0;
                for (int fluent : fluents) {
                    twice |= once & sample.fluent(fluent, word);
                    once |= sample.fluent(fluent, word);
                }
            }
        }
        return twice == 0;
    }

    /** So do fluents that the same moves change, since no move could then treat them apart. */
    private void joinTwins(Partition partition) {
        Map<BitSet, Integer> first = new HashMap<>();
        for (BitSet piece : played(partition)) {
            BitSet changers = new BitSet();
            IntStream.range(0, circuit.moves())
                    .filter(move -> experiments.effects[move].intersects(piece))
                    .forEach(changers::set);
            boolean everyMove = IntStream.range(0, circuit.moves())
                    .allMatch(move -> changers.get(move) || experiments.effects[move].isEmpty());
            if (!everyMove || piece.cardinality() == 1) {
                partition.join(piece.nextSetBit(0), first.computeIfAbsent(changers, unused -> piece.nextSetBit(0)));
            }
        }
    }

    /** Samples miss a rare condition, which the circuit shows. But a phase is read by everything, so this must leave a split. */
    private void joinRead(Partition partition) {
        if (played(partition).size() < 2) {
            return;
        }
        List<BitSet> joined = new ArrayList<>();
        Partition trial = new Partition(circuit.fluents());
        for (BitSet piece : partition.sets(own)) {
            budget.spend(circuit.gates().nodes() / 8);
            BitSet read =
                    circuit.support(piece.stream().map(f -> circuit.next()[f]).toArray());
            read.and(own);
            read.or(piece);
            read.stream().forEach(f -> trial.join(f, piece.nextSetBit(0)));
            joined.add(read);
        }
        if (played(trial).size() > 1) {
            joined.forEach(read -> read.stream().forEach(f -> partition.join(f, read.nextSetBit(0))));
        }
    }

    /** Joins two parts if something can be done to one only by changing the other, which other moves leave alone. */
    private void joinEntangled(List<BitSet> parts, int[][] classes, Partition partition) {
        for (Snapshot sample : experiments.samples) {
            BitParallelEvaluator lanes = experiments.enter(sample);
            for (int at = 0; at < 64 * circuit.roles(); at++) {
                int lane = at % 64;
                int[] legal = IntStream.range(circuit.firstMove()[at / 64], circuit.firstMove()[at / 64 + 1])
                        .filter(move ->
                                (sample.moving(0) >>> lane & 1) != 0 && lanes.isTrue(circuit.legal()[move], lane))
                        .toArray();
                int[] active = IntStream.range(0, parts.size())
                        .filter(p -> Arrays.stream(legal).anyMatch(move -> classes[p][move] != Split.IDLE))
                        .toArray();
                budget.spend(5L * circuit.moves() + 60L * legal.length * active.length * active.length);
                for (int other : active) {
                    int[] sparing = Arrays.stream(legal)
                            .filter(move -> classes[other][move] == Split.IDLE)
                            .toArray();
                    for (int one : sparing.length == 0 ? new int[0] : active) {
                        IntHashSet alone = IntHashSet.from(Arrays.stream(sparing)
                                .map(move -> classes[one][move])
                                .toArray());
                        if (Arrays.stream(legal)
                                .anyMatch(move ->
                                        classes[one][move] != Split.IDLE && !alone.contains(classes[one][move]))) {
                            partition.join(
                                    parts.get(one).nextSetBit(0),
                                    parts.get(other).nextSetBit(0));
                        }
                    }
                }
            }
        }
    }

    /** The pieces that some move changes. */
    private List<BitSet> played(Partition partition) {
        BitSet changed = new BitSet();
        Arrays.stream(experiments.effects).forEach(changed::or);
        return partition.sets(own).stream().filter(changed::intersects).toList();
    }

    /** A piece that no move was seen to change goes to the one part that it reads, or is read by, and is otherwise shared. */
    private void adoptRest(Partition partition, List<BitSet> parts) {
        List<BitSet> read = parts.stream()
                .map(part -> circuit.support(
                        part.stream().map(f -> circuit.next()[f]).toArray()))
                .toList();
        for (BitSet piece : partition.sets(own)) {
            if (parts.stream().noneMatch(piece::intersects)) {
                budget.spend(circuit.gates().nodes() / 8);
                BitSet reads = circuit.support(
                        piece.stream().map(f -> circuit.next()[f]).toArray());
                int[] near = IntStream.range(0, parts.size())
                        .filter(p ->
                                parts.get(p).intersects(reads) || read.get(p).intersects(piece))
                        .toArray();
                if (near.length == 1) {
                    parts.get(near[0]).or(piece);
                }
            }
        }
    }

    private int[][] classes(List<BitSet> parts) {
        long[][] signatures = experiments.signatures(parts);
        int[][] classes = new int[parts.size()][circuit.moves()];
        for (int p = 0; p < parts.size(); p++) {
            BitSet part = parts.get(p);
            long[] hashes = signatures[p];
            for (int role = 0; role < circuit.roles(); role++) {
                int[] moves = IntStream.range(circuit.firstMove()[role], circuit.firstMove()[role + 1])
                        .toArray();
                Set<Long> active = Arrays.stream(moves)
                        .filter(move -> experiments.effects[move].intersects(part))
                        .mapToObj(move -> hashes[move])
                        .collect(Collectors.toSet());
                Map<Long, Integer> numbers = new HashMap<>();
                Arrays.stream(moves)
                        .filter(move -> experiments.tried.get(move) && !active.contains(hashes[move]))
                        .forEach(move -> numbers.put(hashes[move], Split.IDLE));
                for (int move : moves) {
                    classes[p][move] = numbers.computeIfAbsent(hashes[move], unused -> move);
                }
            }
        }
        return classes;
    }
}
