package gdlanalyze.reports.html;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.reports.api.RepairText;
import gdlanalyze.reports.api.ShownPlay;
import gdlanalyze.reports.api.Wording;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Each finding with its source line, its causes and its play, and the repairs. */
record FindingsView(GameReport game, SourceView source, PlayView plays, String id) {
    Stream<Html> errors() {
        return numbers()
                .filter(at -> game.findings().get(at).diagnostic().isError())
                .mapToObj(this::finding);
    }

    Stream<Html> others() {
        return numbers()
                .filter(at -> !game.findings().get(at).diagnostic().isError())
                .mapToObj(this::finding);
    }

    /** Every place that a finding links to, so that a reader can come back from it. */
    List<SourceView.Mark> marks() {
        return numbers()
                .boxed()
                .flatMap(at -> Stream.concat(
                        Stream.of(mark(at)),
                        Wording.places(game.findings().get(at)).stream()
                                .map(place -> new SourceView.Mark(
                                        place.span(),
                                        "related",
                                        game.findings().get(at).check().id() + ", " + place.message() + ".",
                                        anchor(at)))))
                .toList();
    }

    Stream<Html> repairs() {
        return game.repairs().stream()
                .filter(repairs -> !repairs.found().isEmpty())
                .map(repairs -> new RepairText(game, repairs))
                .map(text -> Html.of(
                        "ol class=\"repairs\" id=\"" + id + "-repairs\"",
                        text.repairs().found().stream()
                                .map(repair -> Html.of(
                                        "li",
                                        Html.of("p", repair.description()),
                                        text.edits(repair).stream()
                                                .map(edit -> Html.of(
                                                        "pre",
                                                        "line " + edit.line() + "\n",
                                                        edit.old().stream().map(line -> Html.of("del", line + "\n")),
                                                        edit.lines().stream()
                                                                .map(line -> Html.of("ins", line + "\n")))),
                                        Html.of("p class=\"dim\"", text.evidence(repair))))));
    }

    private IntStream numbers() {
        return IntStream.range(0, game.findings().size());
    }

    private String anchor(int number) {
        return id + "-f" + number;
    }

    private SourceView.Mark mark(int number) {
        Diagnostic found = game.findings().get(number).diagnostic();
        return new SourceView.Mark(
                found.span(),
                found.severity().id() + (found.check().group() == Check.Group.DEAD_CODE ? " dead" : ""),
                found.check().id() + ": " + found.message() + ".",
                anchor(number));
    }

    private Html finding(int number) {
        Finding finding = game.findings().get(number);
        Diagnostic found = finding.diagnostic();
        return Html.of(
                "div id=\"" + anchor(number) + "\" class=\"finding "
                        + found.severity().id() + "\"",
                Html.of(
                        "p",
                        Html.of("b", found.severity().id()),
                        " on ",
                        source.link(found.span()),
                        ": ",
                        found.message(),
                        " ",
                        Html.of("span class=\"dim\"", "[" + found.check().id() + "]")),
                source.excerpt(mark(number)),
                Wording.places(finding).stream()
                        .map(place -> Html.of(
                                "div class=\"place\"",
                                Html.of("p", source.link(place.span()), ": ", place.message()),
                                source.excerpt(new SourceView.Mark(place.span(), "related", "", "")))),
                ShownPlay.of(finding).stream().map(plays::of));
    }
}
