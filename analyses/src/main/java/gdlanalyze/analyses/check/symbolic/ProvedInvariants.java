package gdlanalyze.analyses.check.symbolic;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.check.constraint.Constraint;
import gdlanalyze.analyses.kernel.Kernel;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.sat.CdclSolver;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The constraints that the kernel has accepted about one game. A later search that guesses one of them again has it for
 * nothing, whatever its question. Only one search may run at a time.
 */
public final class ProvedInvariants {
    private final Map<Shape, Integer> ids = new HashMap<>();
    private @Nullable Kernel latest;
    private int count;

    private record Shape(Class<? extends Constraint> type, IntArrayList literals) {
        Shape(Constraint constraint) {
            this(constraint.getClass(), IntArrayList.from(constraint.literals()));
        }
    }

    /** A kernel for an overlay, which knows what was proved about the game's own gates. */
    Kernel kernelFor(Circuit overlay) {
        latest = latest == null ? new Kernel(overlay, CdclSolver::new) : latest.forOverlay(overlay);
        return latest;
    }

    /** Gives a candidate its id, if it has none. */
    int name(Candidate candidate) {
        if (candidate.id < 0) {
            candidate.id = count++;
        }
        return candidate.id;
    }

    /** Notes a candidate of a proof that passed. Literals alone do not say what a bound on a count is, so those are left out. */
    void add(Candidate candidate) {
        if (!(candidate.constraint instanceof Constraint.AtMost)) {
            ids.put(new Shape(candidate.constraint), name(candidate));
        }
    }

    /** Marks a new candidate as proved, if the kernel has it. */
    void recall(Candidate candidate, Kernel kernel) {
        Integer id = ids.isEmpty() ? null : ids.get(new Shape(candidate.constraint));
        if (id != null && kernel.hasProved(id)) {
            candidate.id = id;
            candidate.support = new Support.Inherited();
            candidate.isProved = true;
        }
    }
}
