package gdlanalyze.reports.export;

import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Form;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.SourceText;
import gdlanalyze.datalog.gdl.validate.Loaded;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lays out a rules file: one rule on a line where it fits, and otherwise one condition on a line. Comments, spelling and line ends stay. */
public final class Formatter {
    private static final int WIDTH = 100;
    private static final String INDENT = "    ";

    private final Dialect dialect;
    private final List<String> lines = new ArrayList<>();

    private Formatter(Dialect dialect) {
        this.dialect = dialect;
    }

    /** Whether a formatted text reads as the same rules. It guards a user's file against a slip here. */
    public static boolean readsTheSame(String formatted, RuleSheet sheet, Optional<Dialect> dialect) {
        return terms(Loaded.from(formatted, dialect).sheet()).equals(terms(sheet));
    }

    private static List<Struct> terms(RuleSheet sheet) {
        return sheet.rules().stream().map(SourceRule::asTerm).toList();
    }

    /** The sheet must be all of the source. */
    public static String format(String source, RuleSheet sheet) {
        SourceText text = new SourceText(source);
        Formatter formatter = new Formatter(sheet.dialect());
        int at = text.offset(1, 1);
        for (Span span : sheet.forms().stream().map(Form::span).distinct().toList()) {
            formatter.gap(source.substring(at, text.start(span)), false);
            formatter.rule(text.of(span));
            at = text.end(span);
        }
        formatter.gap(source.substring(at), true);
        return source.substring(0, text.offset(1, 1))
                + formatter.lines.stream().map(line -> line + text.lineEnd()).collect(Collectors.joining());
    }

    /** What stands between rules. A comment at the end of a rule's line stays there, and blank lines become one. */
    private void gap(String between, boolean last) {
        List<String> parts = List.of(between.split("\r\n|\r|\n", -1));
        for (int i = 0; i < parts.size(); i++) {
            String part = parts.get(i).strip();
            if (i == 0 && !lines.isEmpty()) {
                lines.add(lines.remove(lines.size() - 1) + (part.isEmpty() ? "" : " " + part));
            } else if (!part.isEmpty()) {
                lines.add(parts.get(i).stripTrailing());
            } else if (i < parts.size() - 1
                    && !lines.isEmpty()
                    && !lines.get(lines.size() - 1).isEmpty()) {
                lines.add("");
            }
        }
        if (last && !lines.isEmpty() && lines.get(lines.size() - 1).isEmpty()) {
            lines.remove(lines.size() - 1);
        }
    }

    private void rule(String source) {
        if (dialect != Dialect.KIF && (source.contains("'") || source.contains("\"") || source.contains("/*"))) {
            lines.addAll(source.lines().toList());
            return;
        }
        List<String> pieces = pieces(source);
        String line = String.join(" ", pieces);
        if (line.length() <= WIDTH && source.indexOf(dialect.commentMark()) < 0) {
            lines.add(line);
            return;
        }
        IntStream.range(0, pieces.size()).forEach(i -> lines.add((i == 0 ? "" : INDENT) + pieces.get(i)));
    }

    /** The rule with single spaces, cut after its head, after each condition and after each comment. */
    private List<String> pieces(String source) {
        List<String> pieces = new ArrayList<>();
        StringBuilder piece = new StringBuilder();
        boolean prefix = dialect == Dialect.KIF;
        boolean isRule = source.matches("(?s)\\(\\s*<=.*");
        int depth = 0;
        boolean space = false;
        for (int at = 0; at < source.length(); at++) {
            char next = source.charAt(at);
            if (next == dialect.commentMark()) {
                String comment = source.substring(at).lines().findFirst().orElse("");
                pieces.add((piece + " " + comment).strip());
                piece.setLength(0);
                at += comment.length();
            } else if (Character.isWhitespace(next) || Character.isSpaceChar(next)) {
                space = true;
            } else {
                String soFar = piece.length() > 8 ? piece.substring(piece.length() - 8) : piece.toString();
                boolean isArrow = !prefix
                        && (source.startsWith(":-", at)
                                || source.startsWith("::", at)
                                || source.startsWith("==>", at)
                                || next == '&');
                boolean apart = !soFar.isEmpty()
                        && next != ')'
                        && !soFar.endsWith("(")
                        && (space || (isArrow && depth == 0) || (prefix && (next == '(' || soFar.endsWith(")"))));
                boolean cut = prefix
                        ? apart && isRule && depth == 1 && !soFar.equals("(<=")
                        : depth == 0 && Stream.of(":-", "::", "==>", "&", ",").anyMatch(soFar::endsWith);
                if (cut) {
                    pieces.add(piece.toString());
                    piece.setLength(0);
                }
                piece.append(apart && !cut ? " " : "").append(next);
                depth += next == '(' ? 1 : next == ')' ? -1 : 0;
                space = false;
            }
        }
        pieces.add(piece.toString());
        return pieces;
    }
}
