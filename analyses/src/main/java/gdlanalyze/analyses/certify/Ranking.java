package gdlanalyze.analyses.certify;

import com.carrotsearch.hppc.IntHashSet;
import gdlanalyze.analyses.circuit.Gates;
import gdlanalyze.analyses.sat.Frame;
import gdlanalyze.analyses.sat.Sat;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Predicate;

/**
 * Why every play ends. Each layer lists conditions that no move makes true, unless it changes an earlier layer. So the
 * numbers of true conditions fall lexicographically, and a layer changes at least once in {@code stride} moves.
 *
 * @param steady whether no move makes more than one condition true, which gives a far lower bound
 */
public record Ranking(List<List<Condition>> layers, int stride, boolean steady) {

    /**
     * Makes {@code on} imply that the move from a frame changes none of the conditions, and gives the state after it. That
     * frame is right only where {@code on} is true.
     */
    public static Frame freeze(List<Condition> conditions, int on, Sat sat, Frame frame) {
        IntHashSet kept = new IntHashSet();
        for (Condition condition : conditions) {
            int before = condition.encode(sat, frame);
            int after = condition.encode(sat, frame.next());
            sat.add(Gates.not(on), Gates.not(before), after);
            sat.add(Gates.not(on), before, Gates.not(after));
            if (condition.anyOf().length == 1) {
                kept.add(condition.anyOf()[0]);
            }
        }
        return frame.nextKeeping(kept);
    }

    /** No play has more moves than this. {@code initially} says whether a condition holds in the initial state. */
    public BigInteger bound(Predicate<Condition> initially) {
        BigInteger changes = BigInteger.ZERO;
        for (int layer = 0; layer < layers.size(); layer++) {
            long count = layers.get(layer).stream().filter(initially).count();
            // If steady, weigh each condition by the layers from its own on: every change then lowers the total.
            changes = steady
                    ? changes.add(BigInteger.valueOf(count * (layers.size() - layer)))
                    : changes.multiply(BigInteger.valueOf(layers.get(layer).size() + 1L))
                            .add(BigInteger.valueOf(count));
        }
        return changes.add(BigInteger.ONE).multiply(BigInteger.valueOf(stride)).subtract(BigInteger.ONE);
    }
}
