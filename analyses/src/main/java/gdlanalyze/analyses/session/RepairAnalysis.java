package gdlanalyze.analyses.session;

import gdlanalyze.analyses.check.Verdict;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.repair.Examination;
import gdlanalyze.analyses.lint.repair.RepairSearch;
import gdlanalyze.analyses.lint.repair.Repairs;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.analyses.model.work.Budgets.Stage;
import gdlanalyze.analyses.model.work.Lazy;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.gdl.Check;
import java.util.Optional;
import java.util.Set;

/** Finds the errors of a game, and searches for edits that remove them. */
public record RepairAnalysis(Analysis analysis) {
    private static final Set<Section> FINDINGS = Set.of(Section.FINDINGS);

    /** The report with all findings, and the repairs. */
    public GameReport report(Set<Section> wanted) {
        return analysis.illustrated(
                addTo(analysis.under(Share.FINDINGS_TO_REPAIR.of(analysis.clock()))
                        .report(FINDINGS)),
                wanted);
    }

    /** Adds the repairs to a report of this analysis that has all findings. */
    public GameReport addTo(GameReport report) {
        analysis.context().progress().accept("searching for repairs");
        Repairs repairs = !analysis.loaded().isWhole()
                        || report.findings().stream().anyMatch(finding -> isBeyondEdits(finding, report))
                ? Repairs.none(
                        report.findings().stream()
                                .filter(Finding::isFatal)
                                .map(Finding::check)
                                .distinct()
                                .toList(),
                        Optional.of(Stop.unsupported(
                                "an error of syntax, a limit or a mistake in the spec must be mended by hand first")))
                : RepairSearch.run(
                        examination(analysis, report),
                        this::examine,
                        Stage.REPAIR.of(analysis.clock(), analysis.settings().effort()));
        return report.with(repairs);
    }

    private static boolean isBeyondEdits(Finding finding, GameReport report) {
        return finding.isFatal()
                && (finding.check().equals(Check.LIMIT_EXCEEDED)
                        || report.isInSpec(finding.diagnostic().span()));
    }

    private Examination examine(String text, Budget budget) {
        Analysis edited = analysis.edited(text, budget);
        Lazy<AnalysisSession> session = new Lazy<>(() -> edited.session(FINDINGS));
        // Most edits fail on the verdicts, and then the other lint rules are not worth their time.
        GameReport verdicts = edited.withoutCauses(Set.of(Section.PROPERTIES), session);
        return examination(
                edited,
                verdicts.findings().stream().anyMatch(Examination::breaksPlay)
                        ? verdicts
                        : edited.withoutCauses(FINDINGS, session));
    }

    private static Examination examination(Analysis version, GameReport report) {
        return new Examination(
                version.loaded().sheet(),
                report.findings(),
                isProved(report),
                budget -> new CauseAnalysis(version).investigate(report.findings(), true, budget));
    }

    /** By the verdicts, since a comment may have suppressed a finding. */
    private static boolean isProved(GameReport report) {
        return report.standing().filter(Standing::playsWell).isPresent()
                && report.findings().stream().noneMatch(Finding::isFatal)
                && report.claims().stream()
                        .allMatch(claim -> claim.verdict() instanceof Verdict.Decided decided && decided.holds());
    }
}
