package gdlanalyze.datalog.gdl.lower;

import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.FreshNames;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.domain.Domain;
import gdlanalyze.datalog.gdl.domain.Inference;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** An Epilog rule may leave it to its callers to give a variable a value. This binds it to all that they can give. */
final class Callers {
    private Callers() {}

    static void bind(Draft draft, Arithmetic arithmetic) {
        if (draft.rules().stream().allMatch(rule -> unbound(rule).isEmpty())) {
            return;
        }
        List<Rule> rules = new ArrayList<>();
        draft.rules().forEach(rule -> addCalls(rule, draft.names, rules));
        Inference domains = arithmetic.infer(rules.stream());
        draft.change(rule -> {
            List<Formula> body = new ArrayList<>();
            Map<Variable, Domain> values = domains.variables(List.of(called(rule.head())));
            for (Variable variable : Keywords.ALL.contains(rule.relation()) ? Set.<Variable>of() : unbound(rule)) {
                Struct given = draft.names.atom("given", List.of(variable));
                Arithmetic.listed(variable, values, rule.span())
                        .forEach(value -> draft.add(rule.span(), Struct.of(given.name(), value)));
                body.add(new Formula.Sentence(given, rule.headSpan()));
            }
            body.addAll(rule.body());
            return rule.with(rule.head(), body);
        });
    }

    /** The rule for the arguments that it is called with, and rules that pass each value of a variable on to its own calls. */
    private static void addCalls(SourceRule rule, FreshNames names, List<Rule> rules) {
        Literal.Atom call = called(rule.head());
        List<Formula> body = new ArrayList<>(rule.body());
        if (!unbound(rule).isEmpty()) {
            body.add(new Formula.Sentence(inputs(rule, names).atom(), rule.span()));
        }
        Arithmetic.relaxed(rule.with(rule.head(), body)).forEach(rules::add);
        for (Literal.Atom callee : rule.atoms()) {
            Struct atom = callee.atom();
            Struct passed = called(Builtin.COUNT.names(atom) ? (Struct) atom.arg(1) : atom)
                    .atom();
            rules.add(new Rule(passed, List.of(call), rule.span()));
            rule.atoms().stream()
                    .filter(other -> other.positive() && !other.equals(callee))
                    .forEach(other -> rules.add(new Rule(passed, List.of(other), rule.span())));
        }
    }

    /** The call without the arguments that are results, for which a caller may pass nothing. */
    private static Literal.Atom inputs(SourceRule rule, FreshNames names) {
        Set<Variable> given = unbound(rule);

        return called(rule.head().substitute(variable -> given.contains(variable) ? variable : names.variable()));
    }

    private static Literal.Atom called(Struct atom) {
        return new Literal.Atom(new Struct("(called)" + atom.name(), atom.args()), true, Span.START);
    }

    /** The variables of the head that the body gives no value. A count or a sum gives one to its result only. */
    private static Set<Variable> unbound(SourceRule rule) {
        Set<Variable> free = rule.head().variables();
        for (Formula formula : rule.body()) {
            Struct atom = formula.asTerm();
            free.removeAll(
                    !atom.signature().isGenerated()
                            ? formula.binds()
                            : atom.arity() == 3 ? atom.arg(2).variables() : Set.of());
        }
        return free;
    }
}
