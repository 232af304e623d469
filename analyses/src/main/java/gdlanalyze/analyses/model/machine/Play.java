package gdlanalyze.analyses.model.machine;

import gdlanalyze.datalog.lang.Struct;
import java.util.List;
import java.util.OptionalInt;

/** Joint moves from the initial state. In an endless play, the last state is the one after {@code loopStart} moves. */
public record Play(List<List<Struct>> moves, OptionalInt loopStart) {
    public Play {
        moves = moves.stream().map(List::copyOf).toList();
    }

    public static Play of(List<List<Struct>> moves) {
        return new Play(moves, OptionalInt.empty());
    }

    /** Such as "1 move". */
    public String lengthInWords() {
        return length() + (length() == 1 ? " move" : " moves");
    }

    public int length() {
        return moves.size();
    }
}
