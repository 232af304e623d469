package gdlanalyze.analyses.lint;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.facade.Section;
import gdlanalyze.analyses.support.Games;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A line that must be flagged ends in {@code ; BUG: rule}. A finding on any other line fails the test. */
class LinterTest {
    private static final String GAME =
            "(role r) (init a) (legal r go) (<= (next b) (does r go)) (<= terminal (true b)) (goal r 100)\n";

    private static List<Finding> assertFindings(String text) {
        List<String> expected = new ArrayList<>();
        List<String> lines = text.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            int marker = lines.get(i).indexOf("; BUG: ");
            if (marker >= 0) {
                expected.add((i + 1) + " " + lines.get(i).substring(marker + "; BUG: ".length()));
            }
        }
        List<Finding> findings = Games.report(text, Section.FINDINGS).findings();
        assertThat(findings)
                .map(f -> f.diagnostic().span().line() + " "
                        + f.diagnostic().check().id())
                .isEqualTo(expected);
        return findings;
    }

    @Test
    void anUndefinedRelationIsReportedOnceWithTheNearName() {
        List<Finding> findings = assertFindings(GAME + """
                (<= terminal finished (true a) (true b))
                (<= finished (true a))
                (<= terminal finsihed) ; BUG: undefined-relation
                (<= (next c) finsihed)
                """);

        assertThat(findings.get(0).diagnostic().message()).endsWith("did you mean 'finished'?");
    }

    @Test
    void onlyTheTopOfAnUnusedChainIsReported() {
        assertFindings(GAME + """
                (low 1)
                (<= (high ?x) (low ?x)) ; BUG: unused-relation
                (<= (base ?f) (listed ?f)) (listed a) (listed b)
                """);
    }

    @Test
    void aFluentThatIsNeverTrueHidesWhatFollowsFromIt() {
        assertFindings(GAME + """
                (<= tired (true weary)) ; BUG: fluent-never-true
                (<= terminal tired)
                """);
    }

    @Test
    void aMoveThatIsNeverLegalIsReportedAtItsCause() {
        assertFindings(GAME + """
                (<= (legal r gloat) (true b)) ; BUG: move-never-legal
                (<= (next c) (does r gloat))
                (<= (next c) (does r jump)) ; BUG: move-never-legal
                """);
    }

    @Test
    void deadRulesAreFoundWhetherOrNotTheyReadTheState() {
        assertFindings(GAME + """
                (odd 1) (even 2)
                (<= both (odd ?n) (even ?n)) ; BUG: dead-rule
                (<= terminal both)
                (<= terminal (true a) (odd 2)) ; BUG: dead-rule
                (<= (next b) (true a) (or (odd 2) (even 2)) always)
                (<= always (or (and) (odd 2)))
                """);
    }

    @Test
    void aDeadlockStandsAtTheRulesOfTheRoleThatIsStuck() {
        assertFindings("""
                (role r) (role s) (legal r go) (<= (next b) (does s wait)) (<= (next c) (does s end)) (<= terminal (true c))
                (<= (goal ?x 100) (role ?x))
                (<= (legal s wait) (not (true b))) ; BUG: deadlock
                (<= (legal s end) (not (true b)))
                """);
    }

    @Test
    void anEndlessPlayStandsAtTerminal() {
        assertFindings("""
                (role r) (legal r go) (legal r stay) (<= (next b) (does r go)) (goal r 100)
                (<= terminal (true b)) ; BUG: endless-play
                """);
    }

    @Test
    void eachKindOfBrokenGoalStandsAtItsRule() {
        List<Finding> findings = assertFindings("""
                (role r) (legal r 1) (legal r 2) (legal r 3) (<= (next (did ?m)) (does r ?m)) (<= terminal (true (did ?m)))
                (<= (goal r 100) (true (did 1))) ; BUG: goal-missing
                (<= (goal r 50) (true (did 1))) ; BUG: goal-ambiguous
                (<= (goal r 101) (true (did 2))) ; BUG: goal-range
                """);

        assertThat(findings.get(1).related())
                .singleElement()
                .extracting(related -> related.span().line())
                .isEqualTo(2);
    }

    @Test
    void aRoleThatCannotWinIsWarnedOf() {
        assertFindings(GAME.replace("(goal r 100)", "(goal r 60) ; BUG: unwinnable"));
    }

    @Test
    void declarationsMustCoverTerminalStatesButNotTheirMoves() {
        assertFindings("""
                (role r) (init a) (base a) (input r go) (<= terminal (true b)) (goal r 100) (<= (legal r ?m) (allowed ?m))
                (allowed go) (<= (allowed gloat) (true b))
                (<= (next b) (does r go)) ; BUG: undeclared-fluent
                """);
        assertFindings(GAME + """
                (input r go)
                (<= (legal r run) (true a)) ; BUG: undeclared-move
                (<= (next b) (does r run))
                """);
    }
}
