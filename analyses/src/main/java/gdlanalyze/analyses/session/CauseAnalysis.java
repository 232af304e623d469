package gdlanalyze.analyses.session;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.cause.Investigation;
import gdlanalyze.analyses.lint.cause.Localizer;
import gdlanalyze.analyses.lint.cause.Version;
import gdlanalyze.analyses.lint.rules.play.BrokenClaim;
import gdlanalyze.analyses.model.work.Budgets;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Looks for the mistakes behind the findings on one game. */
public record CauseAnalysis(Analysis analysis) {
    /** Adds the causes of the findings, where play was judged. */
    GameReport explain(GameReport report, Set<Section> wanted) {
        if (Collections.disjoint(wanted, Set.of(Section.FINDINGS, Section.PROPERTIES))
                || analysis.loaded().game().isEmpty()
                || report.findings().isEmpty()) {
            return report;
        }
        analysis.context().progress().accept("looking for causes");
        Budget budget = Budgets.forCauses(analysis.clock(), analysis.settings().effort());
        boolean withSpec =
                report.findings().stream().anyMatch(finding -> finding.check().equals(BrokenClaim.RULE));
        return Attempt.of(() ->
                        Localizer.explain(report.findings(), investigate(report.findings(), withSpec, budget), budget))
                .result()
                .map(report::withFindings)
                .orElse(report);
    }

    /** {@code withSpec}, each edited version is held to the claims too. */
    public Investigation investigate(List<Finding> findings, boolean withSpec, Budget budget) {
        VersionReader reader =
                new VersionReader(analysis.settings().dialect(), analysis.spec().filter(file -> withSpec));
        Optional<Version> version = Attempt.of(() -> reader.version(analysis.source(), analysis.loaded(), budget))
                .result()
                .flatMap(read -> read);
        return new Investigation(
                analysis.source(),
                analysis.loaded().sheet(),
                version,
                reader,
                findings,
                analysis.settings().seed());
    }
}
