package gdlanalyze.datalog.gdl.validate;

import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Comparison;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A rule body with every {@code not} pushed down to the atoms. */
sealed interface Body {
    /** A literal. An {@code or} of comparisons alone is one too. */
    record Leaf(Literal literal) implements Body {}

    /** A conjunction. None of its parts is one. */
    record All(List<Body> parts) implements Body {}

    /** A disjunction. None of its parts is one. */
    record Any(List<Body> parts, Span span) implements Body {}

    static All of(SourceRule rule) {
        return all(rule.body(), true);
    }

    /** Whether the variable is bound whichever alternatives are taken. */
    default boolean binds(Variable variable) {
        if (this instanceof Leaf leaf) {
            return leaf.literal().binds() && leaf.literal().variables().contains(variable);
        }
        boolean needsAll = this instanceof Any;
        for (Body part : parts()) {
            if (part.binds(variable) != needsAll) {
                return !needsAll;
            }
        }
        return needsAll;
    }

    default List<Body> parts() {
        return List.of();
    }

    default Set<Variable> variables() {
        Set<Variable> found = this instanceof Leaf leaf ? leaf.literal().variables() : new LinkedHashSet<>();
        parts().forEach(part -> found.addAll(part.variables()));
        return found;
    }

    /** How many rules multiplying out would give. */
    default double alternatives() {
        double count = this instanceof Any ? 0 : 1;
        for (Body part : parts()) {
            count = this instanceof Any ? count + part.alternatives() : count * part.alternatives();
        }
        return count;
    }

    private static Body of(Formula formula, boolean positive) {
        if (formula instanceof Formula.Not not) {
            return of(not.operand(), !positive);
        }
        if (formula instanceof Formula.Junction junction) {
            return junction.all() == positive ? all(junction.operands(), positive) : any(junction, positive);
        }
        List<Literal> single = new ArrayList<>();
        formula.forEachLiteral(positive, single::add);
        return new Leaf(single.get(0));
    }

    private static All all(List<Formula> operands, boolean positive) {
        List<Body> parts = new ArrayList<>();
        for (Formula operand : operands) {
            Body part = of(operand, positive);
            parts.addAll(part instanceof All ? part.parts() : List.of(part));
        }
        return new All(parts);
    }

    private static Body any(Formula.Junction junction, boolean positive) {
        List<Body> parts = new ArrayList<>();
        for (Formula operand : junction.operands()) {
            Body part = of(operand, positive);
            parts.addAll(part instanceof Any ? part.parts() : List.of(part));
        }
        List<Comparison> comparisons = new ArrayList<>();
        for (Body part : parts) {
            if (!(part instanceof Leaf leaf && leaf.literal() instanceof Literal.Filter filter)) {
                return new Any(parts, junction.span());
            }
            comparisons.addAll(filter.anyOf());
        }
        return parts.isEmpty()
                ? new Any(parts, junction.span())
                : new Leaf(new Literal.Filter(comparisons, junction.span()));
    }
}
