package gdlanalyze.analyses.check.symbolic;

import com.carrotsearch.hppc.IntHashSet;
import com.carrotsearch.hppc.IntObjectHashMap;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.sat.encoding.TimeFrame;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The families of guesses that some alike questions have needed so far. Each kind of question keeps its own, because
 * a needless candidate must be proved too, and can lead the solver into slow counting arguments.
 */
final class NeededFamilies {
    private final CandidateInvariants pool;
    private final TimeFrame now;
    private final IntHashSet families = new IntHashSet();
    private final IntObjectHashMap<List<Candidate>> byNode = new IntObjectHashMap<>();

    NeededFamilies(CandidateInvariants pool, TimeFrame now) {
        this.pool = pool;
        this.now = now;
    }

    boolean has(int family) {
        return families.contains(family);
    }

    void add(int family) {
        if (families.add(family)) {
            for (Candidate candidate : pool.family(family)) {
                for (int literal : now.literals(candidate.constraint.literals())) {
                    if (!byNode.containsKey(Aig.node(literal))) {
                        byNode.put(Aig.node(literal), new ArrayList<>());
                    }
                    byNode.get(Aig.node(literal)).add(candidate);
                }
            }
        }
    }

    /** The members that speak of one of the nodes. A clause of two literals must speak of nothing else, since those are many. */
    Set<Candidate> about(int[] nodes) {
        Set<Candidate> once = new HashSet<>();
        Set<Candidate> found = new LinkedHashSet<>();
        for (int node : nodes) {
            for (Candidate candidate : byNode.getOrDefault(node, List.of())) {
                boolean pair = candidate.kind != Candidate.Kind.GROUP
                        && candidate.kind != Candidate.Kind.LOCAL
                        && candidate.constraint.literals().length == 2;
                if (candidate.isAlive() && (!pair || !once.add(candidate))) {
                    found.add(candidate);
                }
            }
        }
        return found;
    }
}
