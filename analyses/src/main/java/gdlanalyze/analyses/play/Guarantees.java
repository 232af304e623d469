package gdlanalyze.analyses.play;

import gdlanalyze.analyses.check.explicit.GameGraph;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.lang.Components;
import java.util.Comparator;
import java.util.stream.IntStream;

/** What one role can force from each state of a complete graph. It is a least fixpoint, so going round for ever gives 0. */
final class Guarantees {
    private final GameGraph graph;
    private final int role;
    private final byte[] values;
    // The number of the update that set each value. Following falling numbers makes progress where a cycle would not.
    private final int[] settled;

    /** {@code unclear} stands for a goal that is missing, double or out of range. */
    Guarantees(GameGraph graph, Components components, int role, int unclear, Budget budget) {
        this.graph = graph;
        this.role = role;
        this.values = new byte[graph.states()];
        this.settled = new int[graph.states()];
        int updates = 0;
        for (int c = 0; c < components.count(); c++) {
            boolean alone = components.starts()[c + 1] - components.starts()[c] == 1;
            for (boolean changed = true; changed; ) {
                changed = false;
                for (int i = components.starts()[c]; i < components.starts()[c + 1]; i++) {
                    int state = components.order()[i];
                    budget.spend(10 + 8L * graph.joints(state));
                    int value = graph.isTerminal(state) ? score(graph, state, role, unclear) : 0;
                    for (int option = 0; graph.joints(state) > 0 && option < graph.options(state, role); option++) {
                        value = Math.max(value, after(state, option));
                    }
                    if (value > values[state]) {
                        values[state] = (byte) value;
                        settled[state] = ++updates;
                        changed = !alone;
                    }
                }
            }
        }
    }

    static int score(GameGraph graph, int state, int role, int unclear) {
        int score = graph.score(state, role);
        return score < 0 || score > Scores.BEST ? unclear : score;
    }

    int of(int state) {
        return values[state];
    }

    /** The worst that can follow one of the role's options. */
    int after(int state, int option) {
        int stride = 1;
        for (int earlier = 0; earlier < role; earlier++) {
            stride *= graph.options(state, earlier);
        }
        int worst = Scores.BEST;
        for (int block = option * stride; block < graph.joints(state); block += stride * graph.options(state, role)) {
            for (int joint = block; joint < block + stride; joint++) {
                worst = Math.min(worst, values[graph.successor(state, joint)]);
            }
        }
        return worst;
    }

    /** An option that keeps the guarantee, and of those the one whose outcomes were settled first. */
    int bestOption(int state) {
        int[] latest = new int[graph.options(state, role)];
        for (int joint = 0; joint < graph.joints(state); joint++) {
            int next = graph.successor(state, joint);
            int option = graph.option(state, joint, role);
            latest[option] = Math.max(latest[option], values[next] > values[state] ? 0 : settled[next]);
        }
        return IntStream.range(0, latest.length)
                .boxed()
                .min(Comparator.<Integer>comparingInt(option -> -after(state, option))
                        .thenComparingInt(option -> latest[option]))
                .orElseThrow();
    }
}
