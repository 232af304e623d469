package gdlanalyze.analyses.session;

import gdlanalyze.analyses.infer.types.SortInference;
import gdlanalyze.analyses.infer.types.Sorts;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.engine.Linter;
import gdlanalyze.analyses.lint.rules.portability.CaseMismatch;
import gdlanalyze.analyses.lint.rules.slips.DuplicateLiteral;
import gdlanalyze.analyses.lint.rules.slips.DuplicateRule;
import gdlanalyze.analyses.lint.rules.slips.SingletonVariable;
import gdlanalyze.analyses.lint.rules.slips.UndefinedRelation;
import gdlanalyze.analyses.model.work.Budgets.Reserve;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.SourceText;
import gdlanalyze.datalog.gdl.read.Remainder;
import gdlanalyze.datalog.gdl.validate.Loaded;
import gdlanalyze.datalog.lang.Span;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What can be said at once, and without play, about a text that may be half written. */
public record DraftAnalysis(Analysis analysis) {
    private static final int MAX_ROUNDS = 3;
    // No rule that is missing could take back one of these.
    private static final Set<Check> LOCAL = Set.of(
            SingletonVariable.RULE,
            DuplicateLiteral.RULE,
            DuplicateRule.RULE,
            Check.NONSTANDARD_SYNTAX,
            CaseMismatch.RULE);
    // In Epilog, what a condition means depends on the other rules.
    private static final Set<Check> LOCAL_IN_GDL =
            Set.of(Check.UNSAFE_VARIABLE, Check.KEYWORD_MISUSE, Check.KEYWORD_DEPENDENCY, Check.UNSTRATIFIED_NEGATION);
    private static final Pattern NAME = Pattern.compile("[^\\s(),~]+");

    /** The findings of the text. Where some clauses cannot be read, the others get those that hold whatever is missing. */
    public GameReport findings() {
        GameReport report = analysis.report(Set.of(Section.TEXT_FINDINGS));
        if (analysis.loaded().isWhole()) {
            return report;
        }
        Analysis rest = remainder(Loaded::isWhole);
        Set<Diagnostic> known =
                report.findings().stream().map(Finding::diagnostic).collect(Collectors.toSet());
        Stream<Finding> local = !rest.loaded().isWhole()
                ? Stream.empty()
                : new Linter(rest.loaded(), rest.source(), analysis.clock())
                                .checkText(rule -> LOCAL.contains(rule) || rule.equals(UndefinedRelation.RULE))
                                .findings()
                                .stream()
                                .filter(finding -> !known.contains(finding.diagnostic())
                                        && isLocal(finding, rest)
                                        && !isInFact(finding, rest))
                                .map(finding -> finding.fixedBy(List.of()));
        return report.withFindings(Stream.concat(report.findings().stream(), local)
                .sorted(Finding.ORDER)
                .toList());
    }

    /** The sorts that the rules alone give, without the clauses that have errors. None if what is left is no game. */
    public Optional<Sorts> sorts() {
        return remainder(loaded -> loaded.game().isPresent())
                .loaded()
                .game()
                .flatMap(game -> Attempt.of(() -> SortInference.infer(
                                game, Optional.empty(), List.of(), Map.of(), Reserve.RULES.of(analysis.clock())))
                        .result());
    }

    private Analysis remainder(Predicate<Loaded> enough) {
        Analysis rest = analysis;
        for (int round = 0; round < MAX_ROUNDS && !enough.test(rest.loaded()); round++) {
            List<Span> errors = rest.loaded().problems().stream()
                    .filter(Diagnostic::isError)
                    .map(Diagnostic::span)
                    .toList();
            rest = analysis.edited(Remainder.of(rest.source(), rest.loaded().sheet(), errors), analysis.clock());
        }
        return rest;
    }

    private boolean isLocal(Finding finding, Analysis rest) {
        Dialect dialect = analysis.loaded().sheet().dialect();
        // What is left may look like another dialect.
        return rest.loaded().sheet().dialect() == dialect
                && (LOCAL.contains(finding.check())
                        || (dialect != Dialect.EPILOG
                                && (LOCAL_IN_GDL.contains(finding.check())
                                        || (finding.check().equals(UndefinedRelation.RULE)
                                                && !isInBrokenText(finding, rest.source())))));
    }

    /** What looks like a fact may be a condition of a broken rule. */
    private static boolean isInFact(Finding finding, Analysis rest) {
        return rest.loaded().sheet().rules().stream()
                .anyMatch(rule -> !rule.generated()
                        && rule.body().isEmpty()
                        && rule.span().contains(finding.diagnostic().span()));
    }

    /** Whether the name that a finding starts with stands in a clause that was left out, and so may be defined there. */
    private boolean isInBrokenText(Finding finding, String rest) {
        Matcher name = NAME.matcher(new SourceText(rest).of(finding.diagnostic().span()));
        Pattern word = Pattern.compile(
                name.find() ? name.group() : "", Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
        return word.matcher(analysis.source()).results().count()
                > word.matcher(rest).results().count();
    }
}
