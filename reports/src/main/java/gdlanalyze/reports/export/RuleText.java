package gdlanalyze.reports.export;

import gdlanalyze.analyses.model.work.Refusal;
import gdlanalyze.analyses.transform.derive.DeclarationRules;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.Printer;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.SourceText;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Writes rules as prefix or as infix GDL, one rule on a line where it fits. */
public final class RuleText {
    private static final int WIDTH = 100;

    private static final Set<String> CONNECTIVES = Set.of("not", "or", "and", "distinct");

    private RuleText() {}

    /** Symbols are spelled as in the game that the rules were made from, since some players compare them with their case. */
    public static String kif(List<SourceRule> rules, RuleSheet game) {
        return write(rules, rule -> {
            List<String> parts = rule.asTerm().args().stream()
                    .map(part -> Printer.prefix(part, name -> cased(name, game)))
                    .toList();
            return parts.size() == 1 ? parts.get(0) : fit("(<= " + parts.get(0), "", parts, ")");
        });
    }

    /** In Stanford's spelling. A symbol that would not be read as a name there is quoted. */
    public static String infix(List<SourceRule> rules, RuleSheet game) {
        return write(rules, rule -> {
            Map<String, String> variables = new HashMap<>();
            List<String> parts = rule.asTerm().args().stream()
                    .map(part -> Printer.infix(
                            part,
                            name -> name.startsWith("?")
                                    ? variables.computeIfAbsent(name, unused -> variable(name, variables.size()))
                                    : name(name, cased(name, game))))
                    .toList();
            return parts.size() == 1 ? parts.get(0) : fit(parts.get(0) + " :-", " &", parts, "");
        });
    }

    /** The text of a game in prefix form, with other declarations at its end in place of its own. */
    public static String withDeclarations(String source, RuleSheet sheet, List<SourceRule> declarations) {
        SourceText text = new SourceText(source);
        StringBuilder kept = new StringBuilder();
        int at = 0;
        for (SourceRule rule : sheet.rules()) {
            if (DeclarationRules.isDeclaration(rule)) {
                kept.append(source, at, text.start(rule.span()));
                at = text.end(rule.span());
            }
        }
        String added = "\n\n; Declarations inferred by gdl-analyze\n" + kif(declarations, sheet);
        return kept.append(source, at, source.length()).toString().stripTrailing()
                + added.replace("\n", text.lineEnd());
    }

    /** Keywords stay in lower case, which every player reads. */
    private static String cased(String symbol, RuleSheet game) {
        String spelled = game.spell(symbol);
        return spelled.toLowerCase(Locale.ROOT).equals(symbol)
                        && Keywords.named(symbol).isEmpty()
                        && !CONNECTIVES.contains(symbol)
                ? spelled
                : symbol;
    }

    /** A name that starts with a capital would be a variable, so it is put in lower case. */
    private static String name(String symbol, String spelled) {
        if (symbol.matches("[a-z][a-z0-9_]*|-?[1-9][0-9]*|[0-9][a-z0-9_]*") && !symbol.equals("is")) {
            return spelled.matches("[a-z0-9]\\w*") ? spelled : symbol;
        }
        if (symbol.contains("'") && symbol.contains("\"")) {
            throw new Refusal("infix GDL cannot spell the symbol " + symbol);
        }
        return symbol.contains("'") ? '"' + symbol + '"' : "'" + symbol + "'";
    }

    /** A number after two underscores cannot clash, since a name with those is replaced too. */
    private static String variable(String name, int number) {
        return name.matches("\\?[a-z][a-z0-9]*(_[a-z0-9]+)*")
                ? Character.toUpperCase(name.charAt(1)) + name.substring(2)
                : "V__" + number;
    }

    private static String fit(String start, String separator, List<String> parts, String end) {
        List<String> body = parts.subList(1, parts.size());
        String line = start + " " + String.join(separator + " ", body) + end;
        return line.length() <= WIDTH ? line : start + "\n    " + String.join(separator + "\n    ", body) + end;
    }

    private static String write(List<SourceRule> rules, Function<SourceRule, String> spelling) {
        StringBuilder text = new StringBuilder();
        rules.forEach(rule -> text.append(spelling.apply(rule)).append('\n'));
        return text.toString();
    }
}
