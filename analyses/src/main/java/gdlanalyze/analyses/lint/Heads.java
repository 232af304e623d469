package gdlanalyze.analyses.lint;

import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The rules of one relation, indexed by their heads, so that a file with very many does not take quadratic time. */
final class Heads {
    private static final Signature ANY = new Signature("", 0);

    private final List<SourceRule> all;
    private final Map<Struct, List<SourceRule>> ground = new HashMap<>();
    private final Map<Signature, List<SourceRule>> groundByName = new HashMap<>();
    private final Map<Signature, List<SourceRule>> openByName = new HashMap<>();

    Heads(List<SourceRule> rules) {
        this.all = rules;
        for (SourceRule rule : rules) {
            (rule.head().isGround() ? groundByName : openByName)
                    .computeIfAbsent(lastName(rule.head()), unused -> new ArrayList<>())
                    .add(rule);
            if (rule.head().isGround()) {
                ground.computeIfAbsent(rule.head(), unused -> new ArrayList<>()).add(rule);
            }
        }
    }

    /** At least those whose head fits the atom. */
    List<SourceRule> near(Struct atom) {
        Signature name = lastName(atom);
        if (name.equals(ANY)) {
            return all;
        }
        List<SourceRule> near = new ArrayList<>(
                atom.isGround() ? ground.getOrDefault(atom, List.of()) : groundByName.getOrDefault(name, List.of()));
        near.addAll(openByName.getOrDefault(name, List.of()));
        near.addAll(openByName.getOrDefault(ANY, List.of()));
        return near;
    }

    /** The last argument is the fluent or the move of a keyword. */
    private static Signature lastName(Struct atom) {
        return atom.arity() > 0 && atom.arg(atom.arity() - 1) instanceof Struct last ? last.signature() : ANY;
    }
}
