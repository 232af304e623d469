package gdlanalyze.analyses.lint.slips;

import gdlanalyze.analyses.lint.Facts;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintRule;
import gdlanalyze.analyses.lint.NearNames;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.domain.Domain;
import gdlanalyze.datalog.gdl.domain.Inference;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** A variable joins two arguments that have no value in common. */
public final class SortMismatch implements LintRule {
    private static final int LISTED = 3;

    /** Where a variable stands, and what can stand there. */
    private record Use(Literal.Atom atom, Domain domain) {}

    @Override
    public void check(Facts facts, Consumer<Finding> report) {
        facts.domains()
                .ifPresent(domains -> facts.usedRules()
                        .forEach(rule -> check(rule, domains, facts).ifPresent(report)));
    }

    private static Optional<Finding> check(SourceRule rule, Inference domains, Facts facts) {
        Map<Variable, List<Use>> uses = new LinkedHashMap<>();
        for (Literal.Atom atom : rule.atoms()) {
            domains.forEachVariable(
                    atom.atom(),
                    (variable, domain) -> uses.computeIfAbsent(variable, unused -> new ArrayList<>())
                            .add(new Use(atom, domain)));
        }
        List<Literal> required = rule.requiredAtoms();
        for (Map.Entry<Variable, List<Use>> entry : uses.entrySet()) {
            Use first = entry.getValue().stream()
                    .filter(use ->
                            required.contains(use.atom()) && !use.domain().isEmpty())
                    .findFirst()
                    .orElse(null);
            for (Use use : entry.getValue()) {
                if (first != null
                        && !use.domain().isEmpty()
                        && isDisjoint(first.domain(), use.domain())
                        && !facts.causes().explains(use.atom())
                        && !facts.causes().explains(rule)) {
                    facts.causes().blame(rule, use.atom());
                    String name = entry.getKey().name();
                    String message = facts.sheet().spell(name) + " must be " + examples(use.domain(), facts)
                            + " here, but is " + examples(first.domain(), facts) + " in "
                            + facts.sheet().spell(first.atom().atom()) + ", so "
                            + facts.sheet().spell(use.atom().atom()) + " never holds"
                            + NearNames.nearest(
                                            name,
                                            uses.keySet().stream()
                                                    .map(Variable::name)
                                                    .filter(other -> other.length() > 3
                                                            && !facts.sheet()
                                                                    .spell(other)
                                                                    .equals("_"))
                                                    .toList())
                                    .map(near ->
                                            "; did you mean " + facts.sheet().spell(near) + "?")
                                    .orElse("");
                    return Optional.of(Finding.of(Check.SORT_MISMATCH.warning(
                            facts.sheet().locate(name, use.atom().span()), message)));
                }
            }
        }
        return Optional.empty();
    }

    private static boolean isDisjoint(Domain one, Domain other) {
        return one.meet(other).isEmpty();
    }

    private static String examples(Domain domain, Facts facts) {
        List<Signature> names = domain.names();
        return names.stream()
                .limit(LISTED)
                .map(name -> facts.sheet().spell(name.name()))
                .collect(Collectors.joining(", ", "one of {", names.size() > LISTED ? ", ...}" : "}"));
    }
}
