package gdlanalyze.datalog.join;

import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Orders the literals of a rule body. Whatever is fully bound comes at once; a strategy picks among the other atoms. */
public final class JoinOrder {
    private JoinOrder() {}

    /** Scores a positive atom, by its place in the body, as the next to join. The lowest wins, then the earliest. */
    @FunctionalInterface
    public interface Strategy {
        double cost(int position, Set<Variable> bound);
    }

    /** A literal's place in the body, and the variables that are bound when it is reached. */
    public record Stage(int position, Set<Variable> bound) {}

    /**
     * Plans a body.
     *
     * @throws IllegalArgumentException if the body is not safe
     */
    public static List<Stage> plan(List<Literal> body, Set<Variable> given, Strategy strategy) {
        List<Set<Variable>> variables = new ArrayList<>();
        for (Literal literal : body) {
            variables.add(literal.variables());
        }
        boolean[] placed = new boolean[body.size()];
        Set<Variable> bound = new HashSet<>(given);
        List<Stage> stages = new ArrayList<>();
        while (true) {
            // Comparisons first, since they cost less than any lookup.
            for (boolean filters : new boolean[] {true, false}) {
                for (int i = 0; i < placed.length; i++) {
                    boolean wanted = filters == (body.get(i) instanceof Literal.Filter);
                    if (!placed[i] && wanted && bound.containsAll(variables.get(i))) {
                        placed[i] = true;
                        stages.add(new Stage(i, bound));
                    }
                }
            }
            if (stages.size() == placed.length) {
                return stages;
            }
            int best = cheapest(body, placed, bound, strategy);
            placed[best] = true;
            stages.add(new Stage(best, bound));
            bound = new HashSet<>(bound);
            bound.addAll(variables.get(best));
        }
    }

    /** The literals in the author's order, except that a test waits until its variables are bound. */
    public static List<Literal> asWritten(List<Literal> body) {
        List<Literal> ordered = new ArrayList<>();
        List<Literal> waiting = new ArrayList<>();
        for (Literal literal : body) {
            (literal.binds() ? ordered : waiting).add(literal);
            Set<Variable> bound = Rule.boundBy(ordered);
            waiting.stream().filter(test -> bound.containsAll(test.variables())).forEach(ordered::add);
            waiting.removeAll(ordered);
        }
        return ordered;
    }

    private static int cheapest(List<Literal> body, boolean[] placed, Set<Variable> bound, Strategy strategy) {
        int best = -1;
        double lowest = 0;
        for (int i = 0; i < placed.length; i++) {
            if (!placed[i] && body.get(i).binds()) {
                double cost = strategy.cost(i, bound);
                if (best < 0 || cost < lowest) {
                    best = i;
                    lowest = cost;
                }
            }
        }
        if (best < 0) {
            throw new IllegalArgumentException("unsafe rule body: " + body);
        }
        return best;
    }
}
