package gdlanalyze.reports.ci;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Severity;
import gdlanalyze.reports.api.Markup;
import gdlanalyze.reports.api.ReportWriter;
import gdlanalyze.reports.api.Wording;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Writes a test suite for each game. Each error and warning is a failed case, what is undecided is a skipped one, and a game with neither has one that passed. */
public final class JUnitXml implements ReportWriter {
    private final Writer out;

    public JUnitXml(Writer out) throws IOException {
        this.out = out;
        out.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"gdl-analyze\">\n");
    }

    @Override
    public void add(GameReport game) throws IOException {
        List<Finding> failures = game.findings().stream()
                .filter(finding -> finding.diagnostic().severity() != Severity.NOTE)
                .toList();
        String path = Markup.escape(game.path());
        Optional<String> undecided = Wording.undecided(game);
        int open = undecided.isPresent() ? 1 : 0;
        out.write("  <testsuite name=\"" + path + "\" tests=\"" + Math.max(1, failures.size() + open) + "\" failures=\""
                + failures.size() + "\" errors=\"0\"" + (open > 0 ? " skipped=\"1\"" : "") + ">\n");
        for (Finding finding : failures) {
            Diagnostic diagnostic = finding.diagnostic();
            out.write("    <testcase classname=\"" + path + "\" name=\"" + place(finding) + "\" file=\"" + path
                    + "\" line=\"" + diagnostic.span().line() + "\">\n      <failure type=\""
                    + diagnostic.severity().id() + "\" message=\"" + Markup.escape(diagnostic.message()) + "\">"
                    + Markup.escape(GitHub.describe(finding)) + "</failure>\n    </testcase>\n");
        }
        if (undecided.isPresent()) {
            out.write(testCase(path, Wording.UNDECIDED, "skipped", undecided.get()));
        } else if (failures.isEmpty()) {
            out.write("    <testcase classname=\"" + path + "\" name=\"lint\"/>\n");
        }
        String notes = game.findings().stream()
                .filter(finding -> finding.diagnostic().severity() == Severity.NOTE)
                .map(finding -> place(finding) + ": "
                        + Markup.escape(finding.diagnostic().message()) + "\n")
                .collect(Collectors.joining());
        out.write((notes.isEmpty() ? "" : "    <system-out>" + notes + "</system-out>\n") + "  </testsuite>\n");
    }

    @Override
    public void addFailure(String file, String message) throws IOException {
        String path = Markup.escape(file);
        out.write("  <testsuite name=\"" + path + "\" tests=\"1\" failures=\"0\" errors=\"1\">\n"
                + testCase(path, Wording.FAILED, "error", message) + "  </testsuite>\n");
    }

    private static String testCase(String escapedPath, String name, String outcome, String message) {
        return "    <testcase classname=\"" + escapedPath + "\" name=\"" + name + "\">\n      <" + outcome
                + " message=\"" + Markup.escape(message) + "\"/>\n    </testcase>\n";
    }

    @Override
    public void finish() throws IOException {
        out.write("</testsuites>\n");
        out.flush();
    }

    private static String place(Finding finding) {
        return finding.check().id() + " at " + finding.diagnostic().span().line() + ":"
                + finding.diagnostic().span().column();
    }
}
