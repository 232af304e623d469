package gdlanalyze.analyses.session;

import gdlanalyze.analyses.check.Verdict;
import gdlanalyze.analyses.check.claim.ClaimVerdict;
import gdlanalyze.analyses.infer.query.Provenance;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.engine.Linter;
import gdlanalyze.analyses.lint.rules.dead.UnusedRelation;
import gdlanalyze.analyses.lint.rules.play.BrokenClaim;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.work.Budgets.Reserve;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.spec.Claim;
import gdlanalyze.datalog.gdl.spec.Spec;
import gdlanalyze.datalog.lang.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lints a spec, and decides its claims. */
final class SpecAnalysis {
    private static final Pattern LINE = Pattern.compile("(?<=(?:on|of) )line (\\d{1,9})\\b");

    private final Analysis analysis;
    private final Spec spec;
    private final Budget clock;

    /** What a spec adds to the report on its game. */
    record Checked(SpecReport report, List<Finding> findings, List<Check> unfinished) {
        static Checked unread(SpecFile file, int linesBefore, Stop limit) {
            Diagnostic error = Check.LIMIT_EXCEEDED.error(
                    new Span(linesBefore + 1, 1, linesBefore + 1, 1), "reading this file stopped because " + limit);
            return new Checked(
                    new SpecReport(file, linesBefore, List.of(), false),
                    List.of(Finding.of(error)),
                    List.of(BrokenClaim.RULE));
        }

        GameReport addTo(GameReport game) {
            GameReport both = game.with(report)
                    .withFindings(Stream.concat(game.findings().stream(), findings.stream())
                            .toList());
            return game.standing()
                    .map(standing -> both.withStanding(standing.plus(unfinished)))
                    .orElse(both);
        }
    }

    SpecAnalysis(Analysis analysis, Spec spec, Budget clock) {
        this.analysis = analysis;
        this.spec = spec;
        this.clock = clock;
    }

    /** Without {@code play}, it checks the text alone. A goal is a question, so no answer to it is a finding. */
    Checked check(String path, boolean play, boolean isGoal) {
        Linter linter = Linter.ofSpec(spec, analysis.source(), clock);
        List<SpecReport.Result> results = new ArrayList<>();
        List<Finding> broken = new ArrayList<>();
        spec.loaded().game().filter(game -> play).ifPresent(game -> {
            AnalysisSession session = analysis.session(
                    game.watching(spec.claims().stream()
                            .map(claim -> claim.atom().signature())
                            .toList()),
                    Set.of(),
                    clock);
            for (ClaimVerdict verdict : session.decide(spec.claims())) {
                Claim claim = verdict.claim();
                Provenance.Explanation why =
                        Attempt.of(() -> explain(verdict, session)).result().orElse(Provenance.Explanation.NONE);
                results.add(new SpecReport.Result(
                        claim.kind(),
                        claim.name(),
                        claim.spelled(),
                        claim.span().line() - spec.linesBefore(),
                        verdict.verdict(),
                        claim.kind() == Claim.Kind.EXPECT ? "" : why.detail()));
                if (verdict.isViolated() && !isGoal) {
                    broken.add(BrokenClaim.describe(verdict, claim.isAboutAMove(game), why));
                }
            }
        });
        if (play) {
            linter.addClaims(
                    broken,
                    spec.loaded().game().isPresent()
                            && results.stream().noneMatch(result -> result.verdict() instanceof Verdict.Unknown));
        }
        return new Checked(
                new SpecReport(new SpecFile(path, spec.text()), spec.linesBefore(), results, isGoal),
                linter.findings().stream()
                        .filter(finding -> spec.has(finding.diagnostic().span()))
                        .map(this::local)
                        .toList(),
                linter.unfinished());
    }

    private Provenance.Explanation explain(ClaimVerdict verdict, AnalysisSession session) {
        Claim claim = verdict.claim();
        boolean isExpect = claim.kind() == Claim.Kind.EXPECT;
        if (verdict.witness().isEmpty()
                || claim.kind() == Claim.Kind.INEVITABLE
                || verdict.fault().isPresent()
                || (isExpect && !verdict.isViolated())) {
            return Provenance.Explanation.NONE;
        }
        Play play = verdict.witness().get().play();
        RuleMachine machine = session.machine();
        machine.charge(session.budget(Reserve.RULES));
        Provenance provenance = new Provenance(machine, play, span -> !spec.has(span));
        return isExpect
                ? provenance.whyNot(claim.atom(), play.length())
                : provenance.why(claim.atom(), play.length() - (claim.isAboutAMove(session.game()) ? 1 : 0));
    }

    /** The lint rules count lines through both files, and their repairs are for a game's. */
    private Finding local(Finding finding) {
        Diagnostic found = finding.diagnostic();
        String message = found.check().equals(UnusedRelation.RULE)
                ? "no claim reads this, and it is none itself; a claim is 'never', 'sometimes', 'inevitable' or 'expect'"
                : LINE.matcher(found.message()).replaceAll(match -> {
                    int line = Integer.parseInt(match.group(1));
                    return line > spec.linesBefore() ? "line " + (line - spec.linesBefore()) : "$0 of the game";
                });
        return new Finding(
                new Diagnostic(found.check(), found.severity(), found.span(), message),
                finding.witness(),
                finding.contrast(),
                finding.related(),
                finding.causes(),
                List.of());
    }
}
