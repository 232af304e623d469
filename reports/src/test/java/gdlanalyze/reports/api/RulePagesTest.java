package gdlanalyze.reports.api;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.analyses.session.Analysis;
import gdlanalyze.analyses.session.Section;
import gdlanalyze.analyses.session.Settings;
import gdlanalyze.analyses.session.SpecFile;
import gdlanalyze.datalog.gdl.Check;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the example and the repair on each rule's page. A fragment is added to a small sound game. */
class RulePagesTest {
    private static final String WALK =
            "(role walker) (init (at 1)) (succ 1 2) (succ 2 3) (legal walker step) (goal walker 100) "
                    + "(<= (next (at ?b)) (true (at ?a)) (succ ?a ?b)) (<= terminal (true (at 3)) (role walker))\n";

    private static List<Finding> findings(String example, Check check) {
        boolean isSpec = check.id().endsWith("-claim");
        try (Workers workers = new Workers(1)) {
            return new Analysis(
                            "",
                            isSpec ? WALK : example.matches("(?s)\\(?role.*") ? example : WALK + example,
                            Settings.defaults(),
                            workers,
                            stage -> {})
                    .with(Optional.of(new SpecFile("", example)).filter(spec -> isSpec))
                    .report(Set.of(Section.FINDINGS))
                    .findings();
        }
    }

    @ParameterizedTest
    @MethodSource("gdlanalyze.analyses.lint.engine.LintRules#names")
    void theExampleIsFlaggedAndTheRepairIsNot(Check check) {
        String page = RulePages.page(check);
        List<String> examples = Pattern.compile("(?s)```\\w+\n(.*?)```")
                .matcher(page)
                .results()
                .map(block -> block.group(1))
                .toList();
        assertThat(page).startsWith("# " + check.id() + "\n");
        assertThat(findings(examples.get(0), check)).map(Finding::check).contains(check);
        assertThat(findings(examples.get(1), check))
                .noneMatch(finding -> finding.check().equals(check) || finding.isFatal());
    }
}
