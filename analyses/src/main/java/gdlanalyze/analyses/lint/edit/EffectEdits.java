package gdlanalyze.analyses.lint.edit;

import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.epilog.Expression;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The effects that an update rule of Epilog may lack: setting or clearing a fluent that the file names with the same variables. */
record EffectEdits(WrittenRule rule, Lexicon lexicon, Offers offers) {
    void all() {
        Set<Signature> fluents = lexicon.rulesOf(Keywords.INIT).stream()
                .flatMap(init ->
                        init.head().arg(0) instanceof Struct fluent ? Stream.of(fluent.signature()) : Stream.empty())
                .collect(Collectors.toSet());
        List<Struct> named = lexicon.conditions().stream()
                .filter(atom -> fluents.contains(atom.signature())
                        && rule.term().variables().containsAll(atom.variables()))
                .toList();
        int[] path = rule.term().arg(1) instanceof Struct body && body.name().equals(Expression.TRANSITION)
                ? new int[] {1, 1}
                : new int[] {1};
        Term old = Paths.get(rule.term(), path);
        for (Struct fluent : named) {
            for (Struct effect : List.of(fluent, WrittenRule.negated(fluent))) {
                List<Term> longer = new ArrayList<>(
                        old instanceof Struct list && list.name().equals("and") ? list.args() : List.of(old));
                if (!longer.contains(effect)) {
                    longer.add(effect);
                    offers.offer(
                            new Edit(
                                    Edit.Kind.ADD_EFFECT,
                                    rule,
                                    Paths.put(rule.term(), path, new Struct("and", longer))),
                            named.size());
                }
            }
        }
    }
}
