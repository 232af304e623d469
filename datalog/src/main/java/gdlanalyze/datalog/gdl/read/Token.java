package gdlanalyze.datalog.gdl.read;

import gdlanalyze.datalog.lang.Span;

/** A bracket or a symbol, as it was spelled. */
record Token(String text, Span span, boolean firstOnLine) {
    boolean opens() {
        return text.equals("(");
    }

    boolean closes() {
        return text.equals(")");
    }
}
