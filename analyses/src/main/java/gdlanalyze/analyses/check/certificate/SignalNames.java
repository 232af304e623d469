package gdlanalyze.analyses.check.certificate;

import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.kernel.Proof;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.work.Refusal;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.lang.Signature;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** The names of a circuit's literals: fluents, moves, targets and the atoms of the author's relations. */
public final class SignalNames {
    private final Map<String, Integer> literals = new LinkedHashMap<>();

    public SignalNames(Game game, Signals signals) {
        Circuit circuit = signals.circuit();
        GroundGame ground = circuit.game();
        literals.put("true", Aig.TRUE);
        for (int fluent = 0; fluent < circuit.fluents(); fluent++) {
            literals.put(
                    Keywords.atom(Keywords.TRUE, ground.fluents().get(fluent).term())
                            .toString(),
                    circuit.holds(fluent));
        }
        for (int move = 0; move < circuit.moves(); move++) {
            literals.put(
                    Keywords.atom(
                                    Keywords.DOES,
                                    game.roles().get(circuit.roleOf(move)),
                                    ground.moves().get(move).term())
                            .toString(),
                    circuit.does(move));
        }
        signals.literals().forEach((target, literal) -> literals.put("target " + target.id(game), literal));
        for (Signature relation : ground.names().relations()) {
            ground.names()
                    .of(relation, atom -> true, Integer.MAX_VALUE)
                    .forEach(named -> literals.putIfAbsent(named.name().toString(), circuit.atoms()[named.atom()]));
        }
    }

    /** Changes proofs to refer to a list of names, to which it adds those that they need. */
    public UnaryOperator<Proof> naming(List<String> used) {
        Map<Integer, String> byNode = new HashMap<>();
        literals.forEach((name, literal) -> byNode.putIfAbsent(Aig.node(literal), name));
        Map<String, Integer> places = new HashMap<>();
        return new Relabelling(literal -> {
            String name = Objects.requireNonNull(byNode.get(Aig.node(literal)), "a literal of a proof has no name");
            int place = places.computeIfAbsent(name, unused -> {
                used.add(name);
                return used.size();
            });
            return literals.getOrDefault(name, Aig.FALSE) == literal ? place : -place;
        })::apply;
    }

    /**
     * The inverse. An atom that grounding has left out is false; the kernel decides whether the proof is right with that.
     *
     * @throws Refusal if a number in the proof is out of range
     */
    public Proof resolve(Proof proof, List<String> names) {
        return new Relabelling(place -> {
                    if (place == 0 || Math.abs((long) place) > names.size()) {
                        throw new Refusal("it is corrupt: there is no signal " + place);
                    }
                    return literals.getOrDefault(names.get(Math.abs(place) - 1), Aig.FALSE) ^ (place < 0 ? 1 : 0);
                })
                .apply(proof);
    }
}
