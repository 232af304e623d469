package gdlanalyze.analyses.infer.decompose;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.check.inquiry.Snapshot;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.circuit.Schedule;
import gdlanalyze.datalog.lang.Components;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Watches which parts the moves of random play go to, and so tells the kind of a split. */
final class Activity {

    private final Circuit circuit;
    private final int[][] moves;
    private boolean together;
    private boolean sideBySide;

    Activity(Circuit circuit, int[][] classes) {
        this.circuit = circuit;
        this.moves = Arrays.stream(classes)
                .map(ofPart -> IntStream.range(0, ofPart.length)
                        .filter(move -> ofPart[move] != Split.IDLE)
                        .toArray())
                .toArray(int[][]::new);
    }

    /** The kind. Phases are put into their order, with their classes. */
    Decomposition.Kind kind(List<BitSet> parts, int[][] classes, List<Snapshot> samples) {
        BitSet[] follows = Stream.generate(BitSet::new).limit(moves.length).toArray(BitSet[]::new);

        for (Snapshot sample : samples) {
            BitParallelEvaluator lanes = new BitParallelEvaluator(circuit);
            BitParallelEvaluator after = new BitParallelEvaluator(circuit);
            sample.load(lanes);
            lanes.run(Schedule.of(circuit.gates(), circuit.stateOutputs(circuit.next())));
            for (int at = 0; at < circuit.fluents() * BitParallelEvaluator.WORDS; at++) {
                after.setFluent(
                        at / BitParallelEvaluator.WORDS,
                        at % BitParallelEvaluator.WORDS,
                        lanes.get(circuit.next()[at / BitParallelEvaluator.WORDS], at % BitParallelEvaluator.WORDS));
            }

            after.run(Schedule.of(circuit.gates(), circuit.stateOutputs()));
            IntStream.range(0, BitParallelEvaluator.WORDS)
                    .forEach(word -> watch(lanes, after, word, sample.moving(word), follows));
        }
        if (together || sideBySide) {
            return together ? Decomposition.Kind.PARALLEL : Decomposition.Kind.CHOICE;
        }
        IntArrayList first = IntArrayList.from(0);
        IntArrayList earlier = new IntArrayList();
        for (BitSet before : follows) {
            earlier.add(before.stream().toArray());
            first.add(earlier.size());
        }
        Components order = Components.find(first.toArray(), earlier.toArray());
        if (order.count() < parts.size()) {
            return Decomposition.Kind.PARALLEL;
        }
        List<BitSet> oldParts = List.copyOf(parts);
        int[][] oldClasses = classes.clone();
        for (int p = 0; p < parts.size(); p++) {
            parts.set(p, oldParts.get(order.order()[p]));
            classes[p] = oldClasses[order.order()[p]];
        }
        return Decomposition.Kind.SERIAL;
    }

    private void watch(
            BitParallelEvaluator lanes, BitParallelEvaluator after, int word, long moving, BitSet[] follows) {
        long[] open = any(lanes, move -> circuit.legal()[move], word, moving);
        long[] openNext =
                any(after, move -> circuit.legal()[move], word, moving & ~after.get(circuit.terminal(), word));
        long[] played = any(lanes, circuit::does, word, moving);
        for (int a = 0; a < moves.length; a++) {
            for (int b = 0; b < moves.length; b++) {
                together |= a != b && (played[a] & played[b]) != 0;
                sideBySide |= a != b && (open[a] & open[b]) != 0;
                follows[b].set(a, follows[b].get(a) || (a != b && (open[a] & openNext[b]) != 0));
            }
        }
    }

    /** For each part, the lanes in which the literal of one of its moves is true. */
    private long[] any(BitParallelEvaluator lanes, IntUnaryOperator literal, int word, long mask) {
        return Arrays.stream(moves)
                .mapToLong(own -> Arrays.stream(own)
                                .mapToLong(move -> lanes.get(literal.applyAsInt(move), word))
                                .reduce(0, (a, b) -> a | b)
                        & mask)
                .toArray();
    }
}
