package gdlanalyze.datalog.gdl.lower;

import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.domain.Domain;
import gdlanalyze.datalog.gdl.domain.Inference;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.UnaryOperator;

/** Finds what can stand at each argument of rules that are not yet translated to Datalog. */
final class Relaxation {
    /** The most values that are ever listed. */
    static final int MAX_LISTED = 300_000;

    private final List<Rule> rules = new ArrayList<>();
    private int choices;

    private Relaxation() {}

    /** Rules of positive atoms that together give at least what the given ones do. */
    static List<Rule> of(Collection<SourceRule> rules) {
        Relaxation relaxation = new Relaxation();
        rules.forEach(rule -> relaxation.define(rule.head(), new Formula.Junction(true, rule.body(), rule.span())));
        return relaxation.rules;
    }

    /** Every atom of a relation that its domains allow. */
    static List<Struct> atoms(Signature relation, Inference domains, Span span) {
        Struct any = relation.generalAtom();
        return list(Inference.instances(any, domains.variables(List.of(new Literal.Atom(any, true, span)))), span);
    }

    static List<Struct> list(Domain domain, Span span) {
        return domain.terms(MAX_LISTED)
                .orElseThrow(() ->
                        Untranslatable.limit(span, "the values that this can be asked about are too many to list"));
    }

    private void define(Struct head, Formula condition) {
        List<Literal> body = new ArrayList<>();
        collect(condition, true, body);
        rules.add(new Rule(head, body, condition.span()));
    }

    private void collect(Formula formula, boolean positive, List<Literal> body) {
        if (formula instanceof Formula.Not not) {
            collect(not.operand(), !positive, body);
        } else if (formula instanceof Formula.Sentence sentence && positive) {
            body.add(new Literal.Atom(sentence.atom(), true, sentence.span()));
        } else if (formula instanceof Formula.Junction junction && junction.all() == positive) {
            junction.operands().forEach(part -> collect(part, positive, body));
        } else if (formula instanceof Formula.Junction junction) {
            UnaryOperator<Formula> signed = part -> positive ? part : new Formula.Not(part, part.span());
            Struct choice = new Struct(
                    Signature.generatedName("choice", choices++),
                    List.copyOf(signed.apply(junction).binds()));
            junction.operands().forEach(part -> define(choice, signed.apply(part)));
            body.add(new Literal.Atom(choice, true, junction.span()));
        }
    }
}
