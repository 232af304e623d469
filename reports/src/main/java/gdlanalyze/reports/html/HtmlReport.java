package gdlanalyze.reports.html;

import gdlanalyze.analyses.check.Property;
import gdlanalyze.analyses.check.explicit.StateSpace;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.datalog.gdl.Severity;
import gdlanalyze.reports.api.Fingerprints;
import gdlanalyze.reports.api.ReportWriter;
import gdlanalyze.reports.api.Resources;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** One page that needs nothing else: the report on a game, or an index and the reports on several. */
public final class HtmlReport implements ReportWriter {
    private static final List<Property> COLUMNS = List.of(Property.PLAYABILITY, Property.TERMINATION, Property.GOALS);

    private final Writer out;
    private final List<Html> rows = new ArrayList<>();
    private final List<Html> games = new ArrayList<>();
    private final List<Html> failures = new ArrayList<>();
    private String title = "gdl-analyze";

    public HtmlReport(Writer out) {
        this.out = out;
    }

    @Override
    public void add(GameReport game) {
        String id = "g" + games.size();
        title = games.isEmpty() ? game.path() : games.size() + 1 + " games";
        games.add(new GamePage(game, id).build());
        rows.add(Html.of(
                "tr",
                Html.of("td", Html.of("a href=\"#" + id + "\"", game.path())),
                Html.of("td", game.roles().size()),
                Arrays.stream(Severity.values()).map(severity -> Html.of("td", game.count(severity))),
                COLUMNS.stream()
                        .map(property -> Html.of(
                                "td",
                                game.properties().stream()
                                        .filter(claim -> claim.property() == property)
                                        .map(GamePage::badge))),
                Html.of("td", game.stateSpace().filter(StateSpace::complete).map(StateSpace::states))));
    }

    @Override
    public void addFailure(String path, String message) {
        failures.add(Html.of("p class=\"finding error\"", "Not analysed: ", message));
    }

    @Override
    public void finish() throws IOException {
        String script = Resources.read(HtmlReport.class, "page.js");
        String hash = Base64.getEncoder().encodeToString(HexFormat.of().parseHex(Fingerprints.hash(script)));
        out.write(
                "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">"
                        + "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-"
                        + hash + "'\">"
                        + Html.of("title", title) + "<style>" + Resources.read(HtmlReport.class, "page.css")
                        + "</style></head>\n<body" + (games.size() > 1 ? " class=\"many\">" : ">"));
        for (Html failure : failures) {
            out.write(failure + "\n");
        }
        if (games.size() != 1) {
            Stream<String> heads = Stream.concat(
                    Stream.of("game", "roles", "errors", "warnings", "notes"),
                    Stream.concat(COLUMNS.stream().map(Property::id), Stream.of("states")));
            out.write(Html.of(
                            "nav id=\"index\"",
                            Html.of("h1", title),
                            Html.of(
                                    "table class=\"sortable\"",
                                    Html.of(
                                            "thead",
                                            Html.of("tr", heads.map(head -> Html.of("th", Html.of("button", head))))),
                                    Html.of("tbody", rows.stream())))
                    .toString());
        }
        for (Html game : games) {
            out.write(game + "\n");
        }
        out.write("<script>" + script + "</script></body></html>\n");
        out.flush();
    }
}
