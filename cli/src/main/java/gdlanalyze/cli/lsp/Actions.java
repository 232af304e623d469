package gdlanalyze.cli.lsp;

import gdlanalyze.analyses.infer.query.Cause;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.engine.Fixer;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.cli.config.Policy;
import gdlanalyze.cli.io.UserError;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.read.Sheets;
import gdlanalyze.datalog.gdl.validate.Loaded;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.reports.api.RepairText;
import gdlanalyze.reports.export.Formatter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;

/** The edits that an author may ask for: safe fixes, repairs and the layout. Each is made as the command line makes it. */
record Actions(Snapshot snapshot, Document document, Editor editor) {
    private static final int MAX_FIXES = 5;
    private static final Pattern NEAR_NAME = Pattern.compile("'([^' ]+)'.*; did you mean '([^' ]+)'\\?");

    List<CodeAction> in(Range range, Optional<List<String>> kinds) {
        Predicate<String> wanted = kind ->
                kinds.map(only -> only.stream().anyMatch(kind::startsWith)).orElse(true);
        return snapshot.report().stream()
                .flatMap(report -> {
                    List<Finding> here = report.findings().stream()
                            .filter(finding ->
                                    touches(report, finding.diagnostic().span(), range))
                            .toList();
                    // An editor asks at each move of the cursor, so fixing the whole file is offered unasked only at a
                    // finding that has a fix.
                    boolean offersAll = wanted.test(CodeActionKind.SourceFixAll)
                            && document.equals(snapshot.game())
                            && (kinds.isPresent()
                                    || here.stream()
                                            .anyMatch(finding -> !finding.fix().isEmpty()));
                    return Stream.concat(
                            wanted.test(CodeActionKind.QuickFix)
                                    ? Stream.of(fixes(report, here), spellings(report, here), repairs(report, range))
                                            .flatMap(some -> some)
                                    : Stream.empty(),
                            offersAll
                                    ? action(
                                            "Make all safe fixes",
                                            CodeActionKind.SourceFixAll,
                                            fixed(any -> true),
                                            List.of())
                                            .stream()
                                    : Stream.empty());
                })
                .toList();
    }

    List<TextEdit> format() {
        Optional<Dialect> dialect =
                document.equals(snapshot.game()) ? snapshot.settings().dialect() : Optional.of(snapshot.dialect());
        Loaded loaded = Loaded.from(document.source(), dialect);
        // An editor may format at each save, so a text that cannot be formatted is left alone; its errors are shown
        // already.
        if (!loaded.isWhole() || Sheets.isPage(document.source())) {
            return List.of();
        }
        String text = Formatter.format(document.source(), loaded.sheet());
        if (!Formatter.readsTheSame(text, loaded.sheet(), dialect)) {
            throw new UserError("not formatted, because the result would not read the same");
        }
        return document.editsTo(text);
    }

    private Stream<CodeAction> fixes(GameReport report, List<Finding> here) {
        return here.stream()
                .filter(finding -> !finding.fix().isEmpty())
                .limit(MAX_FIXES)
                .flatMap(finding -> {
                    Optional<CodeAction> fix = action(
                            "Fix this " + finding.check().id(),
                            CodeActionKind.QuickFix,
                            fixed(other -> other.diagnostic().equals(finding.diagnostic())),
                            List.of(new Diagnostics(snapshot, report).of(finding)));
                    fix.ifPresent(action -> action.setIsPreferred(true));
                    return fix.stream();
                });
    }

    /** Takes up the name that a message suggests. That changes the game, so it is no safe fix. */
    private Stream<CodeAction> spellings(GameReport report, List<Finding> here) {
        return here.stream()
                .flatMap(finding -> NEAR_NAME
                        .matcher(finding.diagnostic().message())
                        .results()
                        .flatMap(names -> snapshot.index(document)
                                .occurrences()
                                .filter(one -> one.spelled().equalsIgnoreCase(names.group(1))
                                        && report.place(finding).span().contains(one.span()))
                                .limit(1)
                                .map(one -> action(
                                        "Write '" + names.group(2) + "' for '" + one.spelled() + "'",
                                        CodeActionKind.QuickFix,
                                        Map.of(
                                                document,
                                                List.of(new TextEdit(document.range(one.span()), names.group(2)))),
                                        List.of(new Diagnostics(snapshot, report).of(finding))))));
    }

    private String fixed(Predicate<Finding> wanted) {
        Policy policy = snapshot.policy();
        return Fixer.fix(
                        snapshot.game().source(),
                        snapshot.settings().dialect(),
                        all -> policy.apply(snapshot.game().path(), all).stream()
                                .filter(wanted)
                                .toList())
                .text();
    }

    /** A repair is offered at the findings that it is for, and at their causes. */
    private Stream<CodeAction> repairs(GameReport report, Range range) {
        return report.repairs().stream().flatMap(repairs -> {
            List<Diagnostic> targets = report.findings().stream()
                    .filter(finding -> repairs.targets().contains(finding.check())
                            && Stream.concat(
                                            Stream.of(finding.diagnostic().span()),
                                            finding.causes().stream().map(Cause::span))
                                    .anyMatch(span -> touches(report, span, range)))
                    .map(new Diagnostics(snapshot, report)::of)
                    .toList();
            return repairs.found().stream()
                    .filter(repair -> !targets.isEmpty())
                    .flatMap(repair -> action(
                            "Repair line "
                                    + new RepairText(report, repairs)
                                            .edits(repair)
                                            .get(0)
                                            .line() + (document.equals(snapshot.game()) ? "" : " of the game") + ": "
                                    + repair.description() + (repair.proved() ? " (proved" : " (not proved")
                                    + (repair.remaining().isEmpty() ? ")" : ", with warnings left)"),
                            CodeActionKind.QuickFix,
                            repair.text(),
                            targets)
                            .stream());
        });
    }

    private boolean touches(GameReport report, Span span, Range range) {
        Span own = report.place(span).span();
        return snapshot.documentOf(report, span).equals(document)
                && own.line() - 1 <= range.getEnd().getLine()
                && range.getStart().getLine() <= own.endLine() - 1;
    }

    /** None if the game's text stays the same. */
    private Optional<CodeAction> action(String title, String kind, String text, List<Diagnostic> diagnostics) {
        return Optional.of(snapshot.game().editsTo(text))
                .filter(edits -> !edits.isEmpty())
                .map(edits -> action(title, kind, Map.of(snapshot.game(), edits), diagnostics));
    }

    private CodeAction action(
            String title, String kind, Map<Document, List<TextEdit>> edits, List<Diagnostic> diagnostics) {
        CodeAction action = new CodeAction(title);
        action.setKind(kind);
        action.setDiagnostics(diagnostics);
        action.setEdit(editor.edit(edits));
        return action;
    }
}
