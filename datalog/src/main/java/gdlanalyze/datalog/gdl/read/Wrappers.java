package gdlanalyze.datalog.gdl.read;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;

/** Takes rules out of what they were copied with. Every character keeps its line and column. */
public final class Wrappers {
    private static final Pattern FENCE = Pattern.compile("^\\uFEFF? {0,3}(```|~~~).*", Pattern.MULTILINE);

    private static final Pattern ENTITY = Pattern.compile("&#?\\w+;");

    private Wrappers() {}

    /** If the text has Markdown code fences, blanks out the fences and all that is outside them. */
    public static String unfence(String text) {
        if (!text.contains("```") && !text.contains("~~~")) {
            return text;
        }
        StringBuilder kept = new StringBuilder();
        Matcher fence = FENCE.matcher(text);
        boolean inside = false;
        int at = 0;
        for (; fence.find(); at = fence.end(), inside = !inside) {
            String before = text.substring(at, fence.start());
            kept.append(inside ? before : blank(before)).append(blank(fence.group()));
        }
        return kept.append(inside || at == 0 ? text.substring(at) : blank(text.substring(at)))
                .toString();
    }

    /** Blanks out all of an HTML page but the element {@code library}, in which Stanford's course hands out its games. */
    static Optional<String> library(String page) {
        Element element =
                Jsoup.parse(page, Parser.htmlParser().setTrackPosition(true)).getElementById("library");
        if (element == null) {
            return Optional.empty();
        }
        int start = element.sourceRange().endPos();
        // The range of an end tag is not reliable where the content is raw text, as in a textarea.
        int end = element.nodeStream()
                .skip(1)
                .mapToInt(node -> node.sourceRange().endPos())
                .reduce(start, Math::max);
        String rules = ENTITY.matcher(page.substring(start, end)).replaceAll(entity -> {
            String meant = Parser.unescapeEntities(entity.group(), false);
            return Matcher.quoteReplacement(meant + " ".repeat(entity.group().length() - meant.length()));
        });
        return Optional.of(blank(page.substring(0, start)) + rules + blank(page.substring(end)));
    }

    /** The rules inside {@code (RULE ...)} or {@code (start MATCH ROLE (RULE ...) CLOCK CLOCK)}; otherwise all tokens. */
    static List<Token> unwrap(List<Token> tokens) {
        if (tokens.size() < 6 || !tokens.get(0).opens() || closing(tokens, 0) != tokens.size() - 1) {
            return tokens;
        }
        if (tokens.get(1).opens() && tokens.get(tokens.size() - 2).closes()) {
            return tokens.subList(1, tokens.size() - 1);
        }
        boolean message =
                tokens.get(1).text().equalsIgnoreCase("start") && tokens.get(4).opens();
        return message ? tokens.subList(5, closing(tokens, 4)) : tokens;
    }

    private static int closing(List<Token> tokens, int opening) {
        int depth = 0;
        for (int at = opening; at < tokens.size(); at++) {
            depth += tokens.get(at).opens() ? 1 : tokens.get(at).closes() ? -1 : 0;
            if (depth == 0) {
                return at;
            }
        }
        return -1;
    }

    private static String blank(String text) {
        return text.replaceAll("[^\\r\\n\\uFEFF]", " ");
    }
}
