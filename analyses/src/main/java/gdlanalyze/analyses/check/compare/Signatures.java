package gdlanalyze.analyses.check.compare;

import com.carrotsearch.hppc.BitMixer;
import gdlanalyze.analyses.check.explicit.Observer;
import gdlanalyze.analyses.check.inquiry.Inquiry;
import gdlanalyze.analyses.check.inquiry.Snapshot;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.circuit.Schedule;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.wellfounded.GroundRules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What each signal of two games does when both make the same moves, as a hash. Signals with one hash seem to correspond. */
final class Signatures {
    private static final int SHAKEN_STEPS = 24;
    private static final int MAX_NAMED = 200_000;

    private final GroundGame older;
    private final GroundGame newer;
    private final Product plain;
    private final Circuit circuit;
    private final Schedule schedule;
    private final BitSet ofMoves = new BitSet();
    private final int[] nodes;
    // By node. Each value counts as its difference from that at the start, so that a signal and its negation agree.
    private final long[] played;
    private final long[] shaken;
    private final BitParallelEvaluator start;
    private final List<Snapshot> samples;
    private final SplittableRandom random;

    /** {@code plain} merges nothing on a guess, and {@code inquiry} is about its circuit. */
    Signatures(GroundGame older, GroundGame newer, Product plain, Inquiry inquiry, long seed, Budget budget) {
        this.older = older;
        this.newer = newer;
        this.plain = plain;
        this.circuit = plain.circuit();
        this.random = new SplittableRandom(seed);
        Aig gates = circuit.gates();
        this.schedule = Schedule.of(gates, circuit.atoms());
        this.nodes = Arrays.stream(circuit.atoms()).map(Aig::node).distinct().toArray();
        this.played = new long[gates.nodes()];
        this.shaken = new long[gates.nodes()];
        this.start = BitParallelEvaluator.inInitialState(circuit, circuit.atoms());
        IntStream.range(0, circuit.atoms().length)
                .filter(plain::readsMoves)
                .forEach(atom -> ofMoves.set(Aig.node(circuit.atoms()[atom])));
        inquiry.sample((lanes, states, moves) -> observe(lanes, states, moves, played), Share.SIGNATURES.of(budget));
        this.samples = Snapshot.take(inquiry, 1, Share.FLIPPED_SAMPLE.of(budget));
    }

    /** Tells apart the signals that differ along a play. */
    void refine(Play play, Budget budget) {
        BitParallelEvaluator lanes = BitParallelEvaluator.inInitialState(circuit);
        int[] moves = circuit.moveNumbers(play);
        long[] state = new long[64 * circuit.stateWords()];
        for (int step = 0; step <= play.length(); step++) {
            int made = Math.min(circuit.roles(), moves.length - step * circuit.roles());
            lanes.clearMoves();
            Arrays.stream(moves, step * circuit.roles(), step * circuit.roles() + made)
                    .forEach(move -> lanes.makeMove(move, 0));
            budget.spend(observe(lanes, Observer.first(1), Observer.first(Math.min(1, made)), played));
            lanes.pack(circuit.next(), state, 1);
            lanes.loadStates(state, 1);
        }
    }

    /** The fluents, and with {@code derived} the other atoms too. */
    Correspondence guess(boolean derived, Budget budget) {
        Map<Integer, Integer> literals = fluents();
        if (derived) {
            shake(literals, budget);
            addDerived(literals);
        }
        return new Correspondence(literals);
    }

    /** Of the old fluents that behave alike, it takes the one whose symbols end most alike, as those of a renamed one do. */
    private Map<Integer, Integer> fluents() {
        Map<Ending, Integer> byEnding = new HashMap<>();
        for (int fluent = 0; fluent < older.fluents().size(); fluent++) {
            int atom = older.fluentAtom(fluent);
            endings(older.fluents().get(fluent).term(), plain.oldGate(atom))
                    .forEach(ending -> byEnding.putIfAbsent(ending, atom));
        }
        Map<Integer, Integer> literals = new HashMap<>();
        for (int fluent = 0; fluent < newer.fluents().size(); fluent++) {
            int atom = newer.fluentAtom(fluent);
            endings(newer.fluents().get(fluent).term(), plain.newGate(atom))
                    .filter(byEnding::containsKey)
                    .findFirst()
                    .ifPresent(ending -> literals.put(atom, literal(byEnding.getOrDefault(ending, 0), atom)));
        }
        return literals;
    }

    private record Ending(long signature, List<String> symbols) {}

    /** The longest first. A fluent that was never seen to change needs some symbol in common. */
    private Stream<Ending> endings(Struct fluent, int gate) {
        List<String> symbols = new ArrayList<>();
        fluent.forEachPart(part -> symbols.add(((Struct) part).name()));
        long signature = played[Aig.node(gate)];
        return IntStream.range(0, symbols.size() + (signature == 0 ? 0 : 1))
                .mapToObj(from -> new Ending(signature, symbols.subList(from, symbols.size())));
    }

    /** Atoms with one name need only agree in play. Others must also agree in states that play does not reach, since chance is no guide. */
    private void addDerived(Map<Integer, Integer> literals) {
        Map<Struct, Integer> byName = new HashMap<>();
        older.names().all(MAX_NAMED).forEach((atom, name) -> byName.put(name, atom));
        Map<Integer, Struct> names = newer.names().all(MAX_NAMED);
        Map<Long, Integer> byHash = new HashMap<>();
        for (int atom = GroundGame.FIRST_FLUENT; atom < older.rules().atoms(); atom++) {
            byHash.putIfAbsent(wholeHash(plain.oldGate(atom)), atom);
        }
        byHash.remove(0L);
        for (int atom = newer.firstDerived(); atom < newer.rules().atoms(); atom++) {
            int gate = plain.newGate(atom);
            Integer named = byName.get(names.get(atom));
            Integer old = named != null
                            && played[Aig.node(plain.oldGate(named))] == played[Aig.node(gate)]
                            && !GroundRules.isNegative(literal(named, atom))
                    ? named
                    : byHash.get(wholeHash(gate));
            if (old != null) {
                literals.put(atom, literal(old, atom));
            }
        }
    }

    private long wholeHash(int gate) {
        return played[Aig.node(gate)] + shaken[Aig.node(gate)];
    }

    /** The literal of an old atom that is as the new atom is at the start. */
    private int literal(int old, int atom) {
        return start.isTrue(plain.oldGate(old), 0) == start.isTrue(plain.newGate(atom), 0)
                ? GroundRules.positive(old)
                : GroundRules.negative(old);
    }

    /** Observes sampled states in which ever more fluents are flipped, each together with those that correspond to it. */
    private void shake(Map<Integer, Integer> fluents, Budget budget) {
        Arrays.fill(shaken, 0);
        BitParallelEvaluator lanes = new BitParallelEvaluator(circuit);
        for (Snapshot sample : samples) {
            long[] moving = IntStream.range(0, BitParallelEvaluator.WORDS)
                    .mapToLong(sample::moving)
                    .toArray();
            for (int step = 0; step < SHAKEN_STEPS; step++) {
                sample.load(lanes);
                for (int word = 0; word < BitParallelEvaluator.WORDS; word++) {
                    for (int fluent = 0; fluent < older.fluents().size(); fluent++) {
                        lanes.setFluent(
                                fluent,
                                word,
                                sample.fluent(fluent, word)
                                        ^ random.longs(1 + step % 6).reduce(-1, (one, other) -> one & other));
                    }
                    for (Map.Entry<Integer, Integer> pair : fluents.entrySet()) {
                        int old = plain.oldGate(GroundRules.atomOf(pair.getValue())) ^ (pair.getValue() & 1);
                        lanes.setFluent(Aig.node(plain.newGate(pair.getKey())) - 1, word, lanes.get(old, word));
                    }
                }
                budget.spend(300L * circuit.fluents()
                        + observe(lanes, Observer.first(BitParallelEvaluator.LANES), moving, shaken));
            }
        }
    }

    /** A signal that never differs from its first value keeps the hash 0. */
    private long observe(BitParallelEvaluator lanes, long[] states, long[] moves, long[] hashes) {
        long work = lanes.run(schedule);
        long[] salts = random.longs(BitParallelEvaluator.WORDS).toArray();
        for (int node : nodes) {
            int changed = Aig.literal(node) ^ (start.isTrue(Aig.literal(node), 0) ? 1 : 0);
            for (int word = 0; word < BitParallelEvaluator.WORDS; word++) {
                long bits = lanes.get(changed, word) & (ofMoves.get(node) ? moves[word] : states[word]);
                hashes[node] += bits == 0 ? 0 : BitMixer.mix64(bits ^ salts[word]);
            }
        }
        return work + 12L * nodes.length;
    }
}
