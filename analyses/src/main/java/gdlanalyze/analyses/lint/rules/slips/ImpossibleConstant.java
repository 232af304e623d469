package gdlanalyze.analyses.lint.rules.slips;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.analyses.lint.TextRule;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.Severity;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.domain.Domain;
import gdlanalyze.datalog.gdl.domain.Inference;
import gdlanalyze.datalog.lang.Comparison;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** A condition has a constant where only others can stand. */
public final class ImpossibleConstant implements TextRule {

    public static final Check RULE = new Check("impossible-constant", Check.Group.SLIP);
    private static final int LISTED = 6;

    /** A part of an atom that its domain lacks. */
    private record Misfit(Struct term, Domain domain) {}

    @Override
    public Check rule() {
        return RULE;
    }

    @Override
    public void check(LintContext context, Consumer<Finding> report) {
        Inference domains = context.domains().orElse(null);
        if (domains == null) {
            return;
        }
        Set<Struct> reported = new HashSet<>();
        for (SourceRule rule : context.usedRules()) {
            for (Literal literal : rule.literals()) {
                if (literal instanceof Literal.Atom atom) {
                    Optional<Misfit> misfit =
                            domains.atoms().admits(atom.atom()) || belongsToOthers(atom.atom(), domains)
                                    ? Optional.empty()
                                    : misfit(atom.atom(), domains.atoms());
                    if (misfit.isPresent() && !context.followUps().explains(atom)) {
                        context.followUps().blame(rule, atom);
                        if (reported.add(atom.atom())) {
                            report.accept(finding(
                                    context,
                                    misfit.get(),
                                    atom.span(),
                                    Severity.WARNING,
                                    context.sheet().spell(atom.atom()) + " never holds"));
                        }
                    }
                } else if (!context.followUps().explains(literal)) {
                    comparison((Literal.Filter) literal, rule, domains, context, report);
                }
            }
        }
    }

    /** A whole fluent, a kind of fluent, or a kind of move that never occurs has a rule of its own. */
    private static boolean belongsToOthers(Struct atom, Inference domains) {
        boolean fluent = atom.signature().equals(Keywords.TRUE);
        return (fluent || atom.signature().equals(Keywords.DOES))
                && atom.arg(atom.arity() - 1) instanceof Struct inner
                && ((fluent && inner.isGround())
                        || !domains.atoms()
                                .argument(atom.signature(), atom.arity() - 1)
                                .has(inner.signature()));
    }

    private static Optional<Misfit> misfit(Struct term, Domain domain) {
        for (int i = 0; i < term.arity(); i++) {
            Domain place = domain.argument(term.signature(), i);
            if (term.arg(i) instanceof Struct inner && !place.isEmpty() && !place.admits(inner)) {
                return place.has(inner.signature()) ? misfit(inner, place) : Optional.of(new Misfit(inner, place));
            }
        }
        return Optional.empty();
    }

    /** Many such tests are harmless caution, so they are notes. */
    private static void comparison(
            Literal.Filter filter, SourceRule rule, Inference domains, LintContext context, Consumer<Finding> report) {
        Comparison test = filter.anyOf().get(0);
        Term variable = test.left() instanceof Variable ? test.left() : test.right();
        Term other = test.left() instanceof Variable ? test.right() : test.left();
        if (variable instanceof Variable && other instanceof Struct constant && constant.arity() == 0) {
            Domain domain = domains.variables(rule.requiredAtoms()).get(variable);
            if (domain != null && !domain.isEmpty() && !domain.admits(constant)) {
                report.accept(finding(
                        context,
                        new Misfit(constant, domain),
                        filter.span(),
                        Severity.NOTE,
                        "this comparison always has the same result"));
            }
        }
    }

    private static Finding finding(LintContext context, Misfit misfit, Span span, Severity severity, String effect) {
        List<Signature> names = misfit.domain().names();
        String listed = names.stream()
                .limit(LISTED)
                .map(name -> context.sheet().spell(name.name()) + (name.arity() == 0 ? "" : "/" + name.arity()))
                .collect(Collectors.joining(", "));
        String name = misfit.term().name();
        String message = context.quote(name)
                + (misfit.term().arity() == 0
                        ? ""
                        : " with arity " + misfit.term().arity()) + " cannot stand here, only " + listed
                + (names.size() > LISTED ? " and " + (names.size() - LISTED) + " more" : "") + ", so " + effect
                + context.suggest(name, names, misfit.term().arity());
        return Finding.of(new Diagnostic(RULE, severity, context.sheet().locate(name, span), message));
    }
}
