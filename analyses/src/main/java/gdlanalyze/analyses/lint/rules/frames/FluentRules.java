package gdlanalyze.analyses.lint.rules.frames;

import gdlanalyze.analyses.check.inquiry.Family;
import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the text says about the fluents of one name: which rules keep them, which set them, and how the moves that set them depend on them. */
final class FluentRules {
    private final LintContext context;
    private final Signature name;
    private final List<SourceRule> rules;

    FluentRules(LintContext context, Signature name) {
        this.context = context;
        this.name = name;
        this.rules = context.rulesFitting(Keywords.atom(Keywords.NEXT, name.generalAtom()));
    }

    boolean hasFrame() {
        return rules.stream().anyMatch(SourceRule::isFrame);
    }

    /** The author's first frame rule for a fluent, or else the first rule that gives one of its name. */
    Optional<Span> placeOfFrame(Struct fluent) {
        return Stream.concat(
                        rules.stream()
                                .filter(rule -> rule.isFrame()
                                        && Unifier.mayOverlap(rule.head().arg(0), fluent)),
                        Stream.concat(
                                rules.stream(), context.rulesFitting(Keywords.atom(Keywords.INIT, fluent)).stream()))
                .map(SourceRule::span)
                .filter(span -> !span.equals(Span.START))
                .findFirst();
    }

    /** Whether a rule computes a new value from the present one. */
    boolean counts(Family family) {
        return setters().anyMatch(rule -> presentValues(rule, family).findAny().isPresent());
    }

    /** Whether the new value comes from the present one: by the rule that sets it, or by a legal rule that does not name it in the move. */
    boolean stepsFromItself(Family family) {
        return counts(family)
                || legalRules()
                        .anyMatch(rule -> presentValues(rule, family)
                                .anyMatch(value ->
                                        Collections.disjoint(value, rule.head().variables())));
    }

    /** The variables of each condition that asks what a place holds. */
    private Stream<List<Term>> presentValues(SourceRule rule, Family family) {
        return rule.requiredAtoms().stream()
                .flatMap(literal -> fluentOf((Literal.Atom) literal).stream())
                .map(family::valueOf)
                .filter(value -> value.stream().allMatch(Variable.class::isInstance));
    }

    private Stream<SourceRule> setters() {
        return rules.stream().filter(rule -> !rule.isFrame());
    }

    private Stream<SourceRule> legalRules() {
        return setters()
                .flatMap(rule -> rule.atoms().stream())
                .filter(atom -> atom.positive()
                        && atom.relation().equals(Keywords.DOES)
                        && atom.atom().arg(1) instanceof Struct)
                .flatMap(atom -> context.givers(atom.atom()).stream());
    }

    private Optional<Struct> fluentOf(Literal.Atom atom) {
        return atom.relation().equals(Keywords.TRUE)
                        && atom.atom().arg(0) instanceof Struct fluent
                        && fluent.signature().equals(name)
                ? Optional.of(fluent)
                : Optional.empty();
    }
}
