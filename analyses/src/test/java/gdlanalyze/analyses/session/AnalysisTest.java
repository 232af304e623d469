package gdlanalyze.analyses.session;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.check.Property;
import gdlanalyze.analyses.check.PropertyVerdict;
import gdlanalyze.analyses.check.Verdict;
import gdlanalyze.analyses.check.explicit.StateSpace;
import gdlanalyze.analyses.infer.types.Types;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.samples.RandomGames;
import gdlanalyze.samples.Samples;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class AnalysisTest {
    /** Real play ends, but the relaxed program builds longer lists for ever. */
    private static String lists(int length, String moves) {
        return """
                (role r) (init (n nil)) (init (clock 0)) %s
                (<= (next (n (cons ?m ?x))) (true (n ?x)) (does r ?m)) (<= (next (clock (s ?t))) (true (clock ?t)))
                (<= terminal (true (clock %s0%s)))
                (<= (goal r 100) (true (n nil)))
                """.formatted(moves, "(s ".repeat(length), ")".repeat(length));
    }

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
            assertThat(report.properties()).as(name).noneMatch(claim -> claim.verdict() instanceof Verdict.Unknown);
        }
    }

    @Test
    void aGameTooLargeToGroundIsStillPlayed() {
        GameReport report = Games.report(lists(40, "(legal r a) (legal r b)"), 0.05, 1, Section.values());

        assertThat(report.grounding().orElseThrow().failure()).isPresent();

        assertThat(report.simulation().flatMap(Attempt::result).orElseThrow().plays())
                .isPositive();
        assertThat(findings(report)).containsExactly("goal-missing@4");
    }

    @Test
    void aSmallGameWithGrowingTermsIsGroundedAfterASearch() {
        GameReport report = Games.report(lists(3, "(legal r a)"), Section.PROPERTIES);

        assertThat(report.stateSpace().orElseThrow())
                .isEqualTo(new StateSpace(4, 1, OptionalInt.of(3), 3, Optional.empty()));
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
                        Verdict.Unknown.class,
                        unknown -> assertThat(unknown.reason()).contains("work budget"));
    }

    @Test
    void noBudgetEverGivesAWrongVerdict() {
        for (int seed = 0; seed < 40; seed++) {
            String text = RandomGames.generate(seed);
            List<PropertyVerdict> truth = Games.report(text, Section.PROPERTIES).properties();
            for (double effort = 5e-5; effort < 5e-3; effort *= 1.6) {
                List<PropertyVerdict> verdicts =
                        Games.report(text, effort, 1, Section.PROPERTIES).properties();
                for (int i = 0; i < verdicts.size(); i++) {
                    assertThat(verdicts.get(i).verdict().id())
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
    void aPaddedHundredIsNeitherAWinNorNoWin() {
        GameReport report = Games.report(
                "(role r) (legal r go) (next over) (<= terminal (true over)) (goal r 0100)", Section.PROPERTIES);

        assertThat(Games.verdict(report, Property.WEAK_WINNABILITY).id()).isEqualTo("unknown");
        assertThat(Games.verdict(report, Property.STRONG_WINNABILITY).id()).isEqualTo("unknown");
    }

    @Test
    void aDeclarationThatListsNothingIsStillADeclaration() {
        GameReport report = Games.report(
                "(role r) (legal r go) (next over) (<= terminal (true over)) (goal r 100) (<= (base over) (or))",
                Section.PROPERTIES);

        assertThat(Games.verdict(report, Property.DECLARATIONS).id()).isEqualTo("violated");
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

    @Test
    void aDeadlockThatOnlyAnArithmeticTableCausesIsNotClaimed() {
        assertThat(Games.session("""
   role(a). init(n(20)). legal(a,go(Y)) :- true(n(X)), Y = X*X. next(n(Y)) :- does(a,go(Y)).
   next(done) :- does(a,go(Y)). terminal :- true(done). goal(a,100).
   """, Section.PROPERTIES).doubt()).isPresent();
    }
}
