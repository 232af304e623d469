package gdlanalyze.analyses.lint.engine;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.samples.RandomGames;
import gdlanalyze.samples.Samples;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class FixerTest {
    private static String fixed(String text) {
        return Fixer.fix(text, Optional.empty(), findings -> findings).text();
    }

    @Test
    void repairsKeepCommentsLayoutAndLineEnds() {
        String before =
                "(role Ann) ; who\r\n(<= (far 1))\r\n(far 1)\r\n(<= (terminal)\r\n  (not (far ?x)) ; test\r\n  (true (at ?x))\r\n  (true (at ?x)))\r\n(goal Ann 1) (legal ann(go))\r\n";
        assertThat(fixed(before))
                .isEqualTo(
                        "(role Ann) ; who\r\n(far 1)\r\n(<= terminal\r\n  (true (at ?x)) ; test\r\n  (not (far ?x)))\r\n(goal Ann 1) (legal Ann go)\r\n");
    }

    @Test
    void aDuplicateWithACommentInsideStays() {
        String text = "(role a) (<= p (q 1))\n(<= p ; again\n (q 1))";
        assertThat(fixed(text)).isEqualTo(text);
    }

    @Test
    void repairsSettleAndKeepTheMeaningOfRandomGames() {
        for (int seed = 0; seed < 15; seed++) {
            String text = RandomGames.generate(seed)
                    .replace("(true flag)", "(true (Flag))")
                    .replace("(place ?x) (not", "(not (link ?x ?x)) (place ?x) (place ?x) (not");
            String after = fixed(text);
            assertThat(fixed(after)).isEqualTo(after);
            RuleMachine original = Games.rules(text);
            RuleMachine repaired = Games.rules(after);
            assertThat(Games.states(repaired))
                    .map(repaired::inspect)
                    .isEqualTo(Games.states(original).stream()
                            .map(original::inspect)
                            .toList());
        }
    }

    @Test
    void aRuleWithASuppressionIsNotRemovedFromUnderIt() {
        String text =
                Samples.read("heaps.kif") + "(spare 1)\n; gdl-analyze: ignore unused-relation\n(spare 1)\n(extra 2)\n";
        assertThat(fixed(text)).isEqualTo(text);
    }
}
