package gdlanalyze.analyses.transform.optimize;

import gdlanalyze.analyses.model.work.Lazy;
import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.FreshNames;
import gdlanalyze.datalog.gdl.Ordering;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * "Differs in this or in that" is one test on pairs. Written with {@code or}, or as two rules, it makes a player find most answers twice,
 * and a frame rule with two such tests finds them four times.
 */
final class Tuples {
    static final String REASON = "tests of which one must pass are one test on pairs";

    private final Lazy<String> pair;
    private final boolean isWanted;

    Tuples(FreshNames names, boolean isWanted) {
        this.pair = new Lazy<>(() -> names.name("pair"));
        this.isWanted = isWanted;
    }

    /** The rules with each {@code or} of tests made one, and with rules that differ in just one test made one. */
    List<SourceRule> merge(List<SourceRule> rules, Consumer<SourceRule> changed) {
        if (!isWanted) {
            return List.copyOf(rules);
        }
        List<SourceRule> merged = new ArrayList<>();
        Map<Struct, List<Integer>> alike = new HashMap<>();
        for (SourceRule written : rules) {
            SourceRule rule = written.with(
                    written.head(), written.body().stream().map(this::paired).toList());
            List<Integer> others = tests(rule).isEmpty()
                    ? new ArrayList<>()
                    : alike.computeIfAbsent(untested(rule).canonical(), unused -> new ArrayList<>());
            Optional<Integer> twin = others.stream()
                    .filter(at -> joined(merged.get(at), rule).isPresent())
                    .findFirst();
            if (twin.isPresent()) {
                merged.set(twin.get(), joined(merged.get(twin.get()), rule).orElseThrow());
            } else {
                others.add(merged.size());
                merged.add(rule);
            }
            if (twin.isPresent() || !rule.equals(written)) {
                changed.accept(rule);
            }
        }
        return merged;
    }

    private Formula paired(Formula formula) {
        return formula instanceof Formula.Junction junction
                        && !junction.all()
                        && junction.operands().stream().allMatch(Formula.Distinct.class::isInstance)
                ? junction.operands().stream()
                        .map(Formula.Distinct.class::cast)
                        .reduce(this::either)
                        .map(Formula.class::cast)
                        .orElse(formula)
                : formula;
    }

    private Formula.Distinct either(Formula.Distinct one, Formula.Distinct other) {
        return new Formula.Distinct(
                Struct.of(pair.get(), one.left(), other.left()),
                Struct.of(pair.get(), one.right(), other.right()),
                one.span());
    }

    /** Two rules that are the same but for their tests and the names of their variables, as one. */
    private Optional<SourceRule> joined(SourceRule first, SourceRule second) {
        Map<Variable, Term> renamed = new HashMap<>();
        Unifier.match(untested(second).asTerm(), untested(first).asTerm(), renamed);
        List<Formula.Distinct> theirs =
                tests(second.mapTerms(term -> term.substitute(variable -> renamed.getOrDefault(variable, variable))));
        List<Formula.Distinct> onlyOwn = lacking(tests(first), theirs);
        List<Formula.Distinct> onlyTheirs = lacking(theirs, tests(first));
        if (onlyOwn.size() != 1 || onlyTheirs.size() != 1) {
            return Optional.empty();
        }
        List<Formula> body = new ArrayList<>(first.body());
        body.set(body.indexOf(onlyOwn.get(0)), either(onlyOwn.get(0), onlyTheirs.get(0)));
        return Optional.of(first.with(first.head(), Ordering.bindersFirst(body)));
    }

    private static List<Formula.Distinct> lacking(List<Formula.Distinct> tests, List<Formula.Distinct> in) {
        return tests.stream()
                .filter(test -> in.stream().noneMatch(other -> other.asTerm().equals(test.asTerm())))
                .toList();
    }

    private static List<Formula.Distinct> tests(SourceRule rule) {
        return rule.body().stream()
                .filter(Formula.Distinct.class::isInstance)
                .map(Formula.Distinct.class::cast)
                .toList();
    }

    private static SourceRule untested(SourceRule rule) {
        return rule.with(
                rule.head(),
                rule.body().stream()
                        .filter(formula -> !(formula instanceof Formula.Distinct))
                        .toList());
    }
}
