package gdlanalyze.datalog.gdl.lower;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Calculation;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Rewrites what ASP and Prolog add to GDL: ranges, sums inside terms, equations, and {@code _} or {@code _Name} under a negation. */
public final class Sugar {
    private static final int MAX_COPIES = 200_000;

    private final Draft draft;
    private int copies;

    private Sugar(RuleSheet sheet, List<Diagnostic> problems, Budget clock) {
        this.draft = new Draft(sheet, problems, clock);
    }

    /**
     * The same game in plain GDL. Warnings are added to {@code problems}.
     *
     * @param guessTurns whether to look for the convention of {@link Turns}
     * @throws Untranslatable if there is none
     */
    public static RuleSheet remove(RuleSheet sheet, boolean guessTurns, List<Diagnostic> problems, Budget clock) {
        Sugar sugar = new Sugar(sheet, problems, clock);
        Draft draft = sugar.draft;
        draft.expand(rule -> sugar.withoutRanges(rule.mapTerms(term -> term.rewrite(Sugar::fold))));
        draft.change(sugar::withoutSums);
        draft.expand(Draft::solveEquations);
        draft.change(rule -> rule.with(
                rule.head(),
                rule.body().stream()
                        .map(formula -> sugar.closeNegations(formula, rule))
                        .toList()));
        if (guessTurns) {
            Turns.addIdleMoves(draft);
        }
        return draft.finish(new Arithmetic(draft).tabulate());
    }

    private static Term fold(Term term) {
        return Operation.of(term)
                .filter(operation -> ((Struct) term)
                        .args().stream().allMatch(arg -> Builtin.number(arg).isPresent()))
                .map(operation -> operation.apply(
                        ((Struct) term).args().stream().map(Term::toString).toList()))
                .<Term>map(
                        result -> result instanceof Calculation.Result.Value value ? Struct.of(value.symbol()) : term)
                .orElse(term);
    }

    /** As in clingo, a range stands for one copy of the rule for each of its numbers. */
    private List<SourceRule> withoutRanges(SourceRule rule) {
        List<Struct> first = new ArrayList<>();
        Variable hole = new Variable("? range");
        SourceRule open = rule.mapTerms(term -> term.rewrite(
                part -> Builtin.RANGE.names(part) && first.isEmpty() && first.add((Struct) part) ? hole : part));
        if (first.isEmpty()) {
            return List.of(rule);
        }
        OptionalLong from = Builtin.number(first.get(0).arg(0));
        OptionalLong to = Builtin.number(first.get(0).arg(1));
        if (from.isEmpty() || to.isEmpty()) {
            throw Untranslatable.syntax(rule.span(), "both ends of a range must be numbers");
        }
        List<SourceRule> rules = new ArrayList<>();
        for (long value = from.getAsLong(); value <= to.getAsLong(); value++) {
            if (++copies > MAX_COPIES) {
                throw Untranslatable.limit(rule.span(), "the ranges give over " + MAX_COPIES + " rules");
            }
            Term number = Builtin.constant(value);
            rules.addAll(withoutRanges(
                    open.mapTerms(term -> term.rewrite(part -> part.equals(hole) ? number : fold(part)))));
        }
        return rules;
    }

    private SourceRule withoutSums(SourceRule rule) {
        List<Formula> sums = new ArrayList<>();
        SourceRule plain = rule.mapTerms(term -> term.rewrite(part -> {
            if (Operation.of(part).isEmpty()) {
                return part;
            }
            Struct sum = (Struct) part;
            Variable result = draft.variable("value");
            sums.add(new Formula.Sentence(Struct.of(sum.name(), sum.arg(0), sum.arg(1), result), rule.span()));
            return result;
        }));
        return plain.with(
                plain.head(),
                Stream.concat(plain.body().stream(), sums.stream()).toList());
    }

    private Formula closeNegations(Formula formula, SourceRule rule) {
        if (formula instanceof Formula.Junction junction) {
            return new Formula.Junction(
                    junction.all(),
                    junction.operands().stream()
                            .map(part -> closeNegations(part, rule))
                            .toList(),
                    junction.span());
        }
        return formula instanceof Formula.Not not
                ? draft.forNone(
                        new Formula.Not(closeNegations(not.operand(), rule), not.span()),
                        variable -> !draft.spell(variable).startsWith("_")
                                || occurrences(variable, not.asTerm()) < occurrences(variable, rule.asTerm()),
                        rule.body().stream()
                                .filter(Formula.Sentence.class::isInstance)
                                .toList())
                : formula;
    }

    private static int occurrences(Variable variable, Term term) {
        List<Variable> all = new ArrayList<>();
        term.collectVariables(all);
        return Collections.frequency(all, variable);
    }
}
