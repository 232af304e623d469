package gdlanalyze.analyses.check.explicit;

import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.machine.Play;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** What a search has come across: a play to each target, not yet replayed, and the fluents and moves that occurred. */
public final class Sightings {
    private final Map<Target, Play> plays = new LinkedHashMap<>();
    private final BitSet fluents = new BitSet();
    private final BitSet moves = new BitSet();

    /** The shortest play found for each target. */
    public Map<Target, Play> plays() {
        return Collections.unmodifiableMap(plays);
    }

    /** The fluents of the circuit that held in some state. */
    public BitSet fluents() {
        return (BitSet) fluents.clone();
    }

    /** The moves of the circuit that were legal in some state that is not terminal. */
    public BitSet moves() {
        return (BitSet) moves.clone();
    }

    /** Whether a play of that length would be the shortest known for the target. */
    public boolean wants(Target target, int length) {
        Play known = plays.get(target);
        return known == null || length < known.length();
    }

    public void add(Target target, Play play) {
        if (wants(target, play.length())) {
            plays.put(target, play);
        }
    }

    public void addAll(Sightings other) {
        other.plays.forEach(this::add);
        fluents.or(other.fluents);
        moves.or(other.moves);
    }

    /** Notes what holds in the {@code used} lanes of one word, after the state was evaluated. */
    void cover(Circuit circuit, BitParallelEvaluator lanes, int word, long used) {
        for (int f = fluents.nextClearBit(0); f < circuit.fluents(); f = fluents.nextClearBit(f + 1)) {
            if ((lanes.get(circuit.holds(f), word) & used) != 0) {
                fluents.set(f);
            }
        }
        long live = used & ~lanes.get(circuit.terminal(), word);
        for (int m = moves.nextClearBit(0); m < circuit.moves(); m = moves.nextClearBit(m + 1)) {
            if ((lanes.get(circuit.legal()[m], word) & live) != 0) {
                moves.set(m);
            }
        }
    }
}
