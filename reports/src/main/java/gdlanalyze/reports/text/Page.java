package gdlanalyze.reports.text;

import java.util.List;

/** Builds text for a terminal. All that comes from a game passes through here, and loses its control characters. */
final class Page {
    static final int WIDTH = 100;

    /** The ANSI attributes in use. */
    enum Style {
        PLAIN(""),
        BOLD("1"),
        DIM("2"),
        RED("1;31"),
        GREEN("32"),
        YELLOW("1;33"),
        BLUE("1;34");

        private final String code;

        Style(String code) {
            this.code = code;
        }
    }

    private final StringBuilder text = new StringBuilder();
    private final boolean colour;
    private int column;

    Page(boolean colour) {
        this.colour = colour;
    }

    static String count(long number) {
        StringBuilder digits = new StringBuilder(Long.toString(number));
        for (int at = digits.length() - 3; at > 0; at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    static String count(long number, String noun) {
        return count(number) + " " + noun + (number == 1 ? "" : "s");
    }

    static String decimal(double value) {
        return Double.toString(Math.round(value * 10) / 10.0);
    }

    Page add(String words) {
        for (int i = 0; i < words.length(); i++) {
            char next = words.charAt(i);
            text.append(Character.isWhitespace(next) ? ' ' : Character.isISOControl(next) ? '?' : next);
        }
        column += words.length();
        return this;
    }

    Page add(Style style, String words) {
        if (!colour || style == Style.PLAIN) {
            return add(words);
        }
        text.append("\u001B[").append(style.code).append('m');
        add(words);
        text.append("\u001B[0m");
        return this;
    }

    /** Moves on to a column, by at least one space. */
    Page tab(int to) {
        return add(" ".repeat(Math.max(column == 0 ? 0 : 1, to - column)));
    }

    /** Adds items with spaces between them, wrapping to the present column, and ends the line. */
    Page flow(List<?> items) {
        int indent = column;
        for (Object item : items) {
            String word = item.toString();
            if (column > indent && column + 1 + word.length() > WIDTH) {
                end().tab(indent);
            }
            add(column > indent ? " " + word : word);
        }
        return end();
    }

    Page wrap(String sentence) {
        return flow(List.of(sentence.split(" ", -1)));
    }

    Page end() {
        text.append('\n');
        column = 0;
        return this;
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
