package gdlanalyze.datalog.gdl.lower;

import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The convention of pyggp's games: only a role that has {@code control} moves, so nobody is given an idle move. */
final class Turns {
    private static final Signature CONTROL = new Signature("control", 1);

    private Turns() {}

    /** Gives the waiting roles an idle move, if the game has {@code control} but its legal moves do not provide for waiting. */
    static void addIdleMoves(Draft draft) {
        List<SourceRule> rules = draft.rules();
        List<SourceRule> legal = rulesOf(Keywords.LEGAL, rules);
        Optional<SourceRule> start = rulesOf(Keywords.INIT, rules).stream()
                .filter(rule -> isControl(rule.head()))
                .findFirst();
        if (start.isEmpty() || legal.isEmpty() || rulesOf(Keywords.ROLE, rules).size() < 2) {
            return;
        }
        Set<Signature> below = SourceRule.dependencies(rules).below(List.of(Keywords.LEGAL));
        boolean readsControl = rules.stream()
                .filter(rule -> below.contains(rule.relation()))
                .flatMap(rule -> rule.atoms().stream())
                .anyMatch(atom -> atom.relation().equals(Keywords.TRUE) && isControl(atom.atom()));
        if (readsControl && !legal.stream().allMatch(Turns::requiresControl)) {
            return;
        }
        draft.change(rule -> !rule.relation().equals(Keywords.LEGAL) || requiresControl(rule)
                ? rule
                : rule.with(
                        rule.head(),
                        Stream.concat(
                                        rule.body().stream(),
                                        Stream.of(new Formula.Sentence(
                                                inControl(rule.head().arg(0)), rule.headSpan())))
                                .toList()));
        // The idle move is none in pyggp, so a condition about any move must not see it.
        draft.change(rule -> rule.with(
                rule.head(),
                rule.body().stream()
                        .map(condition -> condition.mapLeaves(Turns::ofMover))
                        .toList()));
        Span span = start.get().span();
        Variable role = draft.variable("role");
        Struct idle = draft.names.atom("noop", List.of());
        draft.idle = Optional.of(idle);
        Struct isRole = Keywords.atom(Keywords.ROLE, role);
        draft.add(span, Keywords.atom(Keywords.LEGAL, role, idle), isRole, Struct.of("not", inControl(role)));
        if (!rulesOf(Keywords.INPUT, rules).isEmpty()) {
            draft.add(span, Keywords.atom(Keywords.INPUT, role, idle), isRole);
        }
        draft.report(Check.NONSTANDARD_SYNTAX.warning(
                span,
                "the game has 'control', but no legal move depends on being without it, so it is read as pyggp reads it: only a role with 'control' moves. "
                        + "In standard GDL every role moves at every step; --dialect infix reads it so"));
    }

    private static Formula ofMover(Formula leaf) {
        Struct atom = leaf.asTerm();
        return List.of(Keywords.DOES, Keywords.LEGAL).contains(atom.signature()) && atom.arg(1) instanceof Variable
                ? new Formula.Junction(
                        true, List.of(leaf, new Formula.Sentence(inControl(atom.arg(0)), leaf.span())), leaf.span())
                : leaf;
    }

    private static List<SourceRule> rulesOf(Signature relation, List<SourceRule> rules) {
        return rules.stream().filter(rule -> rule.relation().equals(relation)).toList();
    }

    private static boolean isControl(Struct atom) {
        return atom.arg(0) instanceof Struct fluent && fluent.signature().equals(CONTROL);
    }

    private static boolean requiresControl(SourceRule legal) {
        return legal.body().stream()
                .anyMatch(condition ->
                        condition.asTerm().equals(inControl(legal.head().arg(0))));
    }

    private static Struct inControl(Term role) {
        return Keywords.atom(Keywords.TRUE, Struct.of(CONTROL.name(), role));
    }
}
