package gdlanalyze.reports.html;

import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.SpecReport;
import gdlanalyze.datalog.gdl.SourceText;
import gdlanalyze.datalog.lang.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Shows the lines of a game and its spec, with just the spans of the findings marked. Lines are counted through both files. */
final class SourceView {
    private static final int MAX_LINES = 5000;
    private static final int EXCERPT_LINES = 8;
    private static final int EXCERPT_COLUMNS = 400;

    /** A span to mark with a style, and the words that lead back from it to a finding. */
    record Mark(Span span, String style, String note, String target) {}

    private final String id;
    private final SourceText game;
    private final Optional<SourceText> spec;
    private final int linesBeforeSpec;
    private final String specName;

    SourceView(GameReport report, String id) {
        this.id = id;
        this.specName = report.spec().filter(SpecReport::isGoal).isPresent() ? "goal" : "spec";
        this.game = new SourceText(report.source());
        this.spec = report.spec().map(found -> new SourceText(found.file().source()));
        this.linesBeforeSpec = report.spec().map(SpecReport::linesBefore).orElse(Integer.MAX_VALUE);
    }

    Html link(Span span) {
        String words = "line " + own(span.line()) + (span.line() > linesBeforeSpec ? " of the " + specName : "");
        return own(span.line()) > MAX_LINES
                ? Html.of("span", words)
                : Html.of("a href=\"#" + id + "-" + span.line() + "\"", words);
    }

    /** The first lines of one span. */
    Html excerpt(Mark mark) {
        return mark.span().equals(Span.START)
                ? Html.NOTHING
                : Html.of(
                        "div class=\"source\"",
                        firstLines(mark.span()).mapToObj(line -> excerpt(line, mark.span(), List.of(mark))));
    }

    /** The first lines of each of some spans. */
    Html lines(List<Span> spans) {
        Set<Integer> shown = new HashSet<>();
        return Html.of(
                "div class=\"source\"",
                spans.stream()
                        .flatMap(span ->
                                firstLines(span).filter(shown::add).mapToObj(line -> excerpt(line, span, List.of()))));
    }

    Html wholeGame(List<Mark> marks) {
        return whole(0, Math.min(game.lines(), linesBeforeSpec), marks);
    }

    Optional<Html> wholeSpec(List<Mark> marks) {
        return spec.map(text -> whole(linesBeforeSpec, text.lines(), marks));
    }

    private Html whole(int before, int lines, List<Mark> marks) {
        int last = before + Math.min(MAX_LINES, lines);
        Map<Integer, List<Mark>> byLine = new HashMap<>();
        marks.forEach(mark -> IntStream.rangeClosed(
                        mark.span().line(), Math.min(last, mark.span().endLine()))
                .forEach(line -> byLine.computeIfAbsent(line, unused -> new ArrayList<>())
                        .add(mark)));
        return Html.of(
                "div class=\"source whole\"",
                IntStream.rangeClosed(before + 1, last).mapToObj(line -> {
                    List<Mark> here = byLine.getOrDefault(line, List.of());
                    return Html.of(
                            "div id=\"" + id + "-" + line + "\"",
                            Html.of("i", own(line)),
                            code(line, 0, Integer.MAX_VALUE, here),
                            here.stream()
                                    .filter(mark -> mark.span().endLine() == line)
                                    .map(mark -> Html.of(
                                            "small class=\"" + mark.style() + "\"",
                                            mark.note() + " ",
                                            Html.of("a href=\"#" + mark.target() + "\"", "Back to the finding"))));
                }),
                lines > MAX_LINES ? "and " + (lines - MAX_LINES) + " more lines" : "");
    }

    private static IntStream firstLines(Span span) {
        return IntStream.rangeClosed(span.line(), span.endLine()).limit(EXCERPT_LINES);
    }

    /** Some files are one enormous line. */
    private Html excerpt(int line, Span span, List<Mark> marks) {
        int from = line == span.line() && span.column() > EXCERPT_COLUMNS / 2 ? span.column() - 1 : 0;
        return Html.of("div", Html.of("i", own(line)), code(line, from, from + EXCERPT_COLUMNS, marks));
    }

    private Html code(int line, int from, int limit, List<Mark> marks) {
        int[] text = (line > linesBeforeSpec ? spec.orElseThrow() : game)
                .line(own(line))
                .codePoints()
                .toArray();
        int to = Math.min(limit, text.length);
        int[] cuts = IntStream.concat(
                        IntStream.of(from, to),
                        marks.stream()
                                .flatMapToInt(mark -> IntStream.of(
                                        mark.span().column() - 1, mark.span().endColumn() - 1)))
                .filter(cut -> cut >= from && cut <= to)
                .distinct()
                .sorted()
                .toArray();
        return Html.of(
                "code",
                from > 0 ? "…" : "",
                IntStream.range(1, cuts.length).mapToObj(at -> {
                    Span part = new Span(line, cuts[at - 1] + 1, line, cuts[at] + 1);
                    String words = new String(text, cuts[at - 1], cuts[at] - cuts[at - 1]);
                    String styles = marks.stream()
                            .filter(mark -> mark.span().contains(part))
                            .map(Mark::style)
                            .distinct()
                            .collect(Collectors.joining(" "));
                    return styles.isEmpty() ? words : Html.of("mark class=\"" + styles + "\"", words);
                }),
                to < text.length ? "…" : "");
    }

    private int own(int line) {
        return line > linesBeforeSpec ? line - linesBeforeSpec : line;
    }
}
