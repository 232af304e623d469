package gdlanalyze.analyses.transform.optimize;

import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Variable;
import gdlanalyze.datalog.store.TermOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** A state and the joint move made in it, if any, on which a {@link CostModel} runs the rules. */
final class Scene {
    /** In a call, an argument that is asked for. */
    static final Variable HOLE = new Variable("?");

    final Set<Struct> state;
    final List<Struct> joint;
    /** How much it counts. Endings are rare but can cost the most, so some are always sampled. */
    double weight = 1;

    final List<Struct> atoms = new ArrayList<>();
    /** The atoms that fit each call so far. */
    final Map<Struct, List<Struct>> matches = new HashMap<>();
    /** The answers to recursive calls. They are the same for all equivalent rules. */
    final Map<Struct, Set<Struct>> tables = new HashMap<>();

    /** What a player asks of the rules here. */
    final List<Struct> questions = new ArrayList<>(List.of(Keywords.atom(Keywords.TERMINAL)));

    Scene(Set<Struct> state, List<Struct> joint, List<Struct> roles) {
        this.state = state;
        this.joint = joint;
        TermOrder.sorted(state).forEach(fluent -> atoms.add(Keywords.atom(Keywords.TRUE, fluent)));
        IntStream.range(0, joint.size())
                .forEach(role -> atoms.add(Keywords.atom(Keywords.DOES, roles.get(role), joint.get(role))));
        roles.forEach(
                role -> questions.add(Keywords.atom(joint.isEmpty() ? Keywords.GOAL : Keywords.LEGAL, role, HOLE)));
        if (!joint.isEmpty()) {
            questions.add(Keywords.atom(Keywords.NEXT, HOLE));
        }
    }
}
