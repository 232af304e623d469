package gdlanalyze.analyses.infer.structure;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.check.inquiry.Evidence;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Ways to rename fluents, moves and roles that leave the initial state and all play from it as they are.
 *
 * @param order the size of the group that the generators give; a game may have symmetries of other kinds too
 */
public record Symmetries(List<Symmetry> generators, int order) {
    /**
     * One symmetry of the circuit.
     *
     * @param inputs the image of each fluent, and then of each move, counted on from the fluents
     * @param fluents the fluents that it changes, with their images
     * @param moves the same for moves, as atoms of {@code does}
     */
    public record Symmetry(
            String description,
            int[] inputs,
            int[] roles,
            Map<Struct, Struct> fluents,
            Map<Struct, Struct> moves,
            Evidence evidence) {
        public boolean swapsRoles() {
            return !Arrays.equals(roles, IntStream.range(0, roles.length).toArray());
        }
    }

    /** The group that the proved symmetries which keep the roles give, without the identity; empty if it has over {@code most}. */
    public List<int[]> keepingRoles(int inputs, int most) {
        List<int[]> kept = generators.stream()
                .filter(one -> one.evidence().isProved() && !one.swapsRoles())
                .map(Symmetry::inputs)
                .toList();
        return closure(kept, inputs, most).stream()
                .skip(1)
                .map(IntArrayList::toArray)
                .toList();
    }

    /** Every product of some permutations, the identity first; empty if there are more than {@code most}. */
    public static Set<IntArrayList> closure(List<int[]> generators, int size, int most) {
        List<IntArrayList> found = new ArrayList<>(
                List.of(IntArrayList.from(IntStream.range(0, size).toArray())));
        Set<IntArrayList> all = new LinkedHashSet<>(found);
        for (int i = 0; i < found.size() && found.size() <= most; i++) {
            for (int[] generator : generators) {
                IntArrayList product =
                        IntArrayList.from(Arrays.stream(found.get(i).toArray())
                                .map(at -> generator[at])
                                .toArray());
                if (all.add(product)) {
                    found.add(product);
                }
            }
        }
        return found.size() > most ? Set.of() : all;
    }
}
