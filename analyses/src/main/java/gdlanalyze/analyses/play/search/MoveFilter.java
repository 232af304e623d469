package gdlanalyze.analyses.play.search;

import com.carrotsearch.hppc.IntHashSet;
import gdlanalyze.analyses.infer.decompose.Decomposition;
import gdlanalyze.analyses.infer.decompose.Split;
import gdlanalyze.analyses.model.circuit.Circuit;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Leaves out the legal moves that are as good as one that it keeps, by a symmetry or because they differ only in what cannot matter. */
final class MoveFilter {
    static final MoveFilter NONE = new MoveFilter(0, List.of(), new int[0]);

    private final int fluents;
    private final List<int[]> symmetries;
    // For each move, the first that does the same to every sub-game that matters. Empty if no two moves do.
    private final int[] likeness;

    private MoveFilter(int fluents, List<int[]> symmetries, int[] likeness) {
        this.fluents = fluents;
        this.symmetries = symmetries;
        this.likeness = likeness;
    }

    static MoveFilter of(Knowledge known, Set<Aid> aids) {
        return known.game()
                .circuit()
                .map(circuit -> new MoveFilter(
                        circuit.fluents(),
                        aids.contains(Aid.SYMMETRIES) ? known.symmetries() : List.of(),
                        known.split()
                                .filter(split -> aids.contains(Aid.SUBGAMES))
                                .map(MoveFilter::likeness)
                                .orElse(new int[0])))
                .orElse(NONE);
    }

    private static int[] likeness(Split split) {
        Circuit circuit = split.circuit();
        BitSet read =
                circuit.influences(IntStream.concat(IntStream.of(circuit.terminal()), Arrays.stream(circuit.goals()))
                        .toArray());
        int[] relevant = IntStream.range(0, split.parts().size())
                .filter(part -> split.parts().get(part).intersects(read))
                .toArray();
        if (!split.evidence().isProved()
                || relevant.length == split.parts().size()
                || split.kind() == Decomposition.Kind.SERIAL) {
            return new int[0];
        }
        Map<List<Integer>, Integer> first = new HashMap<>();
        return IntStream.range(0, circuit.moves())
                .map(move -> first.computeIfAbsent(
                        Arrays.stream(relevant)
                                .mapToObj(part -> split.classes()[part][move])
                                .toList(),
                        unused -> move))
                .toArray();
    }

    /** A symmetry moves all roles at once, so it is used only where one role chooses {@code alone}. */
    int[] apply(long[] state, int[] legal, boolean alone) {
        int[] kept = legal;
        for (int[] symmetry : alone ? symmetries : List.<int[]>of()) {
            if (fixes(symmetry, state)) {
                kept = Arrays.stream(kept)
                        .filter(move -> symmetry[fluents + move] >= fluents + move)
                        .toArray();
            }
        }

        if (likeness.length == 0) {
            return kept;
        }
        IntHashSet seen = new IntHashSet();
        return Arrays.stream(kept).filter(move -> seen.add(likeness[move])).toArray();
    }

    private static boolean fixes(int[] symmetry, long[] state) {
        for (int part = 0; part < state.length; part++) {
            for (long bits = state[part]; bits != 0; bits &= bits - 1) {
                if (!Circuit.has(state, symmetry[part * 64 + Long.numberOfTrailingZeros(bits)])) {
                    return false;
                }
            }
        }
        return true;
    }
}
