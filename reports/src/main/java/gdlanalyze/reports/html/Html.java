package gdlanalyze.reports.html;

import gdlanalyze.reports.api.Markup;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A piece of a page. Text gets in only by being escaped, so nothing from a game can become markup. */
final class Html {
    static final Html NOTHING = new Html("");

    private final String markup;

    private Html(String markup) {
        this.markup = markup;
    }

    /** {@code tag} is a name, and perhaps attributes, from our own code. A child is a piece, a stream or an optional of them, or else text. */
    static Html of(String tag, Object... children) {
        StringBuilder markup = new StringBuilder("<").append(tag).append('>');
        Arrays.stream(children).forEach(child -> append(child, markup));
        int space = tag.indexOf(' ');
        return new Html(markup.append("</")
                .append(space < 0 ? tag : tag.substring(0, space))
                .append('>')
                .toString());
    }

    /** An element that can have no content, such as {@code input}. */
    static Html single(String tag) {
        return new Html("<" + tag + ">");
    }

    /** Nothing, if there is no content. */
    static Html section(String title, Stream<Html> content) {
        List<Html> parts = content.toList();
        return parts.isEmpty() ? NOTHING : of("section", of("h2", title), parts.stream());
    }

    /** An attribute whose value may come from a game. */
    static String attribute(String name, Object value) {
        return " " + name + "=\"" + Markup.escape(value) + "\"";
    }

    private static void append(Object child, StringBuilder markup) {
        if (child instanceof Stream<?> pieces) {
            pieces.forEachOrdered(piece -> append(piece, markup));
        } else if (child instanceof Optional<?> piece) {
            piece.ifPresent(present -> append(present, markup));
        } else {
            markup.append(child instanceof Html html ? html.markup : Markup.escape(child));
        }
    }

    @Override
    public String toString() {
        return markup;
    }
}
