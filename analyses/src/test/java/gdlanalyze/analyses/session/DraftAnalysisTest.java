package gdlanalyze.analyses.session;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.support.Games;
import gdlanalyze.datalog.gdl.SourceText;
import gdlanalyze.samples.Samples;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DraftAnalysisTest {
    private static final String START = "(role r) (init on) (legal r go) (goal r 100) (<= terminal (true on))\n";

    private static List<String> rules(String text) {
        return new DraftAnalysis(Games.analysis("draft", text))
                .findings().findings().stream()
                        .map(finding -> finding.check().id())
                        .toList();
    }

    @Test
    void aNameThatABrokenRuleMayDefineIsNotCalledUndefined() {
        assertThat(rules(START + "(<= (goal r 0) won)\n(<= won (true")).containsExactly("syntax-error");
        assertThat(rules(START + "(<= (goal r 0) wno)\n(<= won (true"))
                .containsExactly("undefined-relation", "syntax-error");
    }

    @Test
    void theConditionsOfAnOpenRuleAreNotTakenForFacts() {
        assertThat(rules(START + "(<= (two ?x ?y)\n(true (at ?x))\n(true (at ?y))"))
                .containsExactly("syntax-error");
    }

    @Test
    void aRuleThatIsClosedTooEarlyBringsNoOtherFinding() {
        assertThat(rules(START + "(<= (next (at ?x)) (true on)) (role ?x))")).containsExactly("syntax-error");
    }

    /** Wherever typing stops in a sound game, only the rule that is cut may have a finding while there is a syntax error. */
    @ParameterizedTest
    @ValueSource(strings = {"tictactoe.kif", "climbers.hrf"})
    void aCutRuleNeverBringsAFindingOnAnother(String sample) {
        String whole = Samples.read(sample);
        Random random = new Random(1);
        int broken = 0;
        for (int round = 0; round < 60; round++) {
            int cut = random.nextInt(whole.length());
            String text = whole.substring(0, cut) + whole.substring(whole.indexOf('\n', cut));
            int line = new SourceText(text.substring(0, cut)).lines();
            DraftAnalysis draft = new DraftAnalysis(Games.analysis("draft", text));
            if (!draft.analysis().loaded().isWhole()) {
                broken++;
                assertThat(draft.findings().findings())
                        .as(text)
                        .isNotEmpty()
                        .allSatisfy(finding ->
                                assertThat(finding.diagnostic().span().line()).isBetween(line - 4, line + 4));
            }
        }
        assertThat(broken).isGreaterThan(10);
    }
}
