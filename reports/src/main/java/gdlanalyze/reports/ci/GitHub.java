package gdlanalyze.reports.ci;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.datalog.gdl.Severity;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.reports.api.ReportWriter;
import gdlanalyze.reports.api.Totals;
import gdlanalyze.reports.api.Wording;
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
    private final List<String> failures = new ArrayList<>();
    private final List<String> undecided = new ArrayList<>();
    private final Totals totals = new Totals();

    /** {@code relative} gives a path from the root of the repository. */
    public GitHub(Writer out, UnaryOperator<String> relative) {
        this.out = out;
        this.relative = relative;
    }

    @Override
    public void add(GameReport game) {
        for (Finding finding : game.findings()) {
            Span span = game.place(finding).span();
            String columns =
                    span.line() == span.endLine() ? ",col=" + span.column() + ",endColumn=" + span.endColumn() : "";
            lines.computeIfAbsent(finding.diagnostic().severity(), unused -> new ArrayList<>())
                    .add(annotation(
                            finding.diagnostic().severity(),
                            game.place(finding).path(),
                            ",line=" + span.line() + ",endLine=" + span.endLine() + columns,
                            finding.check().id(),
                            describe(finding, game)));
        }
        Wording.answer(game)
                .ifPresent(answer -> undecided.add(annotation(Severity.NOTE, game.path(), "", Wording.ANSWER, answer)));
        Wording.undecided(game)
                .ifPresent(what -> undecided.add(annotation(Severity.NOTE, game.path(), "", Wording.UNDECIDED, what)));
        totals.add(game);
    }

    @Override
    public void addFailure(String path, String message) {
        failures.add(annotation(Severity.ERROR, path, "", Wording.FAILED, message));
        totals.addFailure();
    }

    private String annotation(Severity severity, String path, String place, String title, String message) {
        return "::" + (severity == Severity.NOTE ? "notice" : severity.id())
                + " file=" + escape(relative.apply(path)).replace(":", "%3A").replace(",", "%2C") + place + ",title="
                + title + "::"
                + escape(message.length() > MAX_MESSAGE ? message.substring(0, MAX_MESSAGE) + "..." : message) + "\n";
    }

    @Override
    public void finish() throws IOException {
        out.write(String.join("", failures));
        for (Severity severity : Severity.values()) {
            out.write(severity == Severity.NOTE ? String.join("", undecided) : "");
            out.write(String.join("", lines.getOrDefault(severity, List.of())));
        }
        out.write(totals.sentence()
                .map(sentence -> "gdl-analyze: " + sentence + "\n")
                .orElse(""));
        out.write(Arrays.stream(Severity.values())
                .map(severity -> severity.id() + "s: "
                        + lines.getOrDefault(severity, List.of()).size())
                .collect(Collectors.joining(", ", "gdl-analyze: ", "\n")));
        out.flush();
    }

    /** The message, its causes, and then a line for each move of its play. */
    static String describe(Finding finding, GameReport game) {
        List<List<Struct>> moves =
                finding.witness().map(witness -> witness.play().moves()).orElse(List.of());
        return finding.diagnostic().message()
                + IntStream.range(0, finding.causes().size())
                        .mapToObj(rank ->
                                "\nline " + finding.causes().get(rank).span().line() + " of " + game.path() + ", "
                                        + Wording.cause(finding, rank))
                        .collect(Collectors.joining())
                + IntStream.range(0, moves.size())
                        .mapToObj(step -> "\n" + (step + 1) + ". "
                                + moves.get(step).stream()
                                        .filter(move -> !game.spelling().isIdle(move))
                                        .map(game.spelling()::of)
                                        .collect(Collectors.joining(" ")))
                        .collect(Collectors.joining());
    }

    private static String escape(String text) {
        return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A");
    }
}
