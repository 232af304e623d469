package gdlanalyze.api;

import com.carrotsearch.hppc.BitMixer;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.play.machine.PackedGame;
import gdlanalyze.datalog.store.TermOrder;
import java.util.Arrays;
import java.util.Set;

/**
 * A state as one bit for each fluent. It never changes, so threads may share it and it may be the key of a map. It belongs to the {@link
 * PreparedGame} whose machine made it.
 */
public final class CompactState {
    private final PackedGame game;
    private final long[] words;

    CompactState(PackedGame game, long[] words) {
        this.game = game;
        this.words = words;
    }

    /**
     * Says whether a fluent holds.
     *
     * @param fluent its number
     * @return whether it is in this state
     */
    public boolean has(int fluent) {
        return fluent >= 0 && fluent / Long.SIZE < words.length && Circuit.has(words, fluent);
    }

    /** {@return every fluent of the state, as text} */
    public Set<String> fluents() {
        return Set.copyOf(Views.strings(game.numbering().unpack(words)));
    }

    long[] words(PackedGame asking) {
        if (!game.equals(asking)) {
            throw new IllegalArgumentException("the state belongs to another prepared game");
        }
        return words;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof CompactState that && game.equals(that.game) && Arrays.equals(words, that.words);
    }

    @Override
    public int hashCode() {
        long hash = 1;
        for (long word : words) {
            hash = BitMixer.mix64(hash ^ word);
        }
        return (int) hash;
    }

    @Override
    public String toString() {
        return TermOrder.sorted(game.numbering().unpack(words)).toString();
    }
}
