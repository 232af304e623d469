package gdlanalyze.datalog.gdl;

import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Puts the conditions of a rule in an order that can be evaluated from left to right. */
public final class Ordering {
    private Ordering() {}

    /** Moves each test to just after what binds its variables, and nothing else. An unsafe body is left as it is. */
    public static List<Formula> bindersFirst(List<Formula> body) {
        List<Formula> waiting = new ArrayList<>(body);
        List<Formula> ordered = new ArrayList<>();
        Set<Variable> bound = new HashSet<>();
        while (!waiting.isEmpty()) {
            int next = 0;
            while (next < waiting.size() && !bound.containsAll(needs(waiting.get(next)))) {
                next++;
            }
            if (next == waiting.size()) {
                return body;
            }
            bound.addAll(waiting.get(next).binds());
            ordered.add(waiting.remove(next));
        }
        return ordered;
    }

    /** The variables that a condition tests without binding them first. */
    public static Set<Variable> needs(Formula formula) {
        if (!(formula instanceof Formula.Junction junction)) {
            return formula instanceof Formula.Sentence
                    ? new LinkedHashSet<>()
                    : formula.asTerm().variables();
        }
        Set<Variable> needed = new LinkedHashSet<>();
        junction.operands().forEach(operand -> needed.addAll(needs(operand)));
        if (junction.all()) {
            needed.removeAll(junction.binds());
        }
        return needed;
    }
}
