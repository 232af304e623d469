package gdlanalyze.reports.html;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.Chunk;
import com.github.difflib.patch.DeltaType;
import gdlanalyze.analyses.infer.query.Cause;
import gdlanalyze.analyses.session.Change;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.datalog.gdl.SourceText;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Two versions of a game next to each other: the lines that differ, the rules that lead to the difference in play, and some around them. */
final class SideBySide {
    private static final int CONTEXT = 3;
    private static final int MAX_ROWS = 2000;

    /** The number of a line in each version, or 0 where one has none. */
    private record Pair(int old, int now, boolean differs) {}

    private record Version(SourceText text, List<Cause> blamed, String tag) {
        List<String> lines() {
            return IntStream.rangeClosed(1, text.lines()).mapToObj(text::line).toList();
        }

        boolean blames(int line) {
            return blamed.stream()
                    .anyMatch(cause ->
                            cause.span().line() <= line && line <= cause.span().endLine());
        }

        Stream<Html> cells(int line, boolean differs) {
            return Stream.of(
                    Html.of("th", line == 0 ? "" : line),
                    Html.of(
                            blames(line) ? "td class=\"blamed\"" : "td",
                            line == 0 ? Html.NOTHING : Html.of(differs ? tag : "span", text.line(line))));
        }
    }

    private SideBySide() {}

    static Html of(GameReport game, Change change, String oldSource) {
        Version old = new Version(new SourceText(oldSource), change.oldRules(), "del");
        Version now = new Version(new SourceText(game.source()), change.newRules(), "ins");
        List<Pair> pairs = align(old.lines(), now.lines());
        BitSet shown = new BitSet();
        for (int at = 0; at < pairs.size(); at++) {
            Pair pair = pairs.get(at);
            if (pair.differs() || old.blames(pair.old()) || now.blames(pair.now())) {
                shown.set(Math.max(0, at - CONTEXT), Math.min(pairs.size(), at + CONTEXT + 1));
            }
        }
        if (shown.isEmpty()) {
            return Html.of("p class=\"dim\"", "The two files have the same lines.");
        }
        return Html.of(
                "table class=\"versions\"",
                Html.of(
                        "colgroup",
                        Stream.of("number", "", "number", "").map(style -> Html.single("col class=\"" + style + "\""))),
                Html.of(
                        "thead",
                        Html.of(
                                "tr",
                                Html.of("th colspan=\"2\"", "Old: " + change.oldPath()),
                                Html.of("th colspan=\"2\"", "New: " + game.path()))),
                Html.of(
                        "tbody",
                        shown.stream()
                                .limit(MAX_ROWS)
                                .mapToObj(at -> Html.of(
                                        at > 0 && !shown.get(at - 1) ? "tr class=\"skip\"" : "tr",
                                        old.cells(
                                                pairs.get(at).old(),
                                                pairs.get(at).differs()),
                                        now.cells(
                                                pairs.get(at).now(),
                                                pairs.get(at).differs()))),
                        shown.cardinality() > MAX_ROWS
                                ? Html.of(
                                        "tr",
                                        Html.of(
                                                "td colspan=\"4\"",
                                                "and " + (shown.cardinality() - MAX_ROWS) + " more lines"))
                                : Html.NOTHING));
    }

    private static List<Pair> align(List<String> old, List<String> now) {
        List<Pair> pairs = new ArrayList<>();
        for (AbstractDelta<String> delta : DiffUtils.diff(old, now, true).getDeltas()) {
            Chunk<String> left = delta.getSource();
            Chunk<String> right = delta.getTarget();
            for (int at = 1; at <= Math.max(left.size(), right.size()); at++) {
                pairs.add(new Pair(
                        at > left.size() ? 0 : left.getPosition() + at,
                        at > right.size() ? 0 : right.getPosition() + at,
                        delta.getType() != DeltaType.EQUAL));
            }
        }
        return pairs;
    }
}
