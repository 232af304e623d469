package gdlanalyze.datalog.gdl.lower;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Form;
import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.FreshNames;
import gdlanalyze.datalog.gdl.Lowering;
import gdlanalyze.datalog.gdl.Printer;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.domain.Inference;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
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
    final Set<Signature> inContext = new HashSet<>();
    private final Map<String, Lowering.Gloss> glosses = new HashMap<>();
    private final List<Diagnostic> problems;
    private final Budget clock;
    private final RuleSheet source;
    private final List<SourceRule> added = new ArrayList<>();
    private List<SourceRule> rules;

    /** See {@link Lowering#idle}. */
    Optional<Struct> idle = Optional.empty();

    Draft(RuleSheet source, List<Diagnostic> problems, Budget clock) {
        this.problems = problems;
        this.clock = clock;
        this.source = source;
        this.rules = source.rules();
        this.names = new FreshNames(rules);
        this.spellings = new HashMap<>(source.spellings());
        source.forms()
                .forEach(form -> form.forEach(part -> {
                    if (part instanceof Form.Word word) {
                        names.reserve(word.text());
                    }
                }));
    }

    String spell(String symbol) {
        return spellings.getOrDefault(symbol, symbol);
    }

    /** A term of the author's, as they wrote it. */
    String spell(Term term) {
        return Printer.infix(term, this::spell);
    }

    /** Reports a problem, unless its place has one of that kind already. */
    void report(Diagnostic problem) {
        if (problems.stream()
                .noneMatch(other ->
                        other.check().equals(problem.check()) && other.span().equals(problem.span()))) {
            problems.add(problem);
        }
    }

    /** A new variable, which findings show as {@code _}. */
    Variable variable(String stem) {
        clock.requireTime();
        Variable variable = names.variable("?" + stem);
        spellings.put(variable.name(), "_");
        return variable;
    }

    /** An atom of a new relation, which findings show as {@code reading}. */
    Struct helper(String stem, List<Variable> parameters, Term reading) {
        Struct atom = names.atom(stem, parameters);
        glosses.put(atom.name(), new Lowering.Gloss(parameters, reading));
        return atom;
    }

    /** A new name, which findings show as they show {@code name}. */
    String alias(String stem, String name) {
        String alias = names.name(stem);
        spellings.put(alias, spell(name));
        if (glosses.containsKey(name)) {
            glosses.put(alias, glosses.get(name));
        }
        return alias;
    }

    List<SourceRule> rules() {
        return Stream.concat(rules.stream(), added.stream()).toList();
    }

    /** What can stand at each argument of some rules. */
    Inference infer(List<Rule> relaxed) {
        return Inference.of(relaxed, clock.reserve(Long.MAX_VALUE));
    }

    void add(SourceRule rule) {
        clock.requireTime();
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

    /** Puts the rules in the order of the file. */
    void sort() {
        rules = rules().stream().sorted(Comparator.comparing(SourceRule::span)).toList();
        added.clear();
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
        Struct operand = negation.operand().asTerm();
        Term reading = operand.rewrite(part -> Operation.of(part)
                .<Term>map(operation -> operation.reading(((Struct) part).args()))
                .orElse(part));
        Struct some = helper("some_" + FreshNames.subject(operand), kept, reading);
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
        return new RuleSheet(
                source.dialect(), rules(), spellings, source.forms(), new Lowering(overflow, glosses, inContext, idle));
    }
}
