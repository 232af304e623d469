package gdlanalyze.reports.text;

import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.infer.query.Cause;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Spelling;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.reports.api.Wording;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Shows a finding: its place and message, the source line with a caret, and the play behind it. */
final class FindingText {
    private static final int EXCERPT = 110;
    private static final int SHOWN_MOVES = 1000;
    private static final int SHOWN_FLUENTS = 150;

    private final Page page;
    private final GameReport game;
    private final Map<String, List<String>> lines = new HashMap<>();
    private final Set<Span> causes = new HashSet<>();
    private final Map<Integer, int[]> decoded = new HashMap<>();

    FindingText(Page page, GameReport game) {
        this.page = page;
        this.game = game;
    }

    void write(Finding finding) {
        Diagnostic diagnostic = finding.diagnostic();
        GameReport.Place place = game.place(finding);
        Span span = place.span();
        Page.Style style = switch (diagnostic.severity()) {
            case ERROR -> Page.Style.RED;
            case WARNING -> Page.Style.YELLOW;
            case NOTE -> Page.Style.BLUE;
        };
        page.add(Page.Style.BOLD, place.path() + ":" + span.line() + ":" + span.column() + ": ")
                .add(style, diagnostic.severity().id())
                .add(": " + diagnostic.message() + " ")
                .add(Page.Style.DIM, "[" + diagnostic.check().id() + "]")
                .end();
        excerpt(diagnostic.span(), style, "");
        String shown = place.path();
        // One mistake often brings several warnings, which need not all repeat its causes.
        boolean isNews =
                causes.addAll(finding.causes().stream().map(Cause::span).toList());
        for (Finding.Related related :
                Wording.places(isNews || diagnostic.isError() ? finding : finding.causedBy(List.of()))) {
            String path = game.place(related.span()).path();
            if (!path.equals(shown)) {
                page.add(Page.Style.DIM, "   in " + path + ":").end();
            }
            shown = path;
            excerpt(related.span(), Page.Style.BLUE, " " + related.message());
        }
        finding.witness().ifPresent(this::play);
        finding.contrast().ifPresent(this::play);
        page.end();
    }

    private void excerpt(Span where, Page.Style style, String label) {
        GameReport.Place place = game.place(where);
        Span span = place.span();
        List<String> text = lines.computeIfAbsent(
                place.path(),
                unused -> place.source().replace("\uFEFF", "").lines().toList());
        if (span.equals(Span.START) || span.line() > text.size()) {
            return;
        }
        int[] line = decoded.computeIfAbsent(
                where.line(),
                unused -> text.get(span.line() - 1).stripTrailing().codePoints().toArray());
        int start = Math.min(span.column() - 1, line.length);
        // Some files are one enormous line.
        int from = line.length <= EXCERPT || start < EXCERPT / 2 ? 0 : start - EXCERPT / 4;
        int to = Math.min(line.length, from + EXCERPT);
        int end = span.endLine() == span.line() ? Math.min(span.endColumn() - 1, to) : to;
        String before = from > 0 ? "..." : "";
        String number = Integer.toString(span.line());
        String gutter = " ".repeat(Math.max(0, 5 - number.length())) + number;
        page.add(Page.Style.DIM, gutter + " | ")
                .add(before + new String(line, from, to - from) + (to < line.length ? "..." : ""))
                .end();
        page.add(Page.Style.DIM, " ".repeat(gutter.length()) + " | ")
                .add(" ".repeat(before.length() + start - from))
                .add(style, "^".repeat(Math.max(1, end - start)) + label)
                .end();
    }

    void play(WitnessValidator.Witness witness) {
        Spelling spelling = game.spelling();
        List<String> roles = spelling.of(game.roles());
        List<List<String>> moves = witness.play().moves().stream()
                .map(joint -> joint.stream()
                        .map(move -> spelling.isIdle(move) ? "" : spelling.of(move))
                        .toList())
                .toList();
        int[] columns = new int[game.roles().size() + 1];
        columns[0] = 11;
        for (int role = 0; role < game.roles().size(); role++) {
            int width = roles.get(role).length();
            for (List<String> joint : moves) {
                width = Math.max(width, joint.get(role).length());
            }
            columns[role + 1] = columns[role] + width + 2;
        }
        if (!moves.isEmpty()) {
            row(page.add("    play"), roles, columns, Page.Style.BOLD).end();
        }
        for (int move = 0; move < moves.size(); move++) {
            if (move == SHOWN_MOVES / 2
                    && moves.size() > SHOWN_MOVES
                    && witness.play().loopStart().isEmpty()) {
                page.add(
                                Page.Style.DIM,
                                "    " + Page.count(moves.size() - SHOWN_MOVES)
                                        + " more moves, which --format json has")
                        .end();
                move = moves.size() - SHOWN_MOVES / 2;
            }
            String number = (move + 1) + ".";
            row(page.tab(9 - number.length()).add(number), moves.get(move), columns, Page.Style.PLAIN);
            if (witness.play().loopStart().orElse(-1) == move) {
                page.tab(columns[columns.length - 1]).add(Page.Style.YELLOW, "<- repeat from here");
            }
            page.end();
        }
        List<Object> fluents = new ArrayList<>(spelling.of(witness.lastState()
                .subList(0, Math.min(SHOWN_FLUENTS, witness.lastState().size()))));
        if (fluents.size() < witness.lastState().size()) {
            fluents.add("and " + (witness.lastState().size() - fluents.size()) + " more");
        }
        page.add("    final state: ").flow(fluents.isEmpty() ? List.of("no fluent is true") : fluents);
    }

    private static Page row(Page page, List<String> cells, int[] columns, Page.Style style) {
        for (int i = 0; i < cells.size(); i++) {
            if (!cells.get(i).isEmpty()) {
                page.tab(columns[i]).add(style, cells.get(i));
            }
        }
        return page;
    }
}
