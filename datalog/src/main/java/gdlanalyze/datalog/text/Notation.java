package gdlanalyze.datalog.text;

import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.store.TermOrder;
import java.util.HashMap;
import java.util.Map;

/** Writes terms as a Datalog program does, with no spaces. As in Prolog, {@code 'a'} is {@code a}, but {@code "a"} is not. */
public final class Notation {
    private final Map<String, String> quoted = new HashMap<>();

    /** The symbol for a quoted name. */
    String quote(String name, String spelling) {
        String symbol = (isBare(name) && spelling.startsWith("\"")) || TermOrder.isInteger(name) ? spelling : name;
        if (!isBare(symbol)) {
            quoted.putIfAbsent(symbol, spelling);
        }
        return symbol;
    }

    /** The symbol for a field of a fact file: the string, if the program has that one, and otherwise the name. */
    String field(String text) {
        return !quoted.isEmpty() && isBare(text) && quoted.containsKey('"' + text + '"') ? '"' + text + '"' : text;
    }

    /** An atom, whose relation name is never quoted. */
    public String write(Struct atom) {
        return arguments(atom, new StringBuilder(atom.name())).toString();
    }

    private StringBuilder arguments(Struct term, StringBuilder text) {
        for (int i = 0; i < term.arity(); i++) {
            text.append(i == 0 ? '(' : ',');
            if (term.arg(i) instanceof Struct inner) {
                arguments(inner, text.append(inner.arity() == 0 ? constant(inner.name()) : inner.name()));
            } else {
                text.append(term.arg(i));
            }
        }
        return term.arity() == 0 ? text : text.append(')');
    }

    private String constant(String name) {
        String known = quoted.get(name);
        if (known != null) {
            return known;
        }
        return isBare(name) ? name : '"' + name.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    private static boolean isBare(String name) {
        boolean bare = !name.isEmpty() && Character.isLetter(name.charAt(0)) && !Character.isUpperCase(name.charAt(0));
        for (int i = 1; bare && i < name.length(); i++) {
            bare = Character.isLetterOrDigit(name.charAt(i)) || name.charAt(i) == '_';
        }
        return bare || TermOrder.isInteger(name);
    }
}
