package gdlanalyze.datalog.gdl;

import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * A rule or a fact of a rules file, in lower case. Its span is the origin of all that is made from it.
 *
 * @param generated whether a reader added it, to say in GDL what the dialect leaves unsaid
 */
public record SourceRule(Struct head, Span headSpan, List<Formula> body, Span span, boolean generated) {
    public SourceRule {
        body = List.copyOf(body);
    }

    public SourceRule(Struct head, Span headSpan, List<Formula> body, Span span) {
        this(head, headSpan, body, span, false);
    }

    /** A rule that no author wrote. Its conditions are atoms, or {@code (not atom)}. */
    public static SourceRule generated(Span span, Struct head, Struct... conditions) {
        List<Formula> body = new ArrayList<>();
        for (Struct condition : conditions) {
            body.add(
                    condition.name().equals("not")
                            ? new Formula.Not(new Formula.Sentence((Struct) condition.arg(0), span), span)
                            : new Formula.Sentence(condition, span));
        }
        return generated(span, head, body);
    }

    public static SourceRule generated(Span span, Struct head, List<Formula> body) {
        return new SourceRule(head, span, body, span, true);
    }

    /** A Datalog rule whose comparisons are all of equality, as GDL. */
    public static SourceRule of(Rule rule) {
        return new SourceRule(
                rule.head(),
                rule.origin(),
                rule.body().stream().map(Formula::of).toList(),
                rule.origin());
    }

    /** The dependencies between the relations of some rules. */
    public static DependencyGraph dependencies(List<SourceRule> rules) {
        List<Rule> outlines = new ArrayList<>();
        for (SourceRule rule : rules) {
            outlines.add(rule.outline());
        }
        return new DependencyGraph(outlines);
    }

    public SourceRule with(Struct otherHead, List<Formula> otherBody) {
        return new SourceRule(otherHead, headSpan, otherBody, span, generated);
    }

    /** This rule with each argument of an atom or a {@code distinct} changed. */
    public SourceRule mapTerms(UnaryOperator<Term> change) {
        return with(
                head.mapArgs(change),
                body.stream().map(formula -> formula.mapTerms(change)).toList());
    }

    /** This rule with its head and each atom of its body changed. */
    public SourceRule mapAtoms(UnaryOperator<Struct> change) {
        return with(
                change.apply(head),
                body.stream()
                        .map(formula -> formula.mapLeaves(leaf -> leaf instanceof Formula.Sentence sentence
                                ? new Formula.Sentence(change.apply(sentence.atom()), leaf.span())
                                : leaf))
                        .toList());
    }

    public Signature relation() {
        return head.signature();
    }

    /** Whether it carries a fluent over to the next state. */
    public boolean isFrame() {
        Struct kept = new Struct(Keywords.TRUE.name(), head.args());
        return relation().equals(Keywords.NEXT)
                && body.stream().anyMatch(formula -> formula.asTerm().equals(kept));
    }

    /** The whole rule as one term: {@code (<= head condition ...)}. */
    public Struct asTerm() {
        List<Term> parts = new ArrayList<>(List.of(head));
        body.forEach(formula -> parts.add(formula.asTerm()));
        return new Struct("<=", parts);
    }

    /** {@link #asTerm} with its variables numbered, so that it is the same however they are named. */
    public Struct canonical() {
        Map<Variable, Term> numbered = new HashMap<>();
        return asTerm().substitute(
                        variable -> numbered.computeIfAbsent(variable, unused -> new Variable("?" + numbered.size())));
    }

    /** Every atom and {@code distinct} of the body, however deeply nested. */
    public List<Literal> literals() {
        List<Literal> literals = new ArrayList<>();
        for (Formula formula : body) {
            formula.forEachLiteral(true, literals::add);
        }
        return literals;
    }

    /** Every atom that the body reads, however deeply nested. */
    public List<Literal.Atom> atoms() {
        List<Literal.Atom> atoms = new ArrayList<>();
        for (Literal literal : literals()) {
            if (literal instanceof Literal.Atom atom) {
                atoms.add(atom);
            }
        }
        return atoms;
    }

    /** A rule with the same head and the same dependencies, but not the same meaning if there is an {@code or}. */
    public Rule outline() {
        return new Rule(head, List.copyOf(atoms()), span);
    }

    /** The atoms that must hold whichever branch of each {@code or} is taken. */
    public List<Literal> requiredAtoms() {
        List<Literal> required = new ArrayList<>();
        for (Formula formula : body) {
            if (formula instanceof Formula.Sentence sentence) {
                required.add(new Literal.Atom(sentence.atom(), true, sentence.span()));
            }
        }
        return required;
    }
}
