package gdlanalyze.analyses.check.abstraction;

import static java.util.Objects.requireNonNull;

import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The part of a game that runs by itself, whatever the players do: fluents such as a step counter or the turn, and what follows from them alone. */
final class Clockwork {
    private final Game game;
    private final Map<Signature, List<Rule>> updates = new LinkedHashMap<>();
    private Set<Signature> driven;

    /** {@code fluents} are the names that may occur. One that is left out only counts as driven by the players. */
    Clockwork(Game game, List<Signature> fluents) {
        this.game = game;
        fluents.forEach(name -> updates.put(name, rulesFor(Keywords.atom(Keywords.NEXT, name.generalAtom()))));
        do {
            driven = findDriven();
        } while (updates.values()
                .removeIf(rules ->
                        !rules.stream().allMatch(rule -> rule.body().stream().allMatch(this::has))));
    }

    private Set<Signature> findDriven() {
        List<Signature> sources = new ArrayList<>(List.of(Keywords.DOES, Keywords.NEXT));
        for (Rule rule : game.program()) {
            if (rule.atoms().stream()
                    .anyMatch(atom -> atom.relation().equals(Keywords.TRUE)
                            && !hasFluent(atom.atom().arg(0)))) {
                sources.add(rule.relation());
            }
        }
        return game.graph().above(sources);
    }

    private boolean hasFluent(Term fluent) {
        return fluent instanceof Struct named && updates.containsKey(named.signature());
    }

    /** Whether a condition depends on nothing else. */
    boolean has(Literal condition) {
        return !(condition instanceof Literal.Atom atom)
                || (atom.relation().equals(Keywords.TRUE)
                        ? hasFluent(atom.atom().arg(0))
                        : !driven.contains(atom.relation()));
    }

    /** The rules of {@code next} for one of its fluents. */
    List<Rule> updates(Signature fluent) {
        return requireNonNull(updates.get(fluent));
    }

    /** The rules that can give an instance of an atom, narrowed to that. */
    List<Rule> rulesFor(Struct atom) {
        Struct apart = atom.substitute(variable -> new Variable(" " + variable.name()));
        List<Rule> rules = new ArrayList<>();
        for (Rule rule : game.graph().rulesOf(atom.signature())) {
            Unifier unifier = new Unifier();
            if (unifier.unify(apart, rule.head())) {
                rules.add(rule.substitute(unifier::resolve));
            }
        }
        return rules;
    }
}
