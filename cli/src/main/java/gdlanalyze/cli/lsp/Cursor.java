package gdlanalyze.cli.lsp;

import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.symbol.SymbolIndex;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Where the cursor stands in a clause that may be unfinished, and so cannot be read.
 *
 * @param typed the part of a name just before it
 * @param open the applications that are open around it, the outermost first, without the connectives
 * @param namesOne whether, in prefix form, it follows a bracket, so that a name with arguments is wanted
 * @param variables those of the clause so far
 */
record Cursor(String typed, List<Application> open, boolean namesOne, Set<String> variables, boolean isInComment) {
    private static final Pattern PREFIX = Pattern.compile(";.*|[()]|[^\\s();]+");
    private static final Pattern INFIX = Pattern.compile("%.*|[),]|[\\p{L}\\w]*\\(|[\\p{L}\\w]+");
    private static final Set<String> CONNECTIVES = Set.of("", "<=", "not", "or", "and");

    /** A name, and the argument of it that is being written. */
    record Application(String name, int index) {
        Application next() {
            return new Application(name, index + 1);
        }
    }

    /** {@code before} is the text from the end of the last whole clause to the cursor. */
    static Cursor after(String before, Dialect dialect) {
        boolean isPrefix = dialect == Dialect.KIF;
        List<MatchResult> matches =
                (isPrefix ? PREFIX : INFIX).matcher(before).results().toList();
        String last = matches.isEmpty() || matches.get(matches.size() - 1).end() < before.length()
                ? ""
                : matches.get(matches.size() - 1).group();
        String typed = last.matches("[^(),]+") ? last : "";
        List<String> tokens = matches.stream()
                .limit(matches.size() - (typed.isEmpty() ? 0 : 1))
                .map(MatchResult::group)
                .filter(token -> token.charAt(0) != dialect.commentMark())
                .toList();
        Deque<Application> open = isPrefix ? inPrefix(tokens) : inInfix(tokens);
        boolean namesOne = !open.isEmpty() && open.peekLast().index() < 0;
        return new Cursor(
                typed,
                open.stream()
                        .map(one -> new Application(SymbolIndex.key(one.name(), dialect), one.index()))
                        .filter(one -> !CONNECTIVES.contains(one.name()))
                        .toList(),
                namesOne,
                tokens.stream()
                        .filter(token -> token.matches(isPrefix ? "\\?.+" : "\\p{Lu}\\w*"))
                        .collect(Collectors.toCollection(TreeSet::new)),
                !last.isEmpty() && last.charAt(0) == dialect.commentMark());
    }

    private static Deque<Application> inPrefix(List<String> tokens) {
        Deque<Application> open = new ArrayDeque<>();
        for (String token : tokens) {
            if (token.equals("(")) {
                open.add(new Application("", -1));
                continue;
            }
            if (token.equals(")")) {
                open.pollLast();
            }
            Optional.ofNullable(open.pollLast())
                    .ifPresent(inner -> open.add(inner.index() < 0 ? new Application(token, 0) : inner.next()));
        }
        return open;
    }

    private static Deque<Application> inInfix(List<String> tokens) {
        Deque<Application> open = new ArrayDeque<>();
        for (String token : tokens) {
            if (token.endsWith("(")) {
                open.add(new Application(token.substring(0, token.length() - 1), 0));
            } else if (token.equals(")")) {
                open.pollLast();
            } else if (token.equals(",") && !open.isEmpty()) {
                open.add(open.removeLast().next());
            }
        }
        return open;
    }
}
