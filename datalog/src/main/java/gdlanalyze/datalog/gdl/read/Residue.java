package gdlanalyze.datalog.gdl.read;

import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.SourceText;
import gdlanalyze.datalog.lang.Span;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds text that is no part of the rules and would be read as some: merge conflicts, comments of other languages, and
 * characters that nobody sees. The first is the file's only error, since all that follows from it would mislead.
 */
final class Residue {
    private static final List<String> MARKERS = List.of("<<<<<<<", ">>>>>>>", "|||||||");
    private static final Pattern CONFLICT = Pattern.compile(
            MARKERS.stream().map(Pattern::quote).collect(Collectors.joining("|", "^\\uFEFF?(", ")( .*)?$")),
            Pattern.MULTILINE);
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cf}\\u034F\\u115F\\u1160\\u2800\\u3164\\uFFA0]");
    private static final Pattern ANY_COMMENT = Pattern.compile("//|/\\*|#\\||<!--");
    // Games use these as constants, so they count only where a fact or a condition would start.
    private static final Pattern OUTER_COMMENT = Pattern.compile("%|#|--|\"\"\"|'{3}|\\{-");

    private Residue() {}

    static Optional<Diagnostic> conflict(String text) {
        Matcher marker = CONFLICT.matcher(text);
        // A plain search is far quicker than the pattern, and an editor asks at each keystroke.
        if (MARKERS.stream().noneMatch(text::contains) || !marker.find()) {
            return Optional.empty();
        }
        int line = new SourceText(text.substring(0, marker.start())).lines();
        return Optional.of(Check.SYNTAX_ERROR.error(
                new Span(line, 1, line, 1 + marker.group(1).length()),
                "this is a marker of a merge conflict; keep one side, and remove the markers"));
    }

    static Optional<Diagnostic> inPrefix(List<Token> tokens) {
        // For each open bracket, whether conditions stand in it.
        Deque<Boolean> open = new ArrayDeque<>();
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            String next = i + 1 < tokens.size() ? tokens.get(i + 1).text() : "";
            Optional<Diagnostic> found = Optional.empty();
            if (token.opens()) {
                if (open.isEmpty() && next.startsWith("*")) {
                    found = Optional.of(comment("(*", token.span(), Dialect.KIF));
                }
                open.push(next.equals("<=") || next.equalsIgnoreCase("or") || next.equalsIgnoreCase("not"));
            } else if (token.closes()) {
                open.poll();
            } else {
                boolean outer = open.isEmpty() || open.peek();
                found = invisible(token.text(), token.span())
                        .or(() -> mark(ANY_COMMENT, token.text())
                                .or(() -> outer ? mark(OUTER_COMMENT, token.text()) : Optional.empty())
                                .map(mark -> comment(mark, token.span(), Dialect.KIF)));
            }
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    static Optional<Diagnostic> inInfix(List<InfixLexer.Lexeme> lexemes) {
        for (int i = 0; i + 1 < lexemes.size(); i++) {
            InfixLexer.Lexeme lexeme = lexemes.get(i);
            InfixLexer.Lexeme next = lexemes.get(i + 1);
            Span span = lexeme.span();
            boolean touches = next.span().line() == span.line() && next.span().column() == span.endColumn();
            boolean startsLine = i == 0 || lexemes.get(i - 1).span().endLine() < span.line();
            boolean quoted = span.endColumn() - span.column() > lexeme.text().length();
            String text = lexeme.text() + (touches && lexeme.kind() == InfixLexer.Kind.OPERATOR ? next.text() : "");
            // "#show" is a directive, and after a number "//" is a division.
            boolean meant = quoted
                    || (lexeme.is("#") && touches && next.kind() == InfixLexer.Kind.NAME)
                    || (!startsLine && !lexeme.is("#") && lexemes.get(i - 1).kind() == InfixLexer.Kind.VARIABLE);
            Optional<Diagnostic> found = invisible(lexeme.text(), span)
                    .or(() -> mark(ANY_COMMENT, text)
                            .or(() -> startsLine || lexeme.is("#") ? mark(OUTER_COMMENT, text) : Optional.empty())
                            .filter(mark -> !meant)
                            .map(mark -> comment(mark, span, Dialect.INFIX)));
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    /** The code and the name of a character, as in "U+200B (zero width space)". */
    static String describe(int character) {
        String name = Objects.requireNonNullElse(Character.getName(character), "unassigned");
        return String.format(Locale.ROOT, "U+%04X (%s)", character, name.toLowerCase(Locale.ROOT));
    }

    private static Optional<String> mark(Pattern marks, String text) {
        if (Character.isLetterOrDigit(text.charAt(0)) || text.charAt(0) == '?') {
            return Optional.empty();
        }
        Matcher mark = marks.matcher(text);
        return mark.lookingAt() ? Optional.of(mark.group()) : Optional.empty();
    }

    private static Diagnostic comment(String mark, Span span, Dialect dialect) {
        return Check.SYNTAX_ERROR.error(
                span,
                "'" + mark + "' starts a comment in another language, but here its words would be read as rules;"
                        + " start each line of a comment with '" + dialect.commentMark() + "'");
    }

    private static Optional<Diagnostic> invisible(String text, Span span) {
        if (text.chars().allMatch(character -> character < 0x80)) {
            return Optional.empty();
        }
        return INVISIBLE.matcher(text).results().findFirst().map(found -> {
            int column = span.column() + text.codePointCount(0, found.start());
            return Check.SYNTAX_ERROR.error(
                    new Span(span.line(), column, span.line(), column + 1),
                    "the invisible character " + describe(found.group().codePointAt(0))
                            + " stands here, and makes this another name than it seems; delete it");
        });
    }
}
