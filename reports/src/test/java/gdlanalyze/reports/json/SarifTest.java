package gdlanalyze.reports.json;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import gdlanalyze.analyses.session.Section;
import gdlanalyze.reports.support.Reports;
import java.io.IOException;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SarifTest {
    // An error with a play of twelve moves, after some warnings.
    private static final String GAME =
            "(spare 1) (extra 1) (other 1) (role r) (goal r 100) (init (at 0)) (<= terminal (true (at 12)) (true (at 0)))"
                    + "(<= (legal r go) (true (at ?n)) (succ ?n ?m)) (<= (next (at ?m)) (true (at ?n)) (succ ?n ?m))"
                    + IntStream.range(0, 12)
                            .mapToObj(n -> "(succ " + n + " " + (n + 1) + ")")
                            .collect(Collectors.joining());

    private static JsonNode run(Sarif.Limits limits) throws IOException {
        return new ObjectMapper()
                .readTree(Reports.write(
                        out -> new Sarif(out, "1.0", path -> path, limits),
                        GAME,
                        1,
                        analysis -> analysis.report(Set.of(Section.FINDINGS))))
                .at("/runs/0");
    }

    @Test
    void theGravestResultsAreKeptAndTheRestAreCounted() throws IOException {
        JsonNode run = run(new Sarif.Limits(2, 8, Integer.MAX_VALUE));
        assertThat(run.get("results"))
                .map(result -> result.get("level").asText())
                .containsExactly("error", "warning");
        assertThat(run.at("/results/0/codeFlows/0/threadFlows/0/locations"))
                .hasSize(8)
                .anyMatch(step -> step.toString().contains("moves 7 to 12 are left out"));
        assertThat(run.at("/invocations/0/toolExecutionNotifications/0/message/text")
                        .asText())
                .containsPattern("leaves out \\d of \\d results");
    }

    @Test
    void aLogThatIsTooLargeLosesResults() throws IOException {
        JsonNode run = run(new Sarif.Limits(5000, 1000, 100));
        assertThat(run.get("results")).isEmpty();
        assertThat(run.get("invocations").toString()).contains("errors: 1");
    }
}
