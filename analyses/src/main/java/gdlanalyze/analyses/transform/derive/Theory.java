package gdlanalyze.analyses.transform.derive;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.lang.Components;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.wellfounded.GroundRules;
import gdlanalyze.datalog.wellfounded.Grouping;
import gdlanalyze.datalog.wellfounded.Valuation;
import gdlanalyze.datalog.wellfounded.WellFoundedSolver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * One state and a question about it, for a theorem prover. Each ground atom that the question depends on is equivalent to the
 * bodies of its rules, which closes negation. That is too weak for a positive cycle, so its false atoms are given as well.
 *
 * @param facts the atoms that are given as true or false
 * @param definitions for each derived atom its bodies, whose conditions are atoms or {@code (not atom)}
 * @param holds whether the conjecture is that the atom holds, or that it does not
 */
public record Theory(
        Map<Struct, Boolean> facts, Map<Struct, List<List<Struct>>> definitions, Struct atom, boolean holds) {
    /** The atom must be ground, and must not depend on the moves. */
    public static Theory of(RuleMachine machine, GroundGame ground, Set<Struct> state, Struct atom, boolean holds) {
        Propositions names = new Propositions(machine.game(), ground);
        Theory theory = new Theory(new LinkedHashMap<>(), new LinkedHashMap<>(), atom, holds);
        OptionalInt root = names.number(atom);
        if (root.isEmpty()) {
            theory.facts.put(atom, machine.in(state).holds(atom));
            return theory;
        }
        GroundRules rules = ground.rules();
        Grouping byHead = rules.byHead();
        Components components = rules.components(byHead, rule -> true);
        BitSet given = new BitSet();
        IntStream.range(0, ground.fluents().size())
                .forEach(f -> given.set(
                        ground.fluentAtom(f),
                        state.contains(ground.fluents().get(f).term())));
        Valuation values = new WellFoundedSolver(rules, Budget.unlimited()).solve(given, new BitSet());
        BitSet visited = new BitSet();
        for (IntArrayList pending = IntArrayList.from(root.getAsInt()); !pending.isEmpty(); ) {
            int next = pending.removeLast();
            if (visited.get(next)) {
                continue;
            }
            visited.set(next);
            boolean cyclic = components.starts()[components.of()[next] + 1]
                            - components.starts()[components.of()[next]]
                    > 1;
            List<List<Struct>> bodies = new ArrayList<>();
            for (int i = byHead.start(next); i < byHead.end(next); i++) {
                bodies.add(List.of(names.body(byHead.item(i))));
                cyclic |= bodies.get(bodies.size() - 1).contains(names.name(next));
                Arrays.stream(rules.literals(), rules.starts()[byHead.item(i)], rules.starts()[byHead.item(i) + 1])
                        .map(GroundRules::atomOf)
                        .forEach(pending::add);
            }
            if (bodies.isEmpty() || (cyclic && !values.isTrue(next))) {
                theory.facts.put(names.name(next), values.isTrue(next));
            }
            if (!bodies.isEmpty()) {
                theory.definitions.put(names.name(next), bodies);
            }
        }
        return theory;
    }
}
