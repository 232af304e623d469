package gdlanalyze.datalog.gdl.read;

import gdlanalyze.datalog.gdl.Form;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.RuleSheet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives each infix name a prefix symbol. Prefix GDL ignores case, so names that differ only in that get a number. */
final class InfixSymbols {
    private final Set<String> taken = new HashSet<>(List.of("not", "or", "and", "distinct", "<="));
    private final Map<String, String> names = new HashMap<>();
    private final Map<String, String> variables = new HashMap<>();
    private final Map<String, String> spellings = new HashMap<>();
    private int anonymous;
    private @Nullable String tuple;

    InfixSymbols() {
        Keywords.ALL.forEach(keyword -> taken.add(keyword.name()));
    }

    /** Goes on from the symbols that the author of a game wrote. */
    InfixSymbols(RuleSheet game) {
        this();
        game.forms()
                .forEach(form -> form.forEach(part -> {
                    if (part instanceof Form.Word word && !word.text().startsWith("?")) {
                        taken.add(word.text());
                        names.put(game.spell(word.text()), word.text());
                    }
                }));
        tuple = names.get("");
    }

    /** Lets each name in lower case be its own symbol, unless another has been given that. */
    InfixSymbols including(List<InfixLexer.Lexeme> lexemes) {
        for (InfixLexer.Lexeme lexeme : lexemes) {
            if (lexeme.kind() == InfixLexer.Kind.NAME
                    && plain(lexeme.text()).equals(lexeme.text())
                    && !spellings.containsKey(lexeme.text())) {
                taken.add(lexeme.text());
                names.putIfAbsent(lexeme.text(), lexeme.text());
            }
        }
        return this;
    }

    String symbol(InfixLexer.Lexeme lexeme) {
        String spelled = lexeme.text();
        if (lexeme.kind() != InfixLexer.Kind.VARIABLE) {
            return names.computeIfAbsent(spelled, unused -> claim(plain(spelled), spelled));
        }
        return spelled.equals("_")
                ? claim("?_" + ++anonymous, spelled)
                : variables.computeIfAbsent(spelled, unused -> claim("?" + plain(spelled), spelled));
    }

    /** The function that stands for a tuple of any size. Its spelling is empty. */
    String tuple() {
        if (tuple == null) {
            tuple = claim("tuple", "");
        }
        return tuple;
    }

    /** Whether the file has this name, which is in lower case or has been read. */
    boolean isName(String spelled) {
        return names.containsKey(spelled);
    }

    Map<String, String> spellings() {
        return spellings;
    }

    private String claim(String stem, String spelled) {
        String symbol = stem;
        for (int number = 2; !taken.add(symbol); number++) {
            symbol = stem + "_" + number;
        }
        spellings.put(symbol, spelled);
        return symbol;
    }

    private static String plain(String spelled) {
        StringBuilder plain = new StringBuilder(spelled.toLowerCase(Locale.ROOT));
        for (int i = 0; i < plain.length(); i++) {
            char next = plain.charAt(i);
            if (Lexer.isSpace(next)
                    || Character.isISOControl(next)
                    || "();".indexOf(next) >= 0
                    || (i == 0 && next == '?')) {
                plain.setCharAt(i, '_');
            }
        }
        return plain.toString().equals("<=") ? "_<=" : plain.toString();
    }
}
