package gdlanalyze.analyses.lint.rules.slips;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.analyses.lint.NearNames;
import gdlanalyze.analyses.lint.TextRule;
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
public final class SortMismatch implements TextRule {
    private static final int LISTED = 3;

    /** Where a variable stands, and what can stand there. */
    private record Use(Literal.Atom atom, Domain domain) {}

    @Override
    public Check rule() {
        return Check.SORT_MISMATCH;
    }

    @Override
    public void check(LintContext context, Consumer<Finding> report) {
        context.domains()
                .ifPresent(domains -> context.usedRules()
                        .forEach(rule -> check(rule, domains, context).ifPresent(report)));
    }

    private static Optional<Finding> check(SourceRule rule, Inference domains, LintContext context) {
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
                        && !context.followUps().explains(use.atom())
                        && !context.followUps().explains(rule)) {
                    context.followUps().blame(rule, use.atom());
                    String name = entry.getKey().name();
                    String message = context.sheet().spell(name) + " must be " + examples(use.domain(), context)
                            + " here, but is " + examples(first.domain(), context) + " in "
                            + context.sheet().spell(first.atom().atom()) + ", so "
                            + context.sheet().spell(use.atom().atom()) + " never holds"
                            + NearNames.nearest(
                                            name,
                                            uses.keySet().stream()
                                                    .map(Variable::name)
                                                    .filter(other -> other.length() > 3
                                                            && !context.sheet()
                                                                    .spell(other)
                                                                    .equals("_"))
                                                    .toList())
                                    .map(near ->
                                            "; did you mean " + context.sheet().spell(near) + "?")
                                    .orElse("");
                    return Optional.of(Finding.of(Check.SORT_MISMATCH.warning(
                            context.sheet().locate(name, use.atom().span()), message)));
                }
            }
        }
        return Optional.empty();
    }

    private static boolean isDisjoint(Domain one, Domain other) {
        return one.meet(other).isEmpty();
    }

    private static String examples(Domain domain, LintContext context) {
        List<Signature> names = domain.names();
        return names.stream()
                .limit(LISTED)
                .map(name -> context.sheet().spell(name.name()))
                .collect(Collectors.joining(", ", "one of {", names.size() > LISTED ? ", ...}" : "}"));
    }
}
