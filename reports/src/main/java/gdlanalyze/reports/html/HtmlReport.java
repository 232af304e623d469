package gdlanalyze.reports.html;

import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.reports.api.Fingerprints;
import gdlanalyze.reports.api.ReportWriter;
import gdlanalyze.reports.api.Resources;
import gdlanalyze.reports.api.ShownPlay;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;

/** One page that needs nothing else: the report on a game, or an index and the reports on several. */
public final class HtmlReport implements ReportWriter {
    private final Writer out;
    private final Index index = new Index();
    private final List<Html> games = new ArrayList<>();
    private final List<Html> failures = new ArrayList<>();
    private String title = "gdl-analyze";

    public HtmlReport(Writer out) {
        this.out = out;
    }

    /** The page of one game. */
    public static String of(GameReport game) {
        return head(game.path(), false) + new GamePage(game, "g0").build() + tail();
    }

    /** A page with one play alone. */
    public static String of(GameReport game, ShownPlay play) {
        return head(game.path(), false)
                + Html.of(
                        "article",
                        Html.of("h1", game.path()),
                        Html.of("p class=\"headline\"", play.title()),
                        new PlayView(game).of(play))
                + tail();
    }

    @Override
    public void add(GameReport game) {
        String id = "g" + games.size();
        title = games.isEmpty() ? game.path() : games.size() + 1 + " games";
        games.add(new GamePage(game, id).build());
        index.add(game, id);
    }

    @Override
    public void addFailure(String path, String message) {
        failures.add(Html.of("p class=\"finding error\"", "Not analysed: ", message));
    }

    @Override
    public void finish() throws IOException {
        out.write(head(title, games.size() > 1));
        for (Html failure : failures) {
            out.write(failure + "\n");
        }
        if (games.size() != 1) {
            out.write(index.build(title, failures.size()).toString());
        }
        for (Html game : games) {
            out.write(game + "\n");
        }
        out.write(tail());
        out.flush();
    }

    /** The policy lets the page load nothing, and run no script but its own. */
    private static String head(String title, boolean many) {
        String hash = Base64.getEncoder().encodeToString(HexFormat.of().parseHex(Fingerprints.hash(script())));
        return "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">"
                + "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-"
                + hash + "'\">"
                + Html.of("title", title) + "<style>" + Resources.read(HtmlReport.class, "page.css")
                + "</style></head>\n<body" + (many ? " class=\"many\">" : ">");
    }

    private static String tail() {
        return "<script>" + script() + "</script></body></html>\n";
    }

    private static String script() {
        return Resources.read(HtmlReport.class, "page.js");
    }
}
