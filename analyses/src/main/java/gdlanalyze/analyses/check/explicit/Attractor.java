package gdlanalyze.analyses.check.explicit;

import gdlanalyze.datalog.lang.Components;
import java.util.BitSet;

/** Decides on a complete state graph whether a role can force its way to some states, even if it shows its move first. */
final class Attractor {
    private Attractor() {}

    /** The least fixpoint, so that going round for ever does not count as arriving. */
    static boolean canForce(StateGraph graph, Components components, int role, BitSet goal) {
        BitSet forced = (BitSet) goal.clone();
        for (int c = 0; c < components.count(); c++) {
            boolean alone = components.starts()[c + 1] - components.starts()[c] == 1;
            boolean changed;
            do {
                changed = false;
                for (int i = components.starts()[c]; i < components.starts()[c + 1]; i++) {
                    int state = components.order()[i];
                    if (!forced.get(state) && hasForcingMove(graph, state, role, forced)) {
                        forced.set(state);
                        changed = !alone;
                    }
                }
            } while (changed);
        }
        return forced.get(0);
    }

    private static boolean hasForcingMove(StateGraph graph, int state, int role, BitSet forced) {
        int first = graph.firstEdge.get(state);
        int joints = graph.firstEdge.get(state + 1) - first;
        int options = joints == 0 ? 0 : graph.moveCounts.get(state * graph.roles + role);
        int stride = 1;
        for (int earlier = 0; earlier < role; earlier++) {
            stride *= graph.moveCounts.get(state * graph.roles + earlier);
        }
        for (int move = 0; move < options; move++) {
            boolean safe = true;
            for (int block = move * stride; safe && block < joints; block += stride * options) {
                for (int joint = block; safe && joint < block + stride; joint++) {
                    safe = forced.get(graph.edges.get(first + joint));
                }
            }
            if (safe) {
                return true;
            }
        }
        return false;
    }
}
