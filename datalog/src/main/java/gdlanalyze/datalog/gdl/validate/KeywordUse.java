package gdlanalyze.datalog.gdl.validate;

import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.Severity;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Unifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Keywords must be present, have their arity, and stand only where GDL allows them. */
final class KeywordUse {
    private final List<Diagnostic> problems = new ArrayList<>();
    private final Set<Signature> reportedOnce = new HashSet<>();

    private KeywordUse() {}

    static List<Diagnostic> check(RuleSheet sheet) {
        KeywordUse use = new KeywordUse();
        Set<String> defined = new HashSet<>();
        List<Term> roles = sheet.rules().stream()
                .filter(rule -> rule.relation().equals(Keywords.ROLE))
                .map(rule -> rule.head().arg(0))
                .toList();
        for (SourceRule rule : sheet.rules()) {
            defined.add(rule.head().name());
            use.checkHead(rule);
            rule.atoms().forEach(use::checkCondition);
            use.checkRole(rule, roles);
        }
        use.require(defined, Keywords.ROLE, Severity.ERROR, "so nobody plays");
        if (defined.contains(Keywords.ROLE.name())) {
            use.require(defined, Keywords.LEGAL, Severity.ERROR, "so nobody can move");
            use.require(defined, Keywords.TERMINAL, Severity.ERROR, "so play never ends");
            use.require(defined, Keywords.GOAL, Severity.ERROR, "so nobody gets a score");
            use.require(defined, Keywords.NEXT, Severity.WARNING, "so every state after the first is empty");
        }
        return use.problems;
    }

    static List<Diagnostic> checkConditions(SourceRule rule) {
        KeywordUse use = new KeywordUse();
        rule.atoms().forEach(use::checkCondition);
        return use.problems;
    }

    private void require(Set<String> defined, Signature keyword, Severity severity, String consequence) {
        if (!defined.contains(keyword.name())) {
            String message = "no rule or fact defines '" + keyword.name() + "', " + consequence;
            problems.add(new Diagnostic(Check.MISSING_KEYWORD, severity, Span.START, message));
        }
    }

    private void checkHead(SourceRule rule) {
        Signature relation = rule.relation();
        checkArity(relation, rule.headSpan());
        if (relation.equals(Keywords.TRUE)) {
            problems.add(Check.KEYWORD_MISUSE.error(
                    rule.headSpan(), "'true' may only be read; use 'init' or 'next' to say what holds in a state"));
        } else if (relation.equals(Keywords.DOES)) {
            problems.add(Check.KEYWORD_MISUSE.error(
                    rule.headSpan(), "'does' may only be read; use 'legal' to say what a role may do"));
        } else if (relation.equals(Keywords.ROLE) && !rule.body().isEmpty()) {
            problems.add(Check.KEYWORD_MISUSE.error(
                    rule.headSpan(), "'role' must be given by facts, because their order is the order of the moves"));
        }
    }

    private void checkRole(SourceRule rule, List<Term> roles) {
        boolean aboutARole =
                rule.relation().equals(Keywords.GOAL) || rule.relation().equals(Keywords.SEES);
        if (aboutARole
                && !roles.isEmpty()
                && roles.stream()
                        .noneMatch(role -> Unifier.mayOverlap(role, rule.head().arg(0)))) {
            problems.add(Check.KEYWORD_MISUSE.warning(
                    rule.headSpan(),
                    "'" + rule.head().name() + "' is about a role, but "
                            + rule.head().arg(0) + " is none, so this has no effect"));
        }
    }

    private void checkCondition(Literal.Atom atom) {
        Signature relation = atom.relation();
        checkArity(relation, atom.span());
        if (relation.equals(Keywords.INIT) || relation.equals(Keywords.NEXT) || relation.equals(Keywords.SEES)) {
            problems.add(Check.KEYWORD_MISUSE.warning(
                    atom.span(),
                    "GDL allows '" + relation.name()
                            + "' only in the head of a rule; some players refuse it in a body"));
        }
    }

    private void checkArity(Signature relation, Span span) {
        Signature keyword = Keywords.named(relation.name()).orElse(relation);
        if (keyword.equals(relation)) {
            return;
        }
        String message = "'" + keyword.name() + "' takes " + arguments(keyword.arity()) + ", but has "
                + relation.arity() + " here";
        // These words came late to GDL, and older games use them in their own ways.
        if (keyword.equals(Keywords.BASE) || keyword.equals(Keywords.INPUT) || keyword.equals(Keywords.SEES)) {
            if (reportedOnce.add(relation)) {
                problems.add(Check.KEYWORD_MISUSE.warning(span, message + ", so it is read as an ordinary relation"));
            }
        } else {
            problems.add(Check.KEYWORD_MISUSE.error(span, message));
        }
    }

    private static String arguments(int count) {
        return count == 0 ? "no arguments" : count == 1 ? "1 argument" : count + " arguments";
    }
}
