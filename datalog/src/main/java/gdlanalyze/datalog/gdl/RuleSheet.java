package gdlanalyze.datalog.gdl;

import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * A rules file as it was read, valid or not.
 *
 * @param spellings how each lower-case symbol was first written, where that differs
 */
public record RuleSheet(List<SourceRule> rules, Map<String, String> spellings) {
    public RuleSheet {
        rules = List.copyOf(rules);
        spellings = Map.copyOf(spellings);
    }

    /** A symbol as the author spells it. */
    public String spell(String symbol) {
        return spellings.getOrDefault(symbol, symbol);
    }

    /** A term as the author spells it. */
    public String spell(Term term) {
        if (!(term instanceof Struct struct) || struct.arity() == 0) {
            return spell(term.toString());
        }
        StringJoiner text = new StringJoiner(" ", "(" + spell(struct.name()) + " ", ")");
        struct.args().forEach(arg -> text.add(spell(arg)));
        return text.toString();
    }

    /** The dependencies between the relations of the file. */
    public DependencyGraph dependencies() {
        List<Rule> outlines = new ArrayList<>();
        for (SourceRule rule : rules) {
            outlines.add(rule.outline());
        }
        return new DependencyGraph(outlines);
    }
}
