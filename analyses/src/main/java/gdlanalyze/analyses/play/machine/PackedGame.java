package gdlanalyze.analyses.play.machine;

import gdlanalyze.analyses.check.explicit.PlayoutBatch;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.lang.Struct;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;

/** A game whose fluents and moves have numbers. Threads may share it, and its machines take each other's states. */
public final class PackedGame {
    private final Game game;
    private final Optional<PlayoutBatch.Code> code;
    private final Numbering numbering;

    private PackedGame(Game game, Optional<PlayoutBatch.Code> code, Numbering numbering) {
        this.game = game;
        this.code = code;
        this.numbering = numbering;
    }

    public static PackedGame onRules(Game game) {
        return new PackedGame(game, Optional.empty(), new Numbering());
    }

    /** The circuit must take no more gates. */
    public static PackedGame on(Circuit circuit, Game game) {
        return new PackedGame(
                game,
                Optional.of(PlayoutBatch.Code.of(circuit, circuit.stateOutputs(circuit.goals()))),
                new Numbering(circuit.game()));
    }

    public Game game() {
        return game;
    }

    public int roles() {
        return game.roles().size();
    }

    public Optional<Circuit> circuit() {
        return code.map(PlayoutBatch.Code::circuit);
    }

    public Numbering numbering() {
        return numbering;
    }

    /** A score that no ending gives the role more than. */
    public int bestScore(int role) {
        return circuit()
                .map(circuit -> Arrays.stream(circuit.goalsOf(role))
                        .map(goal -> Node.valid(
                                Scores.number(circuit.game().goals().get(goal).value())
                                        .orElse(0)))
                        .reduce(0, Math::max))
                .orElse(Scores.BEST);
    }

    /**
     * Packs a state.
     *
     * @throws IllegalArgumentException if the circuit shows that one of the fluents never holds
     */
    public long[] pack(Set<Struct> fluents) {
        if (code.isEmpty()) {
            return numbering.pack(fluents);
        }
        Circuit circuit = code.get().circuit();
        fluents.stream()
                .filter(fluent -> numbering.findFluent(fluent).isEmpty()
                        && !circuit.game().constantFluents().contains(fluent))
                .findFirst()
                .ifPresent(fluent -> {
                    throw new IllegalArgumentException(fluent + " holds in no reachable state");
                });
        return circuit.pack(fluents);
    }

    public PackedMachine newMachine(long seed) {
        return code.<PackedMachine>map(compiled -> new LaneMachine(compiled, seed))
                .orElseGet(() -> new ProverMachine(game, numbering, seed));
    }
}
