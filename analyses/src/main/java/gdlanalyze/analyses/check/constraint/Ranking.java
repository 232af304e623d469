package gdlanalyze.analyses.check.constraint;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntHashSet;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.sat.cases.Event;
import gdlanalyze.analyses.sat.encoding.TimeFrame;
import java.util.List;

/**
 * Why every play ends: the numbers of the layers fall lexicographically, and one changes at least once in {@code stride}
 * moves.
 *
 *
 */
public record Ranking(List<Layer> layers, int stride) {
    /** The conditions of all layers. */
    public List<Condition> conditions() {
        return layers.stream().flatMap(layer -> layer.conditions().stream()).toList();
    }

    /** A move that makes two conditions true. Without one, one-way layers give a far lower bound on the length of a play. */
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
}
