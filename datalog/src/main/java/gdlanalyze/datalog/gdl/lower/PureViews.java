package gdlanalyze.datalog.gdl.lower;

import gdlanalyze.datalog.gdl.epilog.Builtins;
import gdlanalyze.datalog.gdl.epilog.Expression;
import gdlanalyze.datalog.gdl.epilog.Library;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;

/** Finds the views of an Epilog file that are plain relations: their answers are ground, and the same however they are called. */
final class PureViews {
    private final Library library;
    private final Set<Signature> impure = new HashSet<>();

    PureViews(Library library) {
        this.library = library;
        int known = -1;
        while (known < impure.size()) {
            known = impure.size();
            library.clauses().stream()
                    .filter(clause -> !isPure(clause))
                    .forEach(clause -> impure.add(((Struct) clause.head().term()).signature()));
        }
    }

    boolean contains(Signature view) {
        return !impure.contains(view);
    }

    private boolean isPure(Library.Clause clause) {
        Set<Variable> open = clause.head().term().variables();
        Set<Variable> bound = new HashSet<>();
        return clause.body().stream().allMatch(goal -> isPure(goal, open, bound)) && bound.containsAll(open);
    }

    /** {@code open} are the variables that a caller may bind. Adds to {@code bound} what the goal is sure to bind. */
    private boolean isPure(Expression goal, Set<Variable> open, Set<Variable> bound) {
        Struct atom = (Struct) goal.term();
        Predicate<Term> isSettled =
                term -> term.variables().stream().allMatch(one -> bound.contains(one) || !open.contains(one));
        if (!Builtins.isBuiltin(goal)) {
            if (library.isView(goal.name()) && !contains(atom.signature())) {
                return isSettled.test(atom);
            }
            atom.collectVariables(bound);
            return true;
        }
        if (goal.applies("and")) {
            return goal.parts().stream().allMatch(part -> isPure(part, open, bound));
        }
        if (goal.applies("or")) {
            Set<Variable> common = atom.variables();
            for (Expression part : goal.parts()) {
                Set<Variable> own = new HashSet<>(bound);
                if (!isPure(part, open, own)) {
                    return false;
                }
                common.retainAll(own);
            }
            bound.addAll(common);
            return true;
        }
        if (goal.applies("same") && atom.args().stream().anyMatch(side -> bound.containsAll(side.variables()))) {
            atom.collectVariables(bound);
            return true;
        }
        boolean hasResult = goal.applies("countofall")
                || goal.applies("evaluate")
                || Builtins.function(atom).isPresent();
        boolean pure = atom.args().subList(0, atom.arity() - (hasResult ? 1 : 0)).stream()
                .allMatch(isSettled);
        if (hasResult) {
            atom.arg(atom.arity() - 1).collectVariables(bound);
        }
        return pure;
    }
}
