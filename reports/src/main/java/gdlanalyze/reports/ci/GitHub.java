package gdlanalyze.reports.ci;

import gdlanalyze.analyses.facade.GameReport;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.datalog.gdl.Severity;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.reports.api.ReportWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes the findings as GitHub Actions annotations. It shows only the first few of each level, so errors come first, and totals last. */
public final class GitHub implements ReportWriter {
    private static final int MAX_MESSAGE = 3500;

    private final Writer out;
    private final UnaryOperator<String> relative;
    private final Map<Severity, List<String>> lines = new EnumMap<>(Severity.class);

    /** {@code relative} gives a path from the root of the repository. */
    public GitHub(Writer out, UnaryOperator<String> relative) {
        this.out = out;
        this.relative = relative;
    }

    @Override
    public void add(GameReport game) {
        for (Finding finding : game.findings()) {
            Severity severity = finding.diagnostic().severity();
            Span span = finding.diagnostic().span();
            String columns =
                    span.line() == span.endLine() ? ",col=" + span.column() + ",endColumn=" + span.endColumn() : "";
            String message = describe(finding);
            lines.computeIfAbsent(severity, unused -> new ArrayList<>())
                    .add("::" + (severity == Severity.NOTE ? "notice" : severity.id())
                            + " file="
                            + escape(relative.apply(game.path()))
                                    .replace(":", "%3A")
                                    .replace(",", "%2C") + ",line=" + span.line() + ",endLine=" + span.endLine()
                            + columns
                            + ",title=" + finding.check().id() + "::"
                            + escape(
                                    message.length() > MAX_MESSAGE
                                            ? message.substring(0, MAX_MESSAGE) + "..."
                                            : message)
                            + "\n");
        }
    }

    @Override
    public void finish() throws IOException {
        for (List<String> ofSeverity : lines.values()) {
            out.write(String.join("", ofSeverity));
        }
        out.write(Arrays.stream(Severity.values())
                .map(severity -> severity.id() + "s: "
                        + lines.getOrDefault(severity, List.of()).size())
                .collect(Collectors.joining(", ", "gdl-analyze: ", "\n")));
        out.flush();
    }

    /** The message, and then a line for each move of its play. */
    static String describe(Finding finding) {
        List<List<Struct>> moves =
                finding.witness().map(witness -> witness.play().moves()).orElse(List.of());
        return finding.diagnostic().message()
                + IntStream.range(0, moves.size())
                        .mapToObj(step -> "\n" + (step + 1) + ". "
                                + moves.get(step).stream().map(Struct::toString).collect(Collectors.joining(" ")))
                        .collect(Collectors.joining());
    }

    private static String escape(String text) {
        return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A");
    }
}
