package gdlanalyze.analyses.kernel;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntHashSet;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.sat.encoding.TimeFrame;
import gdlanalyze.analyses.sat.cases.Event;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Predicate;

/**
 * Why every play ends: the numbers of the layers fall lexicographically, and one changes at least once in {@code stride}
 * moves.
 *
 * @param steady whether no move makes more than one condition true, which gives a far lower bound
 */
public record Ranking(List<Layer> layers, int stride, boolean steady) {
    /** The conditions of all layers. */
    public List<Condition> conditions() {
        return layers.stream().flatMap(layer -> layer.conditions().stream()).toList();
    }

    /** A move that makes two conditions true. Without one, a ranking whose layers are all one-way is steady. */
    public Event unsteady() {
        List<Condition> all = conditions();
        return new Event(
                Condition.literals(all),
                step -> Aig.not(step.logic()
                        .atMostOne(all.stream().mapToInt(one -> one.rises(step)).toArray())));
    }

    /** Can be true exactly if {@code stride} moves in a row, from the frame on, change no layer. */
    public int stalls(TimeFrame first) {
        IntHashSet kept =
                IntHashSet.from(layers.stream().flatMapToInt(Layer::kept).toArray());
        IntArrayList all = new IntArrayList();
        TimeFrame frame = first;
        for (int step = 0; step < stride; step++) {
            all.add(frame.stepping());
            for (Layer layer : layers) {
                all.add(layer.stays().in(frame.step()));
            }
            frame = frame.nextKeeping(kept);
        }
        return first.logic().and(all.toArray());
    }

    /** No play has more moves than this. {@code initially} says whether a condition holds in the initial state. */
    public BigInteger bound(Predicate<Condition> initially) {
        BigInteger changes = BigInteger.ZERO;
        for (int layer = 0; layer < layers.size(); layer++) {
            List<Condition> conditions = layers.get(layer).conditions();
            long count = conditions.stream().filter(initially).count();
            // If steady, weigh each condition by the layers from its own on: every change then lowers the total.
            changes = steady
                    ? changes.add(BigInteger.valueOf(count * (layers.size() - layer)))
                    : changes.multiply(BigInteger.valueOf(conditions.size() + 1L))
                            .add(BigInteger.valueOf(count));
        }
        return changes.add(BigInteger.ONE).multiply(BigInteger.valueOf(stride)).subtract(BigInteger.ONE);
    }
}
