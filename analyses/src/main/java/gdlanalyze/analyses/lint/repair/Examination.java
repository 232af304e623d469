package gdlanalyze.analyses.lint.repair;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.cause.Fault;
import gdlanalyze.analyses.lint.cause.Investigation;
import gdlanalyze.analyses.lint.rules.dead.DeadRule;
import gdlanalyze.analyses.lint.rules.play.Unwinnable;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.Severity;
import gdlanalyze.datalog.lang.Span;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a full analysis says of one text.
 *
 * @param proved whether it is proved playable, terminating and with good goals, and to keep its claims
 * @param investigator starts the search for the mistake behind its findings
 */
public record Examination(
        RuleSheet sheet, List<Finding> findings, boolean proved, Function<Budget, Investigation> investigator) {
    /** Analyses an edited text as the original was analysed. */
    @FunctionalInterface
    public interface Examiner {
        Examination examine(String text, Budget budget);
    }

    /** The findings that a repair must remove: the errors of play, or else those of the declarations, the slips that a play shows, or a win that none reaches. */
    List<Finding> targets() {
        return Stream.<Predicate<Finding>>of(
                        Examination::breaksPlay,
                        Examination::isError,
                        finding -> finding.diagnostic().severity() == Severity.WARNING
                                && finding.witness().isPresent(),
                        finding -> finding.check().equals(Unwinnable.RULE))
                .map(kind -> findings.stream().filter(kind).toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    public static boolean breaksPlay(Finding finding) {
        return isError(finding) && !Fault.isOfDeclarations(finding.check());
    }

    private static boolean isError(Finding finding) {
        return finding.diagnostic().isError();
    }

    /** Whether it still has what the other was to be rid of, or has broken play. Of one rule's warnings, a repair need remove only some. */
    boolean fails(Examination original) {
        List<Finding> targets = original.targets();
        return findings.stream().anyMatch(Examination::breaksPlay)
                || (isError(targets.get(0))
                        ? targets.stream()
                                .anyMatch(target -> findings.stream()
                                        .anyMatch(found ->
                                                isError(found) && found.check().equals(target.check())))
                        : targets.stream().allMatch(target -> count(target.check()) >= original.count(target.check()))
                                || findings.stream().anyMatch(Examination::isError));
    }

    /** Whether the errors are gone only because a part of the game is: a role's win, a move, or the edited rule. */
    boolean losesAFeature(Examination original, Optional<Span> edited) {
        return original.findings.stream().noneMatch(Finding::isFatal)
                && (lostWins(original) > original.lostWins(original)
                        || count(Check.MOVE_NEVER_LEGAL) > original.count(Check.MOVE_NEVER_LEGAL)
                        || edited.stream().anyMatch(span -> isDead(span) && !original.isDead(span)));
    }

    /** The roles that cannot win. A game that pays what a counter shows need never pay 100, so they count only if the original spells that out. */
    long lostWins(Examination original) {
        boolean paysAWin = original.sheet.rules().stream()
                .anyMatch(rule -> rule.relation().equals(Keywords.GOAL)
                        && rule.head().arg(1).equals(Scores.WIN));
        return paysAWin ? count(Unwinnable.RULE) : 0;
    }

    private boolean isDead(Span rule) {
        return findings.stream()
                .anyMatch(finding -> finding.check().equals(DeadRule.RULE)
                        && finding.diagnostic().span().line() == rule.line()
                        && finding.diagnostic().span().column() == rule.column());
    }

    private long count(Check check) {
        return findings.stream()
                .filter(finding -> finding.check().equals(check))
                .count();
    }

    /** The rules that give it a warning or an error. */
    List<Check> complaints() {
        return loud().map(Finding::check).distinct().sorted().toList();
    }

    Stream<Finding> loud() {
        return findings.stream().filter(finding -> finding.diagnostic().severity() != Severity.NOTE);
    }
}
