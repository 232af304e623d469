package gdlanalyze.analyses.sat.cases;

import gdlanalyze.analyses.model.circuit.Aig;
import java.util.List;

/**
 * Branches that together cover a question.
 *
 * @param roles for each turn, the role by whose move it is split, or -1
 */
public record Branches(int[] roles, List<Branch> all) {
    /** A question that is not split. */
    public static Branches whole(int literal) {
        return new Branches(
                new int[0], List.of(Branch.whole(new Branch.Place(-1), Aig.TRUE, () -> literal, model -> new int[0])));
    }
}
