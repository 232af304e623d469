package gdlanalyze.datalog.gdl;

import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A rules file as it was read, valid or not.
 *
 * @param spellings how each lower-case symbol was first written, where that differs
 * @param forms the text of the rules, for the checks that are about how it is written
 */
public record RuleSheet(
        Dialect dialect, List<SourceRule> rules, Map<String, String> spellings, List<Form> forms, Lowering lowering) {
    public RuleSheet {
        rules = List.copyOf(rules);
        spellings = Map.copyOf(spellings);
    }

    /** See {@link Lowering#overflow}. */
    public Optional<Struct> overflow() {
        return lowering.overflow();
    }

    /** Whether the translation made this relation up, so that a finding must not be about it. */
    public boolean isHelper(Signature relation) {
        return lowering.glosses().containsKey(relation.name());
    }

    /** A symbol as the author spells it. */
    public String spell(String symbol) {
        return spellings.getOrDefault(symbol, symbol);
    }

    /** A term, or a condition as a term, in the author's spelling and notation. */
    public String spell(Term term) {
        return spelling().of(term);
    }

    public Spelling spelling() {
        return new Spelling(dialect, spellings, lowering);
    }

    /** Every symbol of the rules, variables included. */
    public Set<String> symbols() {
        Set<String> symbols = new HashSet<>();
        rules.forEach(rule -> rule.asTerm()
                .forEachPart(part -> symbols.add(part instanceof Struct struct ? struct.name() : part.toString())));
        return symbols;
    }

    /** The dependencies between the relations of the file. */
    public DependencyGraph dependencies() {
        return SourceRule.dependencies(rules);
    }

    /** Where a symbol first stands within a span; the span itself if it does not. */
    public Span locate(String symbol, Span within) {
        List<Span> found = new ArrayList<>();
        int at = Collections.binarySearch(
                forms,
                new Form.Word(symbol, within),
                (form, key) ->
                        form.span().contains(key.span()) ? 0 : form.span().compareTo(key.span()));
        if (at >= 0) {
            forms.get(at).forEach(part -> {
                if (part instanceof Form.Word word
                        && within.contains(word.span())
                        && word.text().equalsIgnoreCase(symbol)) {
                    found.add(word.span());
                }
            });
        }
        return found.isEmpty() ? within : found.get(0);
    }
}
