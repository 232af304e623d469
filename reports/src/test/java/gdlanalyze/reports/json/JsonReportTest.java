package gdlanalyze.reports.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import gdlanalyze.analyses.infer.query.Query;
import gdlanalyze.analyses.model.machine.IllegalPlay;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.session.Analysis;
import gdlanalyze.analyses.session.ChangeAnalysis;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.Questions;
import gdlanalyze.analyses.session.Section;
import gdlanalyze.analyses.session.SpecFile;
import gdlanalyze.datalog.gdl.validate.Goal;
import gdlanalyze.reports.support.Reports;
import gdlanalyze.samples.Samples;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonReportTest {
    private static final Schema SCHEMA = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
            .getSchema(JsonReport.class.getResourceAsStream("report.schema.json"));

    private static JsonNode validGame(String source, double effort, Function<Analysis, GameReport> job)
            throws IOException {
        JsonNode report = new ObjectMapper().readTree(Reports.write(JsonReport::new, source, effort, job));
        assertThat(SCHEMA.validate(report)).isEmpty();
        return report.at("/games/0");
    }

    @ParameterizedTest
    @MethodSource("gdlanalyze.samples.Samples#games")
    void theReportOnEachSampleFitsTheSchema(String name) throws IOException {
        assertThat(validGame(Samples.read(name), 1, Reports::everything)
                        .at("/stateSpace/complete")
                        .asBoolean())
                .isTrue();
    }

    @Test
    void unfinishedAndInvalidGamesFitTheSchema() throws IOException {
        assertThat(validGame(Samples.read("tictactoe.kif"), 1e-6, Reports::everything)
                        .at("/grounding/reason")
                        .asText())
                .contains("budget");
        assertThat(validGame("(role", 1, Reports::everything)
                        .at("/findings/0/rule")
                        .asText())
                .isEqualTo("syntax-error");
    }

    @Test
    void claimsAndComparisonsFitTheSchema() throws IOException {
        String game = Samples.read("penalties.kif");
        SpecFile spec = new SpecFile(
                "game.spec", "(<= (never a) beaten) (<= (sometimes b) beaten) (expect c (play (shoot left)))");
        assertThat(validGame(
                                game,
                                1,
                                analysis -> analysis.with(Optional.of(spec)).report(Set.of(Section.PROPERTIES)))
                        .get("claims")
                        .findValuesAsText("verdict"))
                .containsExactly("violated", "holds", "unknown");
        List<String> verdicts = new ArrayList<>();
        for (String old : List.of(game, game.replace("(succ 2 3)", ""), "(role")) {
            verdicts.add(validGame(
                            game,
                            1,
                            analysis -> new ChangeAnalysis(analysis.other("old.kif", old), analysis).report(Set.of()))
                    .at("/comparison/verdict")
                    .asText());
        }
        assertThat(verdicts).containsExactly("same", "different", "unknown");
    }

    @Test
    void theSchemaRefusesAnUnknownVerdictWithoutAReason() throws IOException {
        String report = Reports.write(JsonReport::new, Samples.read("heaps.kif"), 1, Reports::everything);

        assertThat(SCHEMA.validate(new ObjectMapper().readTree(report.replace("\"holds\"", "\"unknown\""))))
                .isNotEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(legal ?r ?m)",
                "(legal north (go 6))",
                "(not (legal north ?m)) (legal south ?m) (not (free 2))",
                "(legal north fly)"
            })
    void answersAndFailuresFitTheSchema(String goal) throws IOException {
        Query query = new Query(Goal.read(goal), Play.of(List.of()), List.of(), true);

        assertThat(validGame(Samples.read("deadlock.kif"), 1, analysis -> new Questions(analysis).query(query))
                        .has("answers"))
                .isTrue();
    }

    @Test
    void aWitnessCanBeReplayed() throws IOException {
        String source = Samples.read("deadlock.kif");
        Play witness = PlayFile.parse(validGame(source, 1, Reports::everything)
                .at("/findings/0/witness")
                .toString());

        JsonNode replay = validGame(source, 1, analysis -> new Questions(analysis).replay(witness))
                .get("replay");

        assertThat(replay).hasSize(3);
        assertThat(replay.at("/2/legal")).hasToString("{\"north\":[],\"south\":[\"wait\"]}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "[]",
                "{}",
                "{\"moves\": [\"a\"]}",
                "{\"moves\": [[\"(a\"]]}",
                "{\"moves\": [[\"?x\"]]}",
                "{\"moves\": [["
            })
    void aBadPlayFileIsRefusedWithItsLine(String text) {
        assertThatThrownBy(() -> PlayFile.parse(text))
                .isInstanceOf(IllegalPlay.class)
                .hasMessageStartingWith("line 1: ");
    }
}
