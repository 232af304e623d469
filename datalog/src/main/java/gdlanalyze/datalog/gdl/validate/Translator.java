package gdlanalyze.datalog.gdl.validate;

import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Translates safe GDL rules to Datalog. An {@code or} is multiplied out while that gives few rules. Beyond that it
 * becomes a relation of its own, so that the program stays about as large as its source.
 */
final class Translator {
    private static final int FEW = 32;
    static final int MAX_ALTERNATIVES = 20_000;

    private final List<Rule> program = new ArrayList<>();
    private final List<Diagnostic> problems;
    private int helpers;

    private Translator(List<Diagnostic> problems) {
        this.problems = problems;
    }

    static List<Rule> translate(RuleSheet sheet, List<Diagnostic> problems) {
        Translator translator = new Translator(problems);
        for (SourceRule rule : sheet.rules()) {
            translator.define(rule.head(), Body.of(rule).parts(), rule.span());
        }
        return translator.program;
    }

    private void define(Struct head, List<Body> conjuncts, Span origin) {
        List<Body> parts = new ArrayList<>(conjuncts);
        for (int i = 0; i < parts.size() && multiplies(parts); i++) {
            if (parts.get(i) instanceof Body.Any) {
                parts.set(i, asRelation(head, parts, i, origin));
            }
        }
        Body body = new Body.All(parts);
        if (multiplies(parts) && body.alternatives() > MAX_ALTERNATIVES) {
            problems.add(Check.LIMIT_EXCEEDED.error(
                    origin,
                    "the 'or's of this rule multiply out to over " + MAX_ALTERNATIVES
                            + " cases; give some a relation of their own"));
            return;
        }
        for (List<Literal> alternative : multiplyOut(body)) {
            program.add(new Rule(head, alternative, origin));
        }
    }

    /** Whether multiplying out gives many rules, and more than the conditions have literals. */
    private static boolean multiplies(List<Body> parts) {
        Body body = new Body.All(parts);
        double alternatives = body.alternatives();
        return alternatives > FEW && alternatives > leaves(body);
    }

    private static int leaves(Body condition) {
        int count = condition instanceof Body.Leaf ? 1 : 0;
        for (Body part : condition.parts()) {
            count += leaves(part);
        }
        return count;
    }

    /** Replaces a disjunction by a new relation. It stays as it is if the atoms beside it cannot make that safe. */
    private Body asRelation(Struct head, List<Body> parts, int index, Span origin) {
        Body.Any choice = (Body.Any) parts.get(index);
        Set<Variable> outside = head.variables();
        for (int i = 0; i < parts.size(); i++) {
            if (i != index) {
                outside.addAll(parts.get(i).variables());
            }
        }
        Set<Variable> shared = choice.variables();
        shared.retainAll(outside);
        List<Body> context = new ArrayList<>();
        for (Variable variable : shared) {
            if (!choice.binds(variable) && !new Body.All(context).binds(variable)) {
                parts.stream()
                        .filter(part -> part instanceof Body.Leaf && part.binds(variable))
                        .findFirst()
                        .ifPresent(context::add);
            }
        }
        Body whole = new Body.All(joined(context, choice));
        if (!shared.stream().allMatch(whole::binds) || !Safety.isSafe(whole)) {
            return choice;
        }
        Struct helper = new Struct(Signature.generatedName("or", helpers++), List.copyOf(shared));
        for (Body branch : choice.parts()) {
            define(helper, joined(context, branch), origin);
        }
        return new Body.Leaf(new Literal.Atom(helper, true, choice.span()));
    }

    private static List<Body> joined(List<Body> context, Body more) {
        List<Body> parts = new ArrayList<>(context);
        parts.addAll(more instanceof Body.All ? more.parts() : List.of(more));
        return parts;
    }

    static List<List<Literal>> multiplyOut(Body condition) {
        List<List<Literal>> result = new ArrayList<>();
        if (condition instanceof Body.Leaf leaf) {
            result.add(List.of(leaf.literal()));
        } else if (condition instanceof Body.Any) {
            condition.parts().forEach(part -> result.addAll(multiplyOut(part)));
        } else if (!condition.parts().stream().anyMatch(part -> part.alternatives() == 0)) {
            result.add(new ArrayList<>());
            for (Body part : condition.parts()) {
                extend(result, multiplyOut(part));
            }
        }
        return result;
    }

    private static void extend(List<List<Literal>> prefixes, List<List<Literal>> endings) {
        if (endings.size() == 1) {
            prefixes.forEach(prefix -> prefix.addAll(endings.get(0)));
            return;
        }
        List<List<Literal>> before = List.copyOf(prefixes);
        prefixes.clear();
        for (List<Literal> prefix : before) {
            for (List<Literal> ending : endings) {
                List<Literal> longer = new ArrayList<>(prefix);
                longer.addAll(ending);
                prefixes.add(longer);
            }
        }
    }
}
