package gdlanalyze.analyses.lint;

import java.util.List;

/** Runs the lint rules that need no play as evidence. */
public final class Linter {
    private static final List<LintRule> RULES = List.of(
            new UndefinedRelation(), new UnusedRelation(), new FluentNeverTrue(), new MoveNeverLegal(), new DeadRule());

    private Linter() {}

    public static List<Finding> run(Facts facts) {
        return RULES.stream()
                .flatMap(rule -> rule.check(facts).stream())
                .map(Finding::of)
                .toList();
    }
}
