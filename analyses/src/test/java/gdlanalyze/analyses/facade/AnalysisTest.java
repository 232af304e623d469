package gdlanalyze.analyses.facade;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.support.Games;
import gdlanalyze.analyses.types.Types;
import gdlanalyze.analyses.verify.Claim;
import gdlanalyze.analyses.verify.Property;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.samples.RandomGames;
import gdlanalyze.samples.Samples;
import java.util.List;
import org.junit.jupiter.api.Test;

class AnalysisTest {
    /** Real play ends, but the relaxed program counts for ever, so this cannot be grounded. */
    private static final String PEANO = """
            (role r) (init (n 0)) (legal r up)
            (<= (next (n (s ?x))) (true (n ?x)))
            (<= terminal (true (n (s (s 0)))))
            (<= (goal r 100) (true (n 0)))
            """;

    private static List<String> findings(GameReport report) {
        return report.findings().stream()
                .map(f -> f.diagnostic().check().id() + "@"
                        + f.diagnostic().span().line())
                .toList();
    }

    @Test
    void theSoundSamplesHaveNoFindings() {
        for (String name : Samples.SOUND_GAMES) {
            GameReport report = Games.report(Samples.read(name), Section.values());

            assertThat(report.findings()).as(name).isEmpty();
            assertThat(report.properties()).as(name).noneMatch(claim -> claim.verdict() instanceof Claim.Unknown);
        }
    }

    @Test
    void aGameTooLargeToGroundIsStillPlayed() {
        GameReport report = Games.report(PEANO, 0.02, 1, Section.values());

        assertThat(report.grounding().orElseThrow().failure())
                .hasValueSatisfying(reason -> assertThat(reason).contains("ever larger"));
        assertThat(report.simulation().flatMap(Attempt::result).orElseThrow().plays())
                .isPositive();
        assertThat(findings(report)).containsExactly("goal-missing@4");
    }

    @Test
    void anInvalidGameGetsItsErrorsAndNothingElse() {
        GameReport report = Games.report("(role r", Section.values());

        assertThat(findings(report)).containsExactly("syntax-error@1");
        assertThat(report.properties()).isEmpty();
        assertThat(report.grounding()).isEmpty();
    }

    @Test
    void aTinyBudgetGivesUnknownWithAReason() {
        GameReport report = Games.report(Samples.read("tictactoe.kif"), 1e-6, 1, Section.PROPERTIES);

        assertThat(Games.verdict(report, Property.GOALS))
                .isInstanceOfSatisfying(
                        Claim.Unknown.class,
                        unknown -> assertThat(unknown.reason()).contains("work budget"));
    }

    @Test
    void noBudgetEverGivesAWrongVerdict() {
        for (int seed = 0; seed < 40; seed++) {
            String text = RandomGames.generate(seed);
            List<Claim> truth = Games.report(text, Section.PROPERTIES).properties();
            for (double effort = 5e-5; effort < 5e-3; effort *= 1.6) {
                List<Claim> claims =
                        Games.report(text, effort, 1, Section.PROPERTIES).properties();
                for (int i = 0; i < claims.size(); i++) {
                    assertThat(claims.get(i).verdict().id())
                            .as(text)
                            .isIn("unknown", truth.get(i).verdict().id());
                }
            }
        }
    }

    @Test
    void theResultDoesNotDependOnTheNumberOfThreads() {
        String text = Samples.read("tictactoe.kif");
        for (double effort : new double[] {0.001, 0.004, 1}) {
            assertThat(Games.report(text, effort, 3, Section.PROPERTIES))
                    .isEqualTo(Games.report(text, effort, 1, Section.PROPERTIES));
        }
    }

    @Test
    void theRoleOfChanceNeedsNoGoal() {
        GameReport report = Games.report(
                "(role random) (role r) (<= (legal ?x go) (role ?x)) (next over) (<= terminal (true over)) (goal r 100)",
                Section.PROPERTIES);

        assertThat(report.properties())
                .allMatch(claim -> claim.verdict().id().equals("holds"))
                .hasSize(7);
    }

    @Test
    void typesAreCutDownToWhatOccurs() {
        Types types = Games.report(Samples.read("penalties.kif"), Section.TYPES)
                .types()
                .flatMap(Attempt::result)
                .orElseThrow();

        assertThat(types.exact()).isTrue();
        assertThat(types.fluents()).map(Struct::toString).contains("(scored 2)").doesNotContain("(scored 3)");
    }
}
