package gdlanalyze.reports.text;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.session.Section;
import gdlanalyze.reports.support.Reports;
import gdlanalyze.samples.Samples;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TextReportTest {
    private static String lint(String source, boolean colour) {
        return Reports.write(
                out -> new TextReport(out, colour, false),
                source,
                1,
                analysis -> analysis.report(Set.of(Section.FINDINGS)));
    }

    @Test
    void aFindingShowsBothRulesThePlayAndTheFinalState() {
        assertThat(lint(Samples.read("goals.kif"), false)).isEqualTo("""
                game.kif:22:1: error: the game can end with 2 goals for ann after 1 move: \
                0 by the rule on line 22, and 100 by the rule on line 21 [goal-ambiguous]
                   22 | (<= (goal ?who 0) (rival ?who ?other) (leads ?other))
                      | ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
                   22 | (<= (goal ?who 0) (rival ?who ?other) (leads ?other))
                      | ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ likeliest cause: \
                gives (goal ann 0); perhaps add the condition (not (leads ?who))
                   21 | (<= (goal ?who 100) (leads ?who))
                      | ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ possible cause: this rule gives 100
                   19 | (<= (leads ?who) (rival ?who ?other)
                      | ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ possible cause: gives (leads bob)
                    play   ann      bob
                       1.  (bid 1)  (bid 1)
                    final state: (offered ann 1) (offered bob 1)

                1 error.
                Games: 0 proved well-formed, 1 broken, 0 undecided.
                """);
    }

    @Test
    void theSummaryComesFirst() {
        String text = Reports.write(
                out -> new TextReport(out, false, false), Samples.read("tictactoe.kif"), 1, Reports::everything);

        assertThat(text)
                .containsSubsequence("5,478 reachable, 958 of them terminal", "termination", "holds", "No findings.");
    }

    @Test
    void escapeCodesAppearOnlyAsOurOwnColours() {
        String source = "(role r ; \u001B[2J";

        assertThat(lint(source, false)).doesNotContain("\u001B");
        assertThat(lint(source, true)).contains("\u001B[1;31merror").doesNotContain("\u001B[2J");
    }

    @Test
    void anEnormousLineIsCutAroundTheCaret() {
        assertThat(lint("(a b) ".repeat(5000) + "()", false).lines())
                .allMatch(line -> line.length() < 130)
                .anyMatch(line -> line.endsWith("^^"));
    }
}
