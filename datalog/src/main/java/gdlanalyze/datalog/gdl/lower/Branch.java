package gdlanalyze.datalog.gdl.lower;

import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.epilog.Expression;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** One way through the conditions of an Epilog rule, as far as it has been followed. */
final class Branch {
    /** A variable that was still free when a negation was reached. */
    record EarlyNegation(Variable variable, Span span) {}

    private final Unifier unifier;
    private final Set<Variable> bound;
    private final List<Formula> conditions = new ArrayList<>();
    private final List<EarlyNegation> early = new ArrayList<>();

    Branch(Collection<Variable> bound) {
        this(new Unifier(), bound);
    }

    private Branch(Unifier unifier, Collection<Variable> bound) {
        this.unifier = unifier;
        this.bound = new LinkedHashSet<>(bound);
    }

    /** A branch that knows as much about the variables, and has no conditions yet. */
    Branch inner() {
        return new Branch(unifier.copy(), bound);
    }

    /** This branch, continued by one that {@link #inner} began. */
    Branch then(Branch inner) {
        Branch whole = inner.inner();
        for (Branch part : List.of(this, inner)) {
            whole.conditions.addAll(part.conditions);
            whole.early.addAll(part.early);
        }
        return whole;
    }

    Term resolve(Term term) {
        return unifier.resolve(term);
    }

    Struct resolve(Struct atom) {
        return atom.mapArgs(unifier::resolve);
    }

    /** Whether the term is ground when play gets here. */
    boolean hasValue(Term term) {
        return bound.containsAll(resolve(term).variables());
    }

    boolean isFree(Term term) {
        return resolve(term) instanceof Variable variable && !bound.contains(variable);
    }

    /** The variables of a term that have values. */
    List<Variable> inputsOf(Term term) {
        return resolve(term).variables().stream().filter(bound::contains).toList();
    }

    /** Makes two terms equal from the start of the rule. After a failure the branch is of no further use. */
    boolean unify(Term one, Term other, Span span) {
        boolean equal = unifier.unify(one, other);
        List.copyOf(bound).forEach(this::bind);
        if (unifier.cyclic().filter(this::isFree).isPresent()) {
            throw Untranslatable.syntax(span, "Epilog makes a variable contain itself here, which is not supported");
        }
        return equal;
    }

    void bind(Term term) {
        resolve(term).collectVariables(bound);
    }

    /** Adds a condition, which gives its variables values where GDL says that it does. */
    Branch add(Formula condition) {
        conditions.add(condition);
        condition.binds().forEach(this::bind);
        return this;
    }

    Branch add(Struct atom, Span span) {
        return add(new Formula.Sentence(atom, span));
    }

    /** Whether an inner branch left alone the variables that have values here, and those of {@code live}. */
    boolean isKeptBy(Branch inner, Set<Variable> live) {
        return Stream.concat(bound.stream(), live.stream())
                .allMatch(variable -> resolve(variable).equals(inner.resolve(variable)));
    }

    List<Formula> conditions() {
        return conditions.stream()
                .map(condition -> condition.mapTerms(unifier::resolve))
                .toList();
    }

    /** The conditions as one. */
    Formula condition(Span span) {
        List<Formula> all = conditions();
        return all.size() == 1 ? all.get(0) : new Formula.Junction(true, all, span);
    }

    void noteNegation(Expression negation) {
        negation.term().variables().stream()
                .filter(this::isFree)
                .forEach(variable -> early.add(new EarlyNegation(variable, negation.span())));
    }

    /** The negations that met a free variable which has got a value since. */
    List<EarlyNegation> tooEarly() {
        return early.stream().filter(negation -> hasValue(negation.variable())).toList();
    }
}
