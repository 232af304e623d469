package gdlanalyze.analyses.transform.optimize;

import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.FreshNames;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Keeps GDL's restriction on recursion to the letter, as the validator of ggp-base demands: an argument of a recursive call is ground, or
 * an argument of the head, or a whole argument of a condition outside the recursion. Standing inside a fluent is not enough there.
 */
final class PlainRecursion {
    private PlainRecursion() {}

    /** The same rules. Where one breaks the letter, the conditions that bind the argument are moved into a helper that has it whole. */
    static List<SourceRule> restore(List<SourceRule> rules, FreshNames names) {
        Map<Signature, Set<Signature>> components =
                SourceRule.dependencies(rules).componentOfEach();
        List<SourceRule> restored = new ArrayList<>();
        for (SourceRule rule : rules) {
            Set<Signature> own = components.getOrDefault(rule.relation(), Set.of());
            List<Term> arguments = rule.atoms().stream()
                    .filter(atom -> atom.positive() && own.contains(atom.relation()))
                    .flatMap(atom -> atom.atom().args().stream())
                    .filter(argument ->
                            !argument.isGround() && !rule.head().args().contains(argument))
                    .toList();
            List<Formula> body = new ArrayList<>(rule.body());
            List<SourceRule> helpers = new ArrayList<>();
            for (Term argument : arguments) {
                List<Formula> binders = binders(argument, body, own);
                if (!binders.isEmpty()) {
                    Set<Term> passed = new LinkedHashSet<>(List.of(argument));
                    binders.forEach(binder -> passed.addAll(binder.asTerm().variables()));
                    binders.forEach(binder -> binder.asTerm().args().stream()
                            .filter(arguments::contains)
                            .forEach(passed::add));
                    Struct helper = names.atom(
                            "whole_" + FreshNames.subject(binders.get(0).asTerm()), passed);
                    body.set(body.indexOf(binders.get(0)), new Formula.Sentence(helper, rule.span()));
                    body.removeAll(binders);
                    helpers.add(rule.with(helper, binders));
                }
            }
            restored.add(rule.with(rule.head(), body));
            restored.addAll(helpers);
        }
        return restored;
    }

    /** None if a condition has the argument whole already, or if those outside the recursion do not bind it. */
    private static List<Formula> binders(Term argument, List<Formula> body, Set<Signature> recursion) {
        List<Formula> outside = body.stream()
                .filter(formula -> formula instanceof Formula.Sentence
                        && !recursion.contains(formula.asTerm().signature()))
                .toList();
        Set<Variable> missing = new HashSet<>(argument.variables());
        List<Formula> binders = outside.stream()
                .filter(formula -> missing.removeAll(formula.binds()))
                .toList();
        return missing.isEmpty()
                        && outside.stream()
                                .noneMatch(formula -> formula.asTerm().args().contains(argument))
                ? binders
                : List.of();
    }
}
