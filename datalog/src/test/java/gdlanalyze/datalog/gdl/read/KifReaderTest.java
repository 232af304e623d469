package gdlanalyze.datalog.gdl.read;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Span;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KifReaderTest {
    private static List<String> problems(String text) {
        return KifReader.read(text).problems().stream()
                .map(p -> p.span().line() + ":" + p.span().column() + " " + p.message())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r", "\f\n"})
    void countsLinesWhateverEndsThem(String end) {
        RuleSheet sheet = KifReader.read("\uFEFF(a) ; (comment" + end + "  (<= b" + end + "c)")
                .sheet();

        assertThat(sheet.rules())
                .extracting(SourceRule::span)
                .containsExactly(new Span(1, 1, 1, 4), new Span(2, 3, 3, 3));
    }

    @Test
    void ignoresCaseButKeepsTheSpelling() {
        RuleSheet sheet =
                KifReader.read("(CellHolds Red ?X) (cellholds RED ?x)").sheet();

        assertThat(sheet.rules().get(0).head())
                .isEqualTo(sheet.rules().get(1).head())
                .hasToString("(cellholds red ?x)");
        assertThat(sheet.spell(sheet.rules().get(1).head())).isEqualTo("(CellHolds Red ?X)");
    }

    @Test
    void readsOddButClearForms() {
        Reading result = KifReader.read("(<= (p)) (++ -1 (q)) (< a.b <=>)");

        assertThat(result.problems()).isEmpty();
        assertThat(result.sheet().rules())
                .extracting(rule -> rule.head().toString())
                .containsExactly("p", "(++ -1 q)", "(< a.b <=>)");
    }

    @Test
    void pointsAtEachFormThatLostABracketAndReadsTheRest() {
        String text = """
                (init (cell 1)
                (init (cell 2))
                (<= a
                    (not (b
                (<= c d))
                """;

        assertThat(problems(text))
                .containsExactly(
                        "1:1 this fact is never closed: a ')' is missing by the end of line 1",
                        "3:1 this rule is never closed: 3 ')' are missing by the end of line 4",
                        "5:9 this ')' closes nothing; the rule before it may have been closed too early");
        assertThat(KifReader.read(text).sheet().rules()).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "()",
                "(<=)",
                "(=> terminal a)",
                "(:- a b)",
                "?x",
                "(<= a ?x)",
                "(a (?f b))",
                "((a b) c)",
                "(not a)",
                "(<= a (not b c))",
                "(<= a (distinct b))",
                "a\0b"
            })
    void refusesWhatHasNoMeaning(String text) {
        assertThat(problems(text)).hasSize(1);
    }

    @Test
    void refusesVeryDeepNestingWithoutOverflowingTheStack() {
        assertThat(problems("(a ".repeat(100_000) + ")".repeat(100_000)))
                .singleElement()
                .asString()
                .contains("the limit is 500");
    }
}
