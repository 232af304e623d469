package gdlanalyze.analyses.lint.repair;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.check.Property;
import gdlanalyze.analyses.check.compare.Sameness;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.rules.play.Unwinnable;
import gdlanalyze.analyses.session.ChangeAnalysis;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.RepairAnalysis;
import gdlanalyze.analyses.session.Section;
import gdlanalyze.analyses.session.SpecFile;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.datalog.gdl.Severity;
import gdlanalyze.samples.Samples;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepairSearchTest {
    private static final String RACE = """
      (role ann) (role bob)
      (init (at ann 0)) (init (at bob 0)) (init (turn ann))
      (succ 0 1) (succ 1 2)
      (succ 2 3)
      (succ 3 4)
      (<= (legal ?p walk) (true (turn ?p)))
      (<= (legal ?p run) (true (turn ?p)) (true (at ?p 0)))
      (<= (legal ann wait) (true (turn bob)))
      (<= (legal bob wait) (true (turn ann)))
      (<= (next (at ?p ?y)) (does ?p walk) (true (at ?p ?x)) (succ ?x ?y))
      (<= (next (at ?p 2)) (does ?p run))
      (<= (next (at ?p ?x)) (does ?p wait) (true (at ?p ?x)))
      (<= (next (turn bob)) (true (turn ann)))
      (<= (next (turn ann)) (true (turn bob)))
      (<= (won ?p) (true (at ?p 4)))
      (<= terminal (won ?p))
      (<= (goal ?p 100) (won ?p))
      (<= (goal ?p 0) (role ?p) (not (won ?p)))
      """;

    private static GameReport repair(String text) {
        return new RepairAnalysis(Games.analysis("game.kif", text)).report(Set.of());
    }

    private static List<Repair> repairs(String text) {
        return repair(text).repairs().orElseThrow().found();
    }

    private static boolean playsLikeTheRace(String text) {
        return new ChangeAnalysis(Games.analysis("old", RACE), Games.analysis("new", text))
                        .compare(false)
                        .sameness()
                instanceof Sameness.Same;
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "(<= (legal bob wait) (true (turn ann)))|''",
                "(true (at ?p ?x)) (succ ?x ?y))|(true (at ?p ?x)) (succ ?y ?x))",
                "(succ 2 3)|''",
                "(role ?p) (not (won ?p))|(role ?p) (won ?p)",
                "(<= (goal ?p 0) (role ?p) (not (won ?p)))|''",
                "(next (turn ann)) (true (turn bob))|(next (turn ann)) (true (turn ann))"
            })
    void theBestRepairOfASlipBringsThePlayBack(String right, String wrong) {
        Repair best = repairs(RACE.replace(right, wrong)).get(0);
        assertThat(best.proved()).isTrue();
        assertThat(playsLikeTheRace(best.text())).as(best.description()).isTrue();
    }

    @Test
    void twoSlipsTakeTwoEdits() {
        String broken =
                RACE.replace("(<= (legal bob wait) (true (turn ann)))", "").replace("(not (won ?p))", "(won ?p)");
        assertThat(playsLikeTheRace(repairs(broken).get(0).text())).isTrue();
    }

    @Test
    void anUnsafeVariableIsMended() {
        assertThat(repairs(RACE.replace(
                                "(does ?p walk) (true (at ?p ?x)) (succ ?x ?y)",
                                "(does ?p walk) (true (at ?p ?x)) (succ ?x ?z)"))
                        .get(0)
                        .text())
                .matches(RepairSearchTest::playsLikeTheRace);
    }

    @Test
    void aBrokenClaimIsMendedInTheGame() {
        GameReport report = new RepairAnalysis(
                        Games.analysis("game.kif", RACE.replace("(at ?p 2)) (does", "(at ?p 3)) (does"))
                                .with(Optional.of(
                                        new SpecFile("game.spec", "(<= (expect dash (play run)) (true (at ann 2)))"))))
                .report(Set.of());
        assertThat(report.repairs().orElseThrow().found().get(0).text()).isEqualTo(RACE);
    }

    @Test
    void noRepairEndsTheGameAtOnceOrLeavesItBroken() {
        List<Repair> found =
                repairs(RACE.replace("(<= terminal (won ?p))", "(<= terminal (won ?p) (true (turn nobody)))"));
        assertThat(found).isNotEmpty().allSatisfy(repair -> {
            GameReport after = Games.report(repair.text(), Section.PROPERTIES);
            assertThat(after.count(Severity.ERROR)).isZero();
            assertThat(after.stateSpace().orElseThrow().longestPlay().orElseThrow())
                    .isGreaterThan(1);
        });
    }

    @Test
    void aFaultThatACommentHidesIsNotCalledProved() {
        String lock = """
 ; gdl-analyze: ignore-file goal-missing
 (role ann) (init (at 0)) (key 0) (key 1) (key 2) (key 3) (key 4) (key 5) (key 6) (key 7)
 (succ 0 1) (succ 1 2) (succ 2 3) (succ 3 4) (succ 4 5) (succ 5 6)
 (<= (legal ann (press ?k)) (key ?k) (not (true (at 1))))
 (<= (next (at ?y)) (true (at ?x)) (succ ?x ?y))
 (<= (next wrong) (true (at ?x)) (does ann (press ?k)) (distinct ?k ?x))
 (<= (next wrong) (true wrong))
 (<= terminal (true (at 6)))
 (<= (goal ann 100) (true wrong))
 """;
        assertThat(repairs(lock))
                .anyMatch(repair -> !repair.proved())
                .allMatch(repair -> repair.proved()
                        == Games.verdict(Games.report(repair.text(), Section.PROPERTIES), Property.GOALS)
                                .id()
                                .equals("holds"));
    }

    @Test
    void aSoundGameHasNothingToRepair() {
        assertThat(repair(RACE).repairs()).contains(Repairs.none(List.of(), Optional.empty()));
    }

    @Test
    void theCauseOfADeadlockIsTheRuleThatLostTheTurn() {
        Finding deadlock = Games.report(
                        RACE.replace("(next (turn ann)) (true (turn bob))", "(next (turn ann)) (true (turn ann))"),
                        Section.FINDINGS)
                .findings()
                .stream()
                .filter(finding ->
                        finding.diagnostic().isError() || finding.witness().isPresent())
                .findFirst()
                .orElseThrow();
        assertThat(deadlock.causes())
                .first()
                .extracting(cause -> cause.span().line())
                .isEqualTo(14);
    }

    @Test
    void noRepairTakesTheWinAway() {
        assertThat(repairs(Samples.read("goals.kif")))
                .isNotEmpty()
                .noneMatch(repair -> repair.remaining().contains(Unwinnable.RULE));
    }
}
