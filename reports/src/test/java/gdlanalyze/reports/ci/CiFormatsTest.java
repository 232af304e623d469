package gdlanalyze.reports.ci;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import gdlanalyze.analyses.lint.engine.LintRules;
import gdlanalyze.analyses.session.Section;
import gdlanalyze.reports.json.GitLab;
import gdlanalyze.reports.json.Sarif;
import gdlanalyze.reports.support.Reports;
import gdlanalyze.samples.Samples;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;

class CiFormatsTest {
    private static final String GAME = Samples.read("deadlock.kif") + "(<= terminal {odd}%<b>,:)\n";
    private static final UnaryOperator<String> PATH = "my games/a,b:"::concat;

    private static String write(Reports.Format format, String source) {
        return Reports.write(format, source, 1, analysis -> analysis.report(Set.of(Section.FINDINGS)));
    }

    @Test
    void sarifFitsItsSchemaAndHasWhatGitHubNeeds() throws IOException {
        JsonNode report = new ObjectMapper().readTree(write(out -> new Sarif(out, "1.0", PATH), GAME));
        assertThat(SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                        .getSchema(getClass().getResourceAsStream("/schema/sarif-schema-2.1.0.json"))
                        .validate(report))
                .isEmpty();
        assertThat(report.at("/runs/0/tool/driver/rules"))
                .hasSize(LintRules.names().size())
                .allMatch(rule -> rule.at("/fullDescription/text").asText().length() < 1024 && rule.has("help"));
        assertThat(report.at("/runs/0/results")).isNotEmpty().allSatisfy(result -> {
            assertThat(result.at("/locations/0/physicalLocation/region").fieldNames())
                    .toIterable()
                    .containsExactly("startLine", "startColumn", "endLine", "endColumn");
            assertThat(result.at("/locations/0/physicalLocation/artifactLocation/uri")
                            .asText())
                    .isEqualTo("my%20games/a%2Cb%3Agame.kif");
            assertThat(result.get("partialFingerprints")).hasSize(1);
        });
        assertThat(report.at("/runs/0/results/0/codeFlows/0/threadFlows/0/locations"))
                .hasSize(3);
        assertThat(report.toString()).contains("'{{odd}}%<b>,:'");
    }

    @Test
    void annotationsAreEscapedAndErrorsComeFirst() {
        List<String> lines =
                write(out -> new GitHub(out, PATH), "(odd 1)\n" + GAME).lines().toList();
        assertThat(lines.get(0))
                .startsWith("::error file=my games/a%2Cb%3Agame.kif,line=21,endLine=21,col=1,")
                .contains("%0A1. (go 3) wait");
        assertThat(lines)
                .anyMatch(line -> line.contains("'{odd}%25<b>,:'"))
                .last()
                .asString()
                .startsWith("gdl-analyze: errors: 1,");
    }

    @Test
    void gitLabFingerprintsAreUniqueAndSurviveLinesMoving() throws IOException {
        List<String> prints = new ObjectMapper()
                .readTree(write(out -> new GitLab(out, PATH), GAME))
                .findValuesAsText("fingerprint");
        assertThat(prints)
                .hasSizeGreaterThan(2)
                .doesNotHaveDuplicates()
                .isEqualTo(new ObjectMapper()
                        .readTree(write(out -> new GitLab(out, PATH), "; new\n\n" + GAME))
                        .findValuesAsText("fingerprint"));
        assertThat(write(out -> new GitLab(out, PATH), Samples.read("heaps.kif")))
                .isEqualTo("[]\n");
    }

    @Test
    void junitIsWellFormedAndCountsItsFailures() throws Exception {
        Document xml = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(write(JUnitXml::new, GAME).getBytes(StandardCharsets.UTF_8)));
        assertThat(xml.getElementsByTagName("testsuite")
                        .item(0)
                        .getAttributes()
                        .getNamedItem("failures")
                        .getNodeValue())
                .isNotEqualTo("0")
                .isEqualTo(String.valueOf(xml.getElementsByTagName("failure").getLength()));
        assertThat(xml.getDocumentElement().getTextContent()).contains("{odd}%<b>,:");
    }
}
