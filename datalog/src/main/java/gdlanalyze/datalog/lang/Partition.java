package gdlanalyze.datalog.lang;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Disjoint sets of the numbers below a size. Each set is named by its least member. */
public final class Partition {
    private final int[] parents;

    public Partition(int size) {
        this.parents = IntStream.range(0, size).toArray();
    }

    public int find(int member) {
        int at = member;
        while (parents[at] != at) {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        return at;
    }

    public boolean together(int one, int other) {
        return find(one) == find(other);
    }

    public void join(int one, int other) {
        int a = find(one);
        int b = find(other);
        parents[Math.max(a, b)] = Math.min(a, b);
    }

    /** The sets, each cut down to the given members. */
    public List<BitSet> sets(BitSet members) {
        Map<Integer, BitSet> sets = new LinkedHashMap<>();
        members.stream()
                .forEach(member -> sets.computeIfAbsent(find(member), unused -> new BitSet())
                        .set(member));
        return List.copyOf(sets.values());
    }
}
