package gdlanalyze.datalog.gdl.lower;

import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.FreshNames;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Rules on their way from an infix dialect to GDL, with the helper relations made up so far. */
final class Draft {
    final FreshNames names;
    final Map<String, String> spellings;
    private final RuleSheet source;
    private final List<SourceRule> added = new ArrayList<>();
    private List<SourceRule> rules;

    Draft(RuleSheet source) {
        this.source = source;
        this.rules = source.rules();
        this.names = new FreshNames(rules);
        this.spellings = new HashMap<>(source.spellings());
    }

    List<SourceRule> rules() {
        return Stream.concat(rules.stream(), added.stream()).toList();
    }

    void add(SourceRule rule) {
        added.add(rule);
    }

    void add(Span span, Struct head, Struct... conditions) {
        add(SourceRule.generated(span, head, conditions));
    }

    /** Replaces each rule by any number of others. Rules that are added meanwhile are left as they are. */
    void expand(Function<SourceRule, List<SourceRule>> step) {
        List<SourceRule> before = rules();
        added.clear();
        List<SourceRule> after = new ArrayList<>();
        before.forEach(rule -> after.addAll(step.apply(rule)));
        rules = after;
    }

    void change(UnaryOperator<SourceRule> step) {
        expand(rule -> List.of(step.apply(rule)));
    }

    /** Makes a negation say that there are no values for its variables outside {@code given}, by a relation for the rest. */
    Formula forNone(Formula.Not negation, Predicate<Variable> given, List<Formula> context) {
        Set<Variable> all = negation.asTerm().variables();
        List<Variable> kept = all.stream().filter(given).toList();
        if (kept.size() == all.size()) {
            return negation;
        }
        Struct some = names.atom("some", kept);
        List<Formula> body = new ArrayList<>(negation.operand().binds().containsAll(kept) ? List.of() : context);
        body.add(negation.operand());
        add(SourceRule.generated(negation.span(), some, body));
        return new Formula.Not(new Formula.Sentence(some, negation.operand().span()), negation.span());
    }

    /** Solves each equation that is a whole condition, and makes any other a test. */
    static List<SourceRule> solveEquations(SourceRule rule) {
        Unifier unifier = new Unifier();
        List<Formula> rest = new ArrayList<>();
        for (Formula formula : rule.body()) {
            if (!(formula instanceof Formula.Sentence sentence && Builtin.EQUAL.names(sentence.atom()))) {
                rest.add(formula.mapLeaves(Draft::asTest));
            } else if (!unifier.unify(sentence.atom().arg(0), sentence.atom().arg(1))) {
                return List.of();
            }
        }
        return List.of(rule.with(rule.head(), rest).mapTerms(unifier::resolve));
    }

    private static Formula asTest(Formula leaf) {
        Struct atom = leaf.asTerm();
        return Builtin.EQUAL.names(atom)
                ? new Formula.Not(new Formula.Distinct(atom.arg(0), atom.arg(1), leaf.span()), leaf.span())
                : leaf;
    }

    RuleSheet finish(Optional<Struct> overflow) {
        return new RuleSheet(source.dialect(), rules(), spellings, source.forms(), overflow);
    }
}
